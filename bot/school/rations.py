"""How much practice a brain earns for its quiet spells, and the news of them."""

from datetime import timedelta
from typing import NamedTuple

from bot.base.notes import NEWS, News
from bot.base.servers import Pace
from bot.school.sparring import Practised
from learner.exam.strength import is_rated
from learner.games.rules import Rules
from storage import pace
from storage.brains import BrainRef
from storage.sessions import Writer


class Ration(NamedTuple):
    per_match: int
    per_day: int


RATIONS = {
    Pace.OFF: Ration(0, 0),
    Pace.SLOW: Ration(1, 2),
    Pace.NORMAL: Ration(2, 5),
    Pace.FAST: Ration(10, 50),
}
CHILDHOOD = timedelta(days=14)
CHILDHOOD_RATIONS = {Pace.SLOW: Ration(0, 1), Pace.NORMAL: Ration(0, 2)}
"""So little that people make the discoveries. A hundred games of practice would leave them none."""
LARGE_BOARD_RATIONS = 5
"""A board of more than 9 squares gets this many, unless its marks fall."""
LONG_CHILDHOOD = timedelta(days=42)
LONG_RATIONS = {Pace.OFF: Ration(0, 0), Pace.SLOW: Ration(0, 3), Pace.NORMAL: Ration(0, 10), Pace.FAST: Ration(5, 25)}
"""Where marks fall. People's games alone take it past most of them, so until then only the fast pace gives any."""


def ration_for(rules: Rules, chosen: Pace, age: timedelta) -> Ration:
    lean = chosen in CHILDHOOD_RATIONS
    if is_rated(rules):
        return LONG_RATIONS[Pace.OFF if lean and age < LONG_CHILDHOOD else chosen]
    ration = CHILDHOOD_RATIONS[chosen] if lean and age < CHILDHOOD else RATIONS[chosen]
    return ration if rules.small else Ration(*(LARGE_BOARD_RATIONS * games for games in ration))


def book_quiet_practice(db: Writer, ref: BrainRef, done: Practised, now: float) -> None:
    """Take the games off what is due, and add what they changed to the news."""
    stored, job, before, after = pace.news(db, ref.id), done.job, done.before, done.after
    if done.games:
        old = NEWS.validate_json(stored) if stored else News()
        news = News(
            games=old.games + done.games,
            shapes=done.shapes or old.shapes,
            habits_healed=old.habits_healed + max(0, len(before.bad_habits) - len(after.bad_habits)),
            milestones=(*old.milestones, *after.milestones_after(before)),
            skills=(*old.skills, *after.skills_after(before)),
        )
        stored = NEWS.dump_json(news).decode()
        pace.note_spell(db, ref.id, pace.Spell(stored, now))
    # A run that ends early, with nothing left to learn, forfeits the games that were still due.
    pace.spend(db, ref.id, done.games + job.finished * (job.games - job.played), stored)
