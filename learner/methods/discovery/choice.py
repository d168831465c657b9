"""The order in which memory, habits and instinct get a say in a move."""

from collections.abc import Mapping, Sequence

from learner.games.board import Position, best
from learner.methods.base import Basis, Proof, Rating
from learner.methods.discovery.habits import SHYEST, STRONG, Habits
from learner.methods.discovery.memory import DRAW, LOSS, WIN, Facts, Memory
from learner.methods.discovery.qlearning import QLearner, Values

VISIBLE = 0.011
"""The least difference that shows in ratings of two digits."""
CARELESS = 0.3
"""Ratings of explored moves count on this share of careless opponents."""


class Choice:
    """It holds for as long as the brain learns nothing."""

    def __init__(self, memory: Memory, habits: Habits, instinct: QLearner, cautious: bool) -> None:
        self.memory, self.habits, self.instinct, self.cautious = memory, habits, instinct, cautious
        self._values: dict[Position, Values] = {}

    def prepare(self, positions: Sequence[Position]) -> None:
        """The network rates many positions at once far sooner than one by one."""
        if not self.memory.explored:
            self._values = dict(zip(positions, self.instinct.survey(positions), strict=True))

    def weigh(self, position: Position) -> tuple[Sequence[int], Basis]:
        """The moves among which it cannot choose, and what singled them out."""
        moves = self.memory.moves(position)

        # 1. A move that has been seen to win on the spot.
        if wins := [square for square, move in moves.items() if move.finished and move.low == WIN]:
            return wins, Basis.MEMORY

        # 2. A strong habit, however bad.
        leanings = self.habits.leanings(position, moves)
        if leanings and (habit := self.habits.takeover(position, leanings)) is not None:
            return [habit], Basis.HABIT

        # 3. A covered move that no other can better. Any will do, so take what people, or the careless, fall for.
        ceiling = max([move.high for move in moves.values()])
        if sure := [square for square, move in moves.items() if move.covered and move.low == ceiling]:
            guess = len(sure) > 1 and not all(moves[square].explored for square in sure)
            chances = self._felt(position, {}) if guess else {square: moves[square].my_chances for square in sure}
            return best({square: (leanings.get(square, 0.0), chances[square]) for square in sure}), Basis.MEMORY

        # 4. Instinct, among the moves proved to win, or else those not proved to lose. A cautious brain keeps to
        # the moves proved safe, which may cost it a win that it can feel and has not proved.
        proved = [square for square, move in moves.items() if move.low >= (DRAW if self.cautious else WIN)]
        allowed = proved or [square for square, move in moves.items() if move.high > LOSS] or list(moves)
        values = self._felt(position, leanings)
        options = best({square: (values[square], leanings.get(square, 0.0)) for square in allowed})
        if proved or values[options[0]] < max(values.values()):
            return options, Basis.MEMORY
        return options, Basis.INSTINCT if len(set(values.values())) > 1 else Basis.GUESS

    def rate(self, position: Position, chosen: Sequence[int]) -> list[Rating]:
        """Instinct's value of each move, held within what memory has proved.

        `weigh` also passes a move over for having less of a proof, or a worse record against people. So that the
        ratings explain its choice, such a move is marked down to just below those that were `chosen`.
        """
        moves = self.memory.moves(position)
        leanings = self.habits.leanings(position, moves)
        explored = all(move.explored for move in moves.values())
        if explored:
            values = {square: CARELESS * move.my_chances for square, move in moves.items()}
        else:
            values = self._felt(position, leanings)
        # A draw is worth a little more than 0 if the careless may go wrong against it.
        values = {s: max(move.low, min(1 if move.high >= DRAW else LOSS, values[s])) for s, move in moves.items()}
        if chosen:
            top = min(values[square] for square in chosen)
            values = {s: top if s in chosen else min(value, max(LOSS, top - VISIBLE)) for s, value in values.items()}
        return [
            Rating(
                square,
                float(values[square]) if explored or self.instinct.has_a_feel or _proof(move) else None,
                _proof(move),
                leanings.get(square, 0.0) >= STRONG,
            )
            for square, move in moves.items()
        ]

    def _felt(self, position: Position, leanings: Mapping[int, float]) -> Values:
        """Instinct's values, less a little for each move of the games that people have won against it.

        Nobody can say which of those moves was to blame. Marking them all makes it turn off wherever that costs least.
        """
        if position not in self._values:
            (self._values[position],) = self.instinct.survey([position])
        values = dict(self._values[position])
        for square, leaning in leanings.items():
            if leaning < 0:
                values[square] += self.instinct.shyness * max(leaning, SHYEST)
        return values


def _proof(move: Facts) -> Proof | None:
    if move.low >= DRAW:
        return Proof.WINS if move.low == WIN else Proof.SAFE
    return Proof.LOSES if move.high == LOSS else None
