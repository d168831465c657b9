from bot.chat.handlers import boards, pings, play, posting  # noqa: F401
