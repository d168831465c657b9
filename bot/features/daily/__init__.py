"""What comes round each day: the puzzle, and the news of the day before."""

from bot.core import Core
from bot.features.daily.calendar import Calendar


def setup(core: Core) -> None:
    core.chores.append(core[Calendar].keep_time)
