"""Keeps released import paths working: `learner.methods.discovery.adam` is the very module `learner.legacy.adam`."""

import sys
from functools import cache
from importlib import import_module
from types import MappingProxyType

from learner.board import EMPTY, MAX_SQUARES, after
from learner.legacy import diary, sparring
from learner.legacy.tuning import TUNING
from learner.methods import discovery

MOVED = (
    "adam", "book", "features", "graph", "instinct", "layout", "method", "network", "replay", "sparring", "stand_in",
    "symmetry", "tuning",
)  # fmt: skip
MEMBERS: tuple[tuple[type, str, object], ...] = (
    (discovery.Discovery, "stand_in", None),
    (discovery.curiosity.Prover, "tuning", property(lambda prover: TUNING._replace(loyalty=prover.loyalty))),
    (discovery.diary.Diary, "origin", MappingProxyType({})),
    (discovery.memory.Memory, "board", property(lambda memory: (1 << memory.grid.size) - 1)),
)
"""What released classes had, and today's can do without."""


def restore() -> None:
    for name in MOVED:
        module = sys.modules[f"{discovery.__name__}.{name}"] = import_module(f"learner.legacy.{name}")
        setattr(discovery, name, module)
    vars(discovery.curiosity).update(wanderer=sparring.wanderer)
    vars(discovery.diary).update(ORIGIN=diary.ORIGIN)
    vars(discovery.habits).update(REWARDS={1: TUNING.win, 0: TUNING.draw, -1: TUNING.loss})
    marks = [after(EMPTY, square) for square in range(MAX_SQUARES)]
    vars(discovery.memory).update(MARKS=marks, shared=cache(discovery.memory.Facts))
    for kind, name, value in MEMBERS:
        setattr(kind, name, value)
