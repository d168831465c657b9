from bot.chat.handlers import admin, admin_games, boards, home, invent, mystery, play, practice, pupil, puzzle, reports  # noqa: F401
