from bot.chat.handlers import boards, invent, mystery, pings, play, posting, practice, pupil, reports  # noqa: F401
