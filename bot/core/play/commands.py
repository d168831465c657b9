from bot.chat.handlers import boards, invent, mystery, pings, play, posting, practice, reports  # noqa: F401
