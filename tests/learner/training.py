"""Ways of raising a brain that the learner's tests share."""

from collections.abc import Sequence
from functools import cache
from random import Random

from learner.board import SIDES, Game, Side, set_of, trace
from learner.brain import Brain, Milestone
from learner.methods.base import Change
from learner.opponents import opponent
from learner.practice import practice_game
from learner.rules import Rules, built_in

CLASSIC = built_in("classic")


def rules_of(rows: int, columns: int, shapes: Sequence[Sequence[int]], wins: bool = True) -> Rules:
    return Rules(rows, columns, tuple(sorted({set_of(shape) for shape in shapes})), wins)


def practise(brain: Brain, games: int, seed: int = 0, against: str | None = None) -> Brain:
    rng, player = Random(seed), opponent(against, brain.rules) if against else None
    for _ in range(games):
        brain.practise(rng, player)
    return brain


def raised(until: Milestone, limit: int, seed: int = 0, rules: Rules = CLASSIC) -> Brain:
    """A discovery brain, stopped at the very game at which it reached the milestone."""
    brain, rng = Brain(rules, "discovery"), Random(seed)
    while until not in brain.milestones:
        assert brain.games < limit, f"not {until} after {limit} games"
        brain.practise(rng)
    return brain


@cache
def _finished_snapshot() -> bytes:
    return practise(Brain(CLASSIC, "discovery"), 2200).snapshot()


def finished() -> Brain:
    """A classic discovery brain with nothing left to learn."""
    return Brain.restore(CLASSIC, "discovery", _finished_snapshot())


def teach(brain: Brain, side: Side | None, moves: Sequence[int], times: int = 1) -> list[Change]:
    """The same match or lesson several times, numbered from 1 on. Returns what the last one changed."""
    game = brain.rules.game(moves)
    return [brain.learn(game._replace(side=side, match=brain.people_games + 1)) for _ in range(times)][-1]


def play_match(brain: Brain, against: str, rng: Random) -> tuple[Game, list[Change]]:
    """A match with a fixed opponent in the person's seat. Sides alternate."""
    side = SIDES[brain.people_games % 2]
    game = practice_game(brain.rules, brain.learner, rng, opponent(against, brain.rules), side)
    game = game._replace(match=brain.people_games + 1)
    return game, brain.learn(game)


def position_after(*moves: int) -> int:
    return trace(moves)[-1]
