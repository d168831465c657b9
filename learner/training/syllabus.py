"""Finds a lesson that will set up an ambush, by trying some out on copies of the brain."""

from itertools import islice
from random import Random

from learner.exam.ambush import Verdict, assess, fatal_turn
from learner.games.board import Game, Position, Side, after, halves, mover, squares_in
from learner.games.rules import Rules, play
from learner.training.brain import Brain

DRAFTS, TRIED, REPEATS = 300, 12, 5
UNUSED_NUMBER = 2**62
"""Higher than any match's, since of two habits the one from the later match takes over."""


def drafts(rules: Rules, side: Side, rng: Random) -> list[Game]:
    """Lessons that are worth a trial, the shortest first. In each, the brain is on that side, blunders and wins."""
    won = [game for _ in range(DRAFTS) if (game := _draft(rules, side, rng)).outcome.winner is side]
    won.sort(key=lambda game: len(game.moves))
    return list(islice((game for game in won if fatal_turn(rules, game.moves, side) is not None), TRIED))


def sets_an_ambush(copy: Brain, lesson: Game, side: Side) -> bool:
    """It teaches the `copy` a few times, to see."""
    for repeat in range(REPEATS):
        copy.learner.learn(lesson._replace(side=side, match=UNUSED_NUMBER + repeat))
        if assess(copy.rules, copy.learner, lesson.moves, side).verdict is Verdict.READY:
            return True
    return False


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
