"""The scripted people: 300 members, of whom a few play far more often than the rest."""

from random import Random

from learner.games.board import SIDES, Position, Side, after, halves, legal_moves, trace
from learner.games.opponents import casual
from learner.games.rules import built_in

CLASSIC = built_in("classic")
MEMBERS, STEADY, SHARP = 300, 75, 5
KEEN = 12
"""How many times as often a sharp member plays."""
AS_X = 0.75
"""X is the default side, and a rematch swaps."""


def completing(held: int, position: Position) -> list[int]:
    return [square for square in legal_moves(position, 9) if CLASSIC.shapes_in(held | 1 << square)]


class Careless:
    """Usually sees a win in one, sees half of the threats, and otherwise plays anywhere."""

    def move(self, position: Position, rng: Random) -> int:
        for held, alertness in (halves(position)[0], 0.8), (halves(position)[1], 0.5):
            if (squares := completing(held, position)) and rng.random() < alertness:
                return rng.choice(squares)
        return rng.choice(legal_moves(position, 9))

    def won(self, moves: bytes, side: Side) -> None:
        """Only the sharp remember."""


class Steady(Careless):
    """The exam's `casual`."""

    def move(self, position: Position, rng: Random) -> int:
        return casual(CLASSIC)(position, rng)


class Sharp(Careless):
    """Wins, blocks, makes forks and sets them up, and repeats every move that has won."""

    def __init__(self) -> None:
        self.tricks: dict[Position, int] = {}

    def move(self, position: Position, rng: Random) -> int:
        if wins := completing(halves(position)[0], position):
            return wins[0]
        if threats := completing(halves(position)[1], position):
            return threats[0]
        if position in self.tricks:
            return self.tricks[position]
        free = legal_moves(position, 9)
        made = {square: len(completing(halves(position)[0] | 1 << square, after(position, square))) for square in free}
        return rng.choice([square for square in free if made[square] == max(made.values())])

    def won(self, moves: bytes, side: Side) -> None:
        self.tricks |= dict(zip(trace(moves)[side::2], moves[side::2], strict=False))


class Members:
    def __init__(self) -> None:
        careless = MEMBERS - STEADY - SHARP
        self._all = [*(Sharp() for _ in range(SHARP)), *[Steady()] * STEADY, *[Careless()] * careless]
        self._weights = [KEEN] * SHARP + [1] * (MEMBERS - SHARP)

    def visitor(self, rng: Random) -> tuple[int, Careless, Side]:
        [number] = rng.choices(range(MEMBERS), self._weights)
        return number, self._all[number], SIDES[rng.random() >= AS_X]
