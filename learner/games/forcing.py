"""An exact search for forced wins, where completing a shape wins. Lengths count only the winner's own moves."""

from functools import lru_cache
from typing import NamedTuple

from learner.games.board import Position, Squares, after, halves, squares_in
from learner.games.rules import Rules


def winning_moves(rules: Rules, position: Position, within: int) -> list[int]:
    """Every move with which the side to move forces a win in so many moves, that one included."""
    search = _search(rules)
    us, them = map(search.player, halves(position))
    return [square for square in rules.legal_moves(position) if search.forces(us, them, square, within)]


def shortest_win(rules: Rules, position: Position, most: int) -> int | None:
    """For the side to move. None if it would take more than `most` moves."""
    search = _search(rules)
    us, them = map(search.player, halves(position))
    return next((moves for moves in range(1, most + 1) if search.wins(us, them, moves)), None)


def longest_defence(rules: Rules, position: Position, most: int) -> int:
    """The move that puts the loss off longest. If none does, it still blocks one of the threats."""

    def holds_out(square: int) -> tuple[int, int]:
        then = after(position, square)
        return shortest_win(rules, then, most) or most + 1, -len(winning_moves(rules, then, 1))

    return max(rules.legal_moves(position), key=holds_out)


class _Player(NamedTuple):
    held: Squares
    threats: Squares
    """The squares that would complete a shape, whether or not they are free."""


class _Search:
    """Threats make it quick: where there is one to block, no other move needs a look."""

    def __init__(self, rules: Rules) -> None:
        self._playable = rules.grid.playable
        self._through = [[shape for shape in rules.shapes if shape >> square & 1] for square in range(rules.size)]

    def player(self, held: Squares) -> _Player:
        player = _Player(0, 0)
        for square in squares_in(held):
            player = self._taking(player, square)
        return player

    def wins(self, us: _Player, them: _Player, moves: int) -> bool:
        free = self._playable(us.held | them.held)
        if us.threats & free or moves == 1:
            return bool(us.threats & free)
        return any(self.forces(us, them, square, moves) for square in squares_in(them.threats & free or free))

    def forces(self, us: _Player, them: _Player, square: int, moves: int) -> bool:
        if us.threats >> square & 1 or moves == 1:
            return bool(us.threats >> square & 1)
        us = self._taking(us, square)
        free = self._playable(us.held | them.held)
        if not free or them.threats & free:
            return False
        return all(
            self.wins(us, self._taking(them, reply), moves - 1) for reply in squares_in(us.threats & free or free)
        )

    def _taking(self, player: _Player, square: int) -> _Player:
        held, threats = player.held | 1 << square, player.threats
        for shape in self._through[square]:
            if (gap := shape & ~held).bit_count() == 1:
                threats |= gap
        return _Player(held, threats)


_search = lru_cache(maxsize=8)(_Search)
