"""A young brain's games, every one and in order, so that it can live them again without some of them."""

from collections.abc import Iterator, Mapping
from struct import calcsize, iter_unpack, pack

import numpy as np

from learner.games.board import SIDES, Game, Outcome
from learner.methods.base import Arrays

OUTCOMES = (Outcome.X_WINS, Outcome.O_WINS, Outcome.DRAW)
NONE = -1


class Diary:
    def __init__(self, size: int, capacity: int) -> None:
        self.whole = True
        """False once it has outgrown the diary, which is then empty."""
        self._page = f"<{size + 1}pbbq"  # moves, outcome, side, match
        self._room = capacity * calcsize(self._page)
        self._pages = bytearray()

    def write(self, game: Game) -> None:
        if len(self._pages) >= self._room:
            self.close()
        if self.whole:
            numbers = (NONE if number is None else number for number in (game.side, game.match))
            self._pages += pack(self._page, bytes(game.moves), OUTCOMES.index(game.outcome), *numbers)

    def close(self) -> None:
        self.whole, self._pages = False, bytearray()

    def __iter__(self) -> Iterator[Game]:
        for moves, outcome, side, match in iter_unpack(self._page, bytes(self._pages)):
            yield Game(
                tuple(moves), OUTCOMES[outcome], None if side == NONE else SIDES[side], None if match == NONE else match
            )

    def is_legible(self) -> bool:
        return len(self._pages) % calcsize(self._page) == 0 and all(
            0 <= outcome < len(OUTCOMES) and NONE <= side < len(SIDES)
            for _, outcome, side, _ in iter_unpack(self._page, bytes(self._pages))
        )

    def renumber(self, numbers: Mapping[int, int]) -> None:
        pages = iter_unpack(self._page, bytes(self._pages))
        self._pages = bytearray().join(pack(self._page, *page, numbers.get(match, match)) for *page, match in pages)

    def footprint(self) -> int:
        return len(self._pages)

    def dump(self) -> Arrays:
        return {"diary": np.frombuffer(bytes(self._pages), np.uint8), "diary_whole": np.array(self.whole)}

    def load(self, arrays: Arrays) -> None:
        self._pages, self.whole = bytearray(arrays["diary"].tobytes()), bool(arrays["diary_whole"])
