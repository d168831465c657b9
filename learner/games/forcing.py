"""An exact search for forced wins. Lengths count only the winner's own moves.

It asks one question: can the side to move win in so many moves? With more moves than the board has left, that solves
the game. It is quick because it never tries a move that loses at once, tries first those that make most threats, and
keeps every answer.
"""

import math
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import TypeAlias

from learner.games.board import Position, Squares, after, halves, mover, squares_in
from learner.games.rules import Rules

NEAR, EVER = 5, 99
"""A win that a person might see coming, and one that takes any time."""
_Player: TypeAlias = tuple[Squares, Squares]
"""Its marks, and its threats: the squares that would complete a shape, whether or not they are free."""


class TooHardError(Exception):
    """The search has used up its budget."""


class Search:
    def __init__(self, rules: Rules, budget: float = math.inf) -> None:
        self.rules, self.budget = rules, budget
        """How many more positions it may look into."""
        self._playable, self._attack = rules.grid.playable, rules.completing_wins
        self._through, self._around = _shapes_through(rules)
        self._gaps: list[dict[Squares, Squares]] = [{} for _ in range(rules.size)]
        self._won: dict[int, tuple[int, int]] = {}
        """In how many moves at most, and with which first."""
        self._held: dict[int, int] = {}
        """For how many moves at least."""

    def winning_moves(self, position: Position, within: int) -> list[int]:
        """Every move with which the side to move forces a win in so many moves, that one included."""
        us, them = self._players(position)
        at_once = us[1] & self._playable(us[0] | them[0]) if self._attack else 0
        later = (s for s, then in self._sound(us, them) if not at_once >> s & 1 and self._forces(then, them, within))
        return sorted([*squares_in(at_once), *later])

    def shortest_win(self, position: Position, most: int) -> int | None:
        """For the side to move. None if it would take more than `most` moves."""
        us, them = self._players(position)
        return next((moves for moves in range(1, most + 1) if self._wins(us, them, moves)), None)

    def holds(self, position: Position, square: int, within: int) -> bool:
        """Whether that move leaves the other side no forced win in so many moves."""
        if outcome := self.rules.outcome(then := after(position, square)):
            return outcome.score(mover(position)) >= 0
        return not self._wins(*self._players(then), within)

    def longest_defence(self, position: Position, most: int) -> int:
        """The move that puts the loss off longest. If none does, it still blocks one of the threats."""

        def lasts(square: int) -> tuple[int, int]:
            if self.rules.outcome(then := after(position, square)):
                return 0, 0
            return self.shortest_win(then, most) or most + 1, -len(self.winning_moves(then, 1))

        return max(self.rules.legal_moves(position), key=lasts)

    def winning_line(self, position: Position, within: int) -> Iterator[int]:
        """The moves of both sides, where the side to move can force a win in so many."""
        winner = mover(position)
        while not self.rules.outcome(position):
            if mover(position) is winner:
                within = self.shortest_win(position, min(within, NEAR)) or within
                square, within = self._first_move(position, within), within - 1
            else:
                square = self.longest_defence(position, min(within, NEAR))
            yield square
            position = after(position, square)

    def _first_move(self, position: Position, within: int) -> int:
        if at_once := self.winning_moves(position, 1):
            return at_once[0]
        us, them = self._players(position)
        self._wins(us, them, within)
        return self._won[us[0] << self.rules.size | them[0]][1]

    def _wins(self, us: _Player, them: _Player, moves: int) -> bool:
        taken = us[0] | them[0]
        if self._attack and ((at_once := us[1] & self._playable(taken)) or moves == 1):
            return bool(at_once)
        key, moves = us[0] << self.rules.size | them[0], min(moves, (self.rules.size - taken.bit_count() + 1) // 2)
        if moves <= self._held.get(key, 0):
            return False
        if key in self._won and self._won[key][0] <= moves:
            return True
        self.budget -= 1
        if self.budget < 0:
            raise TooHardError
        for square, then in self._sound(us, them):
            if self._forces(then, them, moves):
                self._won[key] = moves, square
                return True
        self._held[key] = moves
        return False

    def _forces(self, us: _Player, them: _Player, moves: int) -> bool:
        """We have just made a sound move, the first of so many."""
        if not self._playable(us[0] | them[0]) or (self._attack and moves == 1):
            return False
        return all(self._wins(us, then, moves - 1) for _, then in self._sound(them, us))

    def _sound(self, us: _Player, them: _Player) -> list[tuple[int, _Player]]:
        """The moves that do not lose at once, each with what it makes of us. The likeliest come first."""
        taken = us[0] | them[0]
        free = self._playable(taken)
        if not self._attack:
            free &= ~us[1]
        elif blocks := free & them[1]:
            free = 0 if blocks & blocks - 1 else blocks
        if self._attack and self.rules.falls:
            free &= ~(them[1] << self.rules.columns)
        moves = [(square, self._taking(us, square)) for square in squares_in(free)]
        if len(moves) > 1:
            through = self._through
            moves.sort(key=lambda m: ((m[1][1] & ~taken).bit_count(), len(through[m[0]])), reverse=self._attack)
        return moves

    def _taking(self, player: _Player, square: int) -> _Player:
        held = player[0] | 1 << square
        if (gaps := self._gaps[square].get(near := held & self._around[square])) is None:
            lacking = (shape & ~held for shape in self._through[square])
            gaps = self._gaps[square][near] = reduce(or_, (gap for gap in lacking if gap.bit_count() == 1), 0)
        return held, player[1] | gaps

    def _players(self, position: Position) -> tuple[_Player, _Player]:
        lone = sum(shape for shape in self.rules.shapes if shape.bit_count() == 1)
        mine, yours = (reduce(self._taking, squares_in(held), (0, lone)) for held in halves(position))
        return mine, yours


@lru_cache(maxsize=8)
def _shapes_through(rules: Rules) -> tuple[list[list[Squares]], list[Squares]]:
    """For each square: its shapes, and all their squares."""
    through = [[shape for shape in rules.shapes if shape >> square & 1] for square in range(rules.size)]
    return through, [reduce(or_, shapes, 0) for shapes in through]
