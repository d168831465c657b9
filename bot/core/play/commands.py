from bot.chat.handlers import boards, mystery, pings, play, posting, practice, reports  # noqa: F401
