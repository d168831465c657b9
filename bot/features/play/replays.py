"""Finished games with a brain's ratings of their moves, ready to be painted."""

from datetime import timedelta

from bot.base.games import rules_of
from bot.base.limits import RateLimit
from bot.base.match import Match
from bot.base.refusals import Reason
from bot.base.servers import Person
from bot.core import Core, Part
from bot.school.commentary import Replay, rated
from bot.school.pool import Urgency
from bot.school.saving import damage_refused, is_foreign
from learner.exam.judges import judge_for
from learner.games.board import Game
from storage.brains import BrainRef
from storage.selves import ITSELF

COOLDOWN = timedelta(seconds=15)


class Replays(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._cooldown = RateLimit(1, COOLDOWN.total_seconds(), self._clock, Reason.SHOW_COOLDOWN)

    def admit(self, person: Person) -> None:
        """Each is a large message for the whole channel."""
        self._cooldown.spend(person.id)

    async def of_match(self, match: Match) -> Replay:
        """It has been judged. The ratings are those of the self that played it."""
        replay = Replay(match.rules, match.moves, match.winner, match.notes.slip)
        return replay if match.brain_traits.secret else await self._rated(replay, match.brain, match.level or ITSELF)

    async def of_game(self, ref: BrainRef, game: Game) -> Replay:
        rules, winner = rules_of(ref), game.outcome.winner
        slip = await self._pool.run(ref.server, Urgency.WANTED, judge_for(rules).slip, game.moves, winner)
        return await self._rated(Replay(rules, game.moves, winner, slip), ref, ITSELF)

    async def _rated(self, replay: Replay, ref: BrainRef, name: str) -> Replay:
        stored = await self._brains.stored(ref, name)
        with damage_refused(ref):
            return await self._pool.run(ref.server, Urgency.WANTED, rated, replay, stored, foreign=is_foreign(ref))
