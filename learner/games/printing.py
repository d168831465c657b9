"""A position that a person can read."""

from typing import NamedTuple

from learner.games.board import Position, to_text
from learner.games.rules import Rules


class Board(NamedTuple):
    """It prints as a grid."""

    rules: Rules
    position: Position

    @property
    def rows(self) -> list[str]:
        text, columns = to_text(self.position, self.rules.size), self.rules.columns
        return [text[start : start + columns] for start in range(0, len(text), columns)]

    def __repr__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows)
