"""The order in which memory, habits and instinct get a say in a move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from learner.games.board import Position, best
from learner.methods.base import Basis, Proof, Rating
from learner.methods.discovery.habits import Habits, Scoring
from learner.methods.discovery.memory import DRAW, LOSS, WIN, Facts, Memory

VISIBLE = 0.011
"""The least difference that shows in ratings of two digits."""
CARELESS = 0.3
"""Ratings of explored moves count on this share of careless opponents."""


class Feel(Protocol):
    """What choosing needs of instinct."""

    shyness: float
    """What a move loses in value for each point by which its habit's score is below zero."""
    sets_traps: bool
    """Whether its values tell which of two drawn moves the careless are likelier to fall for."""

    @property
    def has_a_feel(self) -> bool: ...

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]: ...


class Surveyor(Feel, Protocol):
    def survey(self, positions: Sequence[Position]) -> Sequence[Mapping[int, float] | Sequence[float]]: ...


class Surveyed:
    """Instinct's values for some positions, all worked out in one go."""

    def __init__(self, instinct: Surveyor, positions: Sequence[Position]) -> None:
        self.shyness, self.sets_traps, self.has_a_feel = instinct.shyness, instinct.sets_traps, instinct.has_a_feel
        self._rows = dict(zip(positions, instinct.survey(positions), strict=True))

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        return {square: self._rows[position][square] for square in squares}


def weigh(
    position: Position, memory: Memory, habits: Habits, instinct: Feel, cautious: bool = True
) -> tuple[Sequence[int], Basis]:
    """The moves among which it cannot choose, and what singled them out."""
    moves = memory.moves(position)

    # 1. A move that has been seen to win on the spot.
    if wins := [square for square, move in moves.items() if move.finished and move.low == WIN]:
        return wins, Basis.MEMORY

    # 2. A strong habit, however bad.
    leanings = habits.leanings(position, moves)
    if leanings and (habit := habits.takeover(position, leanings)) is not None:
        return [habit], Basis.HABIT

    # 3. A covered move that no other can better. Any will do, so take what people, or the careless, fall for.
    ceiling = max([move.high for move in moves.values()])
    if sure := [square for square, move in moves.items() if move.covered and move.low == ceiling]:
        guess = instinct.sets_traps and len(sure) > 1 and not all(moves[square].explored for square in sure)
        chances = instinct.values(position, sure) if guess else {square: moves[square].my_chances for square in sure}
        return best({square: (leanings.get(square, 0.0), chances[square]) for square in sure}), Basis.MEMORY

    # 4. Instinct, among the moves proved to win, or else those not proved to lose. A cautious brain keeps to
    # the moves proved safe, which may cost it a win that it can feel and has not proved.
    safe = [square for square, move in moves.items() if cautious and move.low >= DRAW]
    won = [square for square, move in moves.items() if not cautious and move.low == WIN]
    allowed = safe or won or [square for square, move in moves.items() if move.high > LOSS] or list(moves)
    values = _felt(position, moves, leanings, instinct, habits.tuning)
    options = best({square: (values[square], leanings.get(square, 0.0)) for square in allowed})
    if safe or won or values[options[0]] < max(values.values()):
        return options, Basis.MEMORY
    return options, Basis.INSTINCT if len(set(values.values())) > 1 else Basis.GUESS


def rate(
    position: Position, memory: Memory, habits: Habits, instinct: Feel, chosen: Sequence[int] = ()
) -> list[Rating]:
    """Instinct's value of each move, held within what memory has proved.

    `weigh` also passes a move over for having less of a proof, or a worse record against people. So that the ratings
    explain its choice, such a move is marked down to just below those that were `chosen`.
    """
    moves = memory.moves(position)
    leanings = habits.leanings(position, moves)
    explored = all(move.explored for move in moves.values())
    if explored:
        values = {square: CARELESS * move.my_chances for square, move in moves.items()}
    else:
        values = _felt(position, moves, leanings, instinct, habits.tuning)
    # A draw is worth a little more than 0 if the careless may go wrong against it.
    values = {s: max(move.low, min(1 if move.high >= DRAW else LOSS, values[s])) for s, move in moves.items()}
    if chosen:
        top = min(values[square] for square in chosen)
        values = {s: top if s in chosen else min(value, max(LOSS, top - VISIBLE)) for s, value in values.items()}
    return [
        Rating(
            square,
            float(values[square]) if explored or instinct.has_a_feel or _proof(move) else None,
            _proof(move),
            leanings.get(square, 0.0) >= habits.tuning.strong,
        )
        for square, move in moves.items()
    ]


def _felt(
    position: Position, moves: Iterable[int], leanings: Mapping[int, float], instinct: Feel, tuning: Scoring
) -> dict[int, float]:
    """Instinct's values, less a little for each move of the games that people have won against it.

    Nobody can say which of those moves was to blame. Marking them all makes it turn off wherever that costs least.
    """
    values = instinct.values(position, moves)
    for square, leaning in leanings.items():
        if leaning < 0:
            values[square] += instinct.shyness * max(leaning, tuning.shyest)
    return values


def _proof(move: Facts) -> Proof | None:
    if move.low >= DRAW:
        return Proof.WINS if move.low == WIN else Proof.SAFE
    return Proof.LOSES if move.high == LOSS else None
