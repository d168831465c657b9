"""Suggests lessons."""

from random import Random

from bot.base.match import Match, Outdated
from bot.base.refusals import MethodFallsShort, Reason, Refusal
from bot.base.servers import Person
from bot.core import Part
from bot.features.play.matches import Matches
from bot.school.pool import Urgency
from bot.school.saving import Stored, damage_refused, is_foreign
from learner import registry
from learner.games.board import Game, Side
from learner.games.rules import from_key
from learner.training import syllabus
from storage.brains import BrainRef


class Tutor(Part):
    async def suggest(self, person: Person, number: int, revision: int) -> Match:
        """Start an open lesson again, with a plan that has worked on a copy of the brain."""
        match = await self._core[Matches].current(person, number)
        if not match.traits.solo or not match.brain_traits.public:
            raise Refusal(Reason.UNKNOWN)
        if match.revision != revision or not match.live:
            raise Outdated(match)
        if not (plan := await self._find(match.brain, match.host_side.other)):
            method = match.brain.method
            raise (
                Refusal(Reason.NO_SUGGESTION)
                if registry.traits(method).keeps_habits
                else MethodFallsShort(Reason.NO_HABITS, method)
            )
        return await self._core[Matches].follow_plan(person, number, revision, plan)

    async def _find(self, ref: BrainRef, side: Side) -> tuple[int, ...] | None:
        await self._school.catch_up(ref)
        stored, pool, rng = await self._brains.stored(ref), self._pool, Random(self._rng.getrandbits(64))
        with damage_refused(ref):
            for lesson in await pool.run(ref.server, Urgency.WANTED, syllabus.drafts, from_key(ref.rules), side, rng):
                if await pool.run(ref.server, Urgency.WANTED, _try_out, stored, lesson, side, foreign=is_foreign(ref)):
                    return lesson.moves
        return None


def _try_out(stored: Stored, lesson: Game, side: Side) -> bool:
    return syllabus.sets_an_ambush(stored.open(), lesson, side)
