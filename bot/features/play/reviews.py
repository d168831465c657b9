"""Where the brain thinks that a game turned, on a board too large for the exam to say."""

import asyncio
from functools import partial

from bot.base.limits import Reused
from bot.base.match import Match
from bot.base.refusals import Refusal
from bot.core import Core, Part
from learner.games.board import Position, mover
from learner.training.brain import Brain

WINNING = 0.5
"""From this value, of at most 1, it takes a side to be winning."""


class Reviews(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._turns: Reused[int] = Reused(1000)

    async def turning_move(self, match: Match) -> int:
        """The move, from 1, after which today's brain has the winner ahead to the end; 0 if it never saw that."""
        if match.winner is None or match.judge.exact or match.brain_traits.secret:
            return 0
        try:
            age = (await self._brains.get(match.brain)).games
            return await self._turns.get((match.id, age), partial(self._find, match))
        except Refusal:  # The rest of a review needs no brain.
            return 0

    async def _find(self, match: Match) -> int:
        turn = 0
        for move in range(len(match.moves) - bool(match.outcome), 0, -1):
            position = match.positions[move]
            best = await self._brains.ask(match.brain, partial(_best_value, position))
            if (best if mover(position) is match.winner else -best) < WINNING:
                return turn
            turn = move
            await asyncio.sleep(0)  # A thought takes a few milliseconds, so others' clicks get a turn between two.
        return turn


def _best_value(position: Position, brain: Brain) -> float:
    return max(rating.value or 0 for rating in brain.learner.think(position).ratings)
