"""Suggests lessons."""

from random import Random

from bot.base.match import Match, Outdated
from bot.base.refusals import MethodFallsShort, Reason, Refusal
from bot.base.servers import Person
from bot.core.play.matches import Matches
from bot.school.batches import Stored
from bot.school.brains import Brains
from bot.school.saving import damage_refused
from bot.school.workers import Runner
from learner import registry
from learner.games.board import Side
from learner.training import syllabus


class Tutor:
    def __init__(self, brains: Brains, matches: Matches, worker: Runner, rng: Random) -> None:
        self._brains, self._matches, self._worker, self._rng = brains, matches, worker, rng

    async def suggest(self, person: Person, number: int, revision: int) -> Match:
        """Start an open lesson again, with a plan that has worked on a copy of the brain."""
        match = await self._matches.current(person, number)
        if not match.traits.solo or not match.brain_traits.public:
            raise Refusal(Reason.UNKNOWN)
        if match.revision != revision or not match.live:
            raise Outdated(match)
        with damage_refused(match.brain):
            stored = await self._brains.stored(match.brain)
            plan = await self._worker.run(_suggest, stored, match.host_side.other, self._rng.getrandbits(64))
        if not plan:
            method = match.brain.method
            raise (
                Refusal(Reason.NO_SUGGESTION)
                if registry.traits(method).keeps_habits
                else MethodFallsShort(Reason.NO_HABITS, method)
            )
        return await self._matches.follow_plan(person, number, revision, plan)


def _suggest(stored: Stored, side: Side, seed: int) -> tuple[int, ...] | None:
    return syllabus.suggest(stored.open(), side, Random(seed))
