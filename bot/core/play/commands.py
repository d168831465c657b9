from bot.chat.handlers import boards, pings, play, posting, practice, reports  # noqa: F401
