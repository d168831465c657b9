from bot.chat.handlers import boards, home, invent, mystery, pings, play, posting, practice, pupil, puzzle, reports  # noqa: F401
