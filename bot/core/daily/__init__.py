"""What comes round each day: the puzzle, and the news of the day before."""

from bot.core.daily.calendar import Calendar
from bot.core.wiring import Core


def setup(core: Core) -> None:
    core.chores.append(core[Calendar].keep_time)
