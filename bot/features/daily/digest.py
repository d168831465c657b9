"""What there is to tell of a server today. The home screen and the daily post both say it."""

from typing import NamedTuple

from bot.base.notes import Feat, Rated, foremost
from bot.base.servers import DIRECT_MESSAGES
from bot.base.timekeeper import month_of
from bot.core import Part
from bot.features.daily.posing import LENGTHS
from bot.features.daily.puzzles import TRIES
from bot.features.mystery.seasons import Season, Seasons
from bot.features.play.ratings import standing
from bot.school.story import FEATS
from storage import climbers, days, puzzles
from storage.brains import BrainRef
from storage.climbers import Best
from storage.days import Day
from storage.ladder import BRAIN
from storage.pace import WEEK
from storage.sessions import Session


class Gain(NamedTuple):
    brain: BrainRef
    feat: Feat
    person: int | None
    """Whose match it was."""


class Digest(NamedTuple):
    number: int
    length: int
    """Of today's puzzle."""
    streak: int
    solved: bool | None
    """By the reader. None while they have tries left."""
    mystery: Season | None
    """The one that ended since the day before began, or else the one that is running."""
    solvers: tuple[int, ...] = ()
    """This and the rest are of the day before."""
    rise: tuple[BrainRef, Rated] | None = None
    passed: tuple[int, ...] = ()
    learned: Gain | None = None
    best: Best | None = None
    winners: tuple[int, ...] = ()
    ambushers: tuple[int, ...] = ()
    put_right: tuple[int | None, ...] = ()
    """Who had made each catch."""
    champions: tuple[int, ...] = ()
    """If a month has just ended: who scored most in it."""


class Digests(Part):
    async def of(self, day: Day, reader: int = 0) -> Digest:
        return await self._db.read(_digest, day, reader, *await self._core[Seasons].as_they_stand(day.server))


def _digest(db: Session, day: Day, reader: int, running: Season | None, ended: Season | None) -> Digest:
    attempt = puzzles.attempt(db, day, reader)
    solved = True if attempt.streak else False if attempt.failed >= TRIES else None
    digest = Digest(day.number, LENGTHS[day.weekday], days.streak(db, day), solved, running)
    if not (last := days.before(db, day)):
        return digest
    month = month_of(last.began_at)
    if month_of(day.began_at - WEEK) == month != month_of(day.began_at) and day.server != DIRECT_MESSAGES:
        digest = digest._replace(champions=days.champions(db, day.server, month))
    if not day.follows(last):
        return digest
    brain = days.current_brain(db, day.server, day.brain)
    events = days.feats(db, day.server, last.event, day.event)
    feats = {FEATS[feat]: Gain(ref, FEATS[feat], person) for ref, feat, person in events}
    return digest._replace(
        mystery=ended if ended and last.began_at < ended.ends_at <= day.began_at else running,
        solvers=tuple(puzzles.solvers(db, last)),
        rise=(brain, standing(db, brain, BRAIN)._replace(change=day.climbed)) if brain else None,
        passed=days.passed(db, brain.id, last.began_at, day.began_at) if brain else (),
        best=climbers.new_best(db, last),
        winners=days.winners(db, last, day.began_at, by_ambush=False),
        ambushers=days.winners(db, last, day.began_at, by_ambush=True),
        put_right=days.put_right(db, last),
        learned=feats[foremost(feats)] if feats else None,
    )
