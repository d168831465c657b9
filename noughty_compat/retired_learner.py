"""What the learner's modules and classes had. It imports nothing of the bot."""

from functools import cache
from types import MappingProxyType

from learner import registry
from learner.games.board import EMPTY, MAX_SQUARES, after
from learner.legacy.tuning import TUNING
from learner.methods.base import Arrays
from learner.methods.discovery.memory import Facts
from learner.training.brain import Brain

REWARDS = {1: TUNING.win, 0: TUNING.draw, -1: TUNING.loss}
MARKS = [after(EMPTY, square) for square in range(MAX_SQUARES)]
shared = cache(Facts)

stand_in = None
origin: Arrays = MappingProxyType({})
tuning = property(lambda prover: TUNING._replace(loyalty=prover.loyalty))
board = property(lambda memory: (1 << memory.grid.size) - 1)


def discovers(method: str) -> bool:
    return registry.traits(method).finds_shapes


def become(self: Brain, twin: Brain) -> None:
    vars(self).update(vars(twin))
