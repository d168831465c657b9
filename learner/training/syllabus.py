"""Finds a lesson that will set up an ambush, by trying some out on copies of the brain."""

from random import Random

from learner.exam.ambush import Verdict, assess, fatal_turn
from learner.games.board import Game, Position, Side, after, halves, mover, squares_in
from learner.games.rules import Rules, play
from learner.training.brain import Brain

DRAFTS, TRIED, REPEATS = 300, 12, 5
UNUSED_NUMBER = 2**62
"""Higher than any match's, since of two habits the one from the later match takes over."""


def suggest(brain: Brain, side: Side, rng: Random) -> tuple[int, ...] | None:
    """The moves of a short lesson with the brain on that side. The brain itself stays as it is."""
    rules, snapshot = brain.rules, brain.snapshot()
    drafts = [game for _ in range(DRAFTS) if (game := _draft(rules, side, rng)).outcome.winner is side]
    drafts.sort(key=lambda game: len(game.moves))
    usable = (game for game in drafts if fatal_turn(rules, game.moves, side) is not None)
    for _, game in zip(range(TRIED), usable, strict=False):
        learner = Brain.restore(rules, brain.learner.name, snapshot).learner
        for repeat in range(REPEATS):
            learner.learn(game._replace(side=side, match=UNUSED_NUMBER + repeat))
            if assess(rules, learner, game.moves, side).verdict is Verdict.READY:
                return game.moves
    return None


def _draft(rules: Rules, side: Side, rng: Random) -> Game:
    """Each side builds a shape of its own, but only one of them is ever finished."""
    targets, finisher = rng.choices(rules.shapes, k=2), side if rules.completing_wins else side.other

    def build(position: Position, rng: Random) -> int:
        free, target = rules.legal_moves(position), targets[mover(position)]
        if mover(position) is not finisher:
            free = tuple(square for square in free if not rules.ending_shape(after(position, square))) or free
        mine, yours = halves(position)
        wanted = () if target & yours else squares_in(target & ~mine)
        return rng.choice([square for square in wanted if square in free] or free)

    return play(rules, build, build, rng)
