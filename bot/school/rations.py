"""How much practice a brain earns for its quiet spells, and the news of them."""

from datetime import timedelta
from typing import NamedTuple

from bot.base.notes import NEWS, News
from bot.base.servers import Pace
from bot.base.traits import traits_of
from bot.school.sparring import Practised
from storage import pace
from storage.brains import BrainRef
from storage.sessions import Writer


class Ration(NamedTuple):
    per_match: int
    per_day: int
    in_childhood: int | None = None
    """Games a day, in place of those. So few that people make the discoveries: a hundred would leave them none."""


RATIONS = {
    Pace.OFF: Ration(0, 0),
    Pace.SLOW: Ration(1, 5, in_childhood=1),
    Pace.NORMAL: Ration(4, 20, in_childhood=2),
    Pace.FAST: Ration(10, 50),
}
CHILDHOOD = timedelta(days=14)
DAILY_SECONDS = 15.0
"""Of CPU, for all of a server's brains. With the step that ends it and the checkups, that stays under 20."""


def earned(account: pace.Account, chosen: Pace, now: float) -> tuple[pace.Account, int]:
    """The account as it is to be settled, and its games. A child's first daily ones follow its first visit."""
    ration = RATIONS[chosen]
    if ration.in_childhood and now - account.born_at < CHILDHOOD.total_seconds():
        account, ration = account._replace(daily=account.daily or account.never_fed), Ration(0, ration.in_childhood)
    games = account.unpractised * ration.per_match + account.daily * ration.per_day
    return account, games * traits_of(account.brain).practises


def book_quiet_practice(db: Writer, ref: BrainRef, done: Practised, now: float) -> None:
    """Take the games off what is due, and add what they changed to the news."""
    stored, job, before, after = pace.news(db, ref.id), done.job, done.before, done.after
    pace.spend_seconds(db, ref.server, done.seconds, now)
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
