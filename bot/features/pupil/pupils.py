"""Pupils: brains that belong to one person, learn only from them, and never practise."""

from datetime import timedelta
from typing import NamedTuple

from bot.base.games import rules_of
from bot.base.limits import RateLimit
from bot.base.match import Match
from bot.base.naming import checked_name
from bot.base.notes import Graded, Stage
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Person
from bot.core import Core, Part
from bot.features.play.lobby import Lobby
from bot.features.reports.logic import Reports
from bot.school.progress import Progress
from bot.school.study import RANKED_AGES, marks
from learner.games.rules import Rules
from learner.training.brain import DEFAULT_METHOD
from storage import brains, pupils
from storage.brains import BrainRef
from storage.matches import Kind
from storage.pupils import Ranked, Result
from storage.sessions import Session, Writer

SHARES_APART = timedelta(minutes=1)
LISTED = 5


class SchoolReport(NamedTuple):
    pupil: BrainRef
    progress: Progress | None
    """None if it is damaged."""
    results: dict[int, Result]
    """At each ranked age that it has reached."""
    graded: Graded | None = None
    stage: Stage | None = None
    """These two say what it needs next. A newborn has neither."""


class Ranking(NamedTuple):
    pupil: BrainRef
    results: dict[int, Result]
    best: dict[int, list[Ranked]]


class Pupils(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._sharing = RateLimit(1, SHARES_APART.total_seconds(), self._clock)

    async def find(self, person: Person, rules: Rules) -> BrainRef:
        """Nothing is stored until they teach it or name it."""
        return await self._brains.find(person.server, rules, DEFAULT_METHOD, person.id)

    async def latest_game(self, person: Person) -> Rules | None:
        pupil = await self._db.read(pupils.latest, person.server, person.id)
        return rules_of(pupil) if pupil else None

    async def report(self, person: Person, rules: Rules) -> SchoolReport:
        pupil = await self.find(person, rules)
        try:
            progress = await self._core[Reports].progress(pupil)
        except Refusal:  # A damaged pupil's card must still open, because Start again is on it.
            progress = None
        report = SchoolReport(pupil, progress, await self._db.read(pupils.results, pupil))
        if not progress or not progress.now.games:
            return report
        brain = await self._brains.get(pupil)
        return report._replace(graded=marks(brain, 0, progress.now.report.skills), stage=Stage.of(brain))

    async def share(self, person: Person, rules: Rules) -> SchoolReport:
        self._sharing.spend(person.id)
        return await self.report(person, rules)

    async def ranking(self, person: Person, rules: Rules) -> Ranking:
        return await self._db.read(_ranking, await self.find(person, rules))

    async def sit_down(self, person: Person, rules: Rules, kind: Kind) -> Match:
        return await self._core[Lobby].sit_down(person, await self._enrol(person, rules), kind)

    async def rename(self, person: Person, rules: Rules, typed: str) -> None:
        name = checked_name(typed)
        await self._db.write(pupils.rename, (await self._enrol(person, rules)).id, name)

    async def start_again(self, person: Person, rules: Rules, pupil: int) -> None:
        """Naming the pupil that is to go makes a second confirmation harmless."""
        await self._db.write(_dismiss, await self.find(person, rules), pupil)

    async def _enrol(self, person: Person, rules: Rules) -> BrainRef:
        return await self._brains.find_or_create(person.server, rules, DEFAULT_METHOD, person.id)


def _ranking(db: Session, pupil: BrainRef) -> Ranking:
    return Ranking(pupil, pupils.results(db, pupil), {age: pupils.top(db, pupil, age, LISTED) for age in RANKED_AGES})


def _dismiss(db: Writer, like: BrainRef, pupil: int) -> None:
    if not (current := brains.find_like(db, like)) or current.id != pupil:
        raise Refusal(Reason.PUPIL_REPLACED)
    pupils.discard(db, pupil)
