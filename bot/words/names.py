"""Names for games, squares, shapes and numbers."""

from collections.abc import Sequence

from learner import opponents
from learner.board import Squares, squares_in
from learner.brain import Milestone
from learner.rules import Rules
from learner.skills import Skill
from storage.records import Tally

GAMES = {"classic": "Classic", "misere": "Misère", "4x4": "4×4", "5x5": "5×5", "custom": "Custom rules"}
GOALS = {
    "classic": "three in a line wins",
    "misere": "three in a line loses",
    "4x4": "four in a line or a 2×2 block wins",
    "5x5": "four in a line wins",
}
METHODS = {
    "discovery": "works out the winning shapes for itself",
    "table": "keeps a score for every position, and learns slowly",
    "linear": "is told the shapes, and learns what they are worth",
}
MILESTONES = {
    Milestone.FIRST_SHAPE: "First shape",
    Milestone.ALL_SHAPES: "All shapes",
    Milestone.UNBEATABLE: "Unbeatable",
    Milestone.OWN_PROOF: "My own proof",
    Milestone.FLAWLESS: "Flawless",
}
SKILLS = {
    Skill.WIN: "Takes a win",
    Skill.BLOCK: "Blocks",
    Skill.FORK: "Makes a fork",
    Skill.STOP_FORK: "Stops a fork",
    Skill.DODGE: "Dodges a loss",
    Skill.CORNER: "Springs a trap",
    Skill.ESCAPE: "Sees a trap",
}
RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
_NUMBERS = ("none", "one", "two", "three", "four", "five")
_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")


def game(rules: Rules) -> str:
    return GAMES[rules.name]


def method(name: str) -> str:
    """`linear` is the one exception to the learning rule, so it says so wherever it is named."""
    return f"{name} method" + (": I was told the shapes" if name == "linear" else "")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def share(fraction: float) -> str:
    """A percentage that never rounds a few to none, or most to all."""
    text = f"{fraction:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text) if 1e-9 < fraction < 1 - 1e-9 else text


def rating(value: float | None) -> str:
    """From -99 to +99."""
    if value is None:
        return "?"
    return f"{round(value * 99):+}" if round(value * 99) else "0"


def meter(fraction: float, cells: int) -> str:
    filled = min(cells, max(0, int(fraction * cells)))
    return "▰" * filled + "▱" * (cells - filled)


def opponent(name: str, rules: Rules) -> str:
    return "myself" if name == "self" else f"the {name} method" if name in METHODS else opponents.title(name, rules)


def tally(results: Tally) -> str:
    return f"{results.won:,} won, {results.drawn:,} drawn, {results.lost:,} lost"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def square(rules: Rules, number: int) -> str:
    row, column = divmod(number, rules.columns)
    if (rules.rows, rules.columns) != (3, 3):
        return f"row {row + 1}, column {column + 1}"
    return "the centre" if number == 4 else f"the {_ROWS[row]} {_COLUMNS[column]}"


def shape(rules: Rules, squares: Squares) -> str:
    cells = [divmod(number, rules.columns) for number in squares_in(squares)]
    (row, column), size = cells[0], len(cells)
    small = (rules.rows, rules.columns) == (3, 3)

    def runs(down: int, across: int) -> bool:
        return size > 1 and cells == [(row + down * n, column + across * n) for n in range(size)]

    if runs(0, 1):
        return f"{_NUMBERS[size]} across {f'the {_ROWS[row]}' if small else f'row {row + 1}'}"
    if runs(1, 0):
        return f"{_NUMBERS[size]} down {f'the {_COLUMNS[column]}' if small else f'column {column + 1}'}"
    if runs(1, 1) or runs(1, -1):
        return f"{_NUMBERS[size]} on the {'falling' if runs(1, 1) else 'rising'} diagonal"
    if cells == [(row + down, column + across) for down in (0, 1) for across in (0, 1)]:
        return "a 2×2 block"
    if size <= 2:
        return " with ".join(square(rules, number) for number in squares_in(squares)) + " alone" * (size == 1)
    return f"an odd shape of {size} squares"
