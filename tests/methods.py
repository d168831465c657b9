"""Methods from elsewhere, sound and unsound. Tests load this file by its path, or install it."""

import os
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import numpy as np

from learner import Basis, Learner, Rating, Thought, legal_moves, registry


class Taste(NamedTuple):
    last: bool = False


class First(Learner):
    """Takes the first free square, and counts its games."""

    summary = "takes what comes first"
    default_tuning = Taste()

    def __init__(self, size, tuning):
        super().__init__(size)
        self.tuning, self.games = tuning, 0

    def think(self, position):
        square = legal_moves(position, self.size)[-self.tuning.last]
        return Thought([Rating(square, 7.0)], [square], Basis.GUESS)

    def learn(self, game):
        self.games += 1

    def dump(self):
        return {"games": np.array(self.games)}

    def load(self, arrays):
        self.games = int(arrays["games"])


class Illegal(First):
    def think(self, position):
        return Thought([], [0], Basis.GUESS)


class Raises(First):
    def learn(self, game):
        return 1 / 0


class Dies(First):
    def learn(self, game):
        os._exit(1)


class Pickles(First):
    def dump(self):
        return {"games": {"a": "dict"}}


class Samples(First):
    rng = Random(0)

    def think(self, position):
        """Greedy nine times in ten."""
        free = legal_moves(position, self.size)
        return Thought([], [free[0] if self.rng.random() < 0.9 else self.rng.choice(free)], Basis.GUESS)


class Forgets(First):
    """Once it has learned anything it takes the last free square, and it does not dump that."""

    def think(self, position):
        return Thought([], [legal_moves(position, self.size)[-bool(self.games)]], Basis.GUESS)

    def dump(self):
        return {"games": np.array(0)}


def first_action(observation, mask):
    return mask.argmax()


class Unfinished(Learner):
    pass


@contextmanager
def installed(monkeypatch, folder, **classes):
    """As a package's installer would leave them."""
    record = folder / "site" / "theirs-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: theirs\nVersion: 1\n")
    points = "".join(f"{name} = tests.methods:{kind}\n" for name, kind in classes.items())
    (record / "entry_points.txt").write_text(f"[{registry.ENTRY_POINTS}]\n{points}")
    try:
        with monkeypatch.context() as patch:
            patch.syspath_prepend(record.parent)
            registry._installed.cache_clear()
            yield
    finally:
        registry._installed.cache_clear()
