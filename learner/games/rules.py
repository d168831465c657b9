"""The rules of a game: the only code that knows who has won."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property, lru_cache, reduce
from importlib import resources
from operator import and_, or_
from random import Random

from learner.games.board import (
    EMPTY,
    Game,
    Grid,
    Outcome,
    Player,
    Position,
    Side,
    Squares,
    after,
    halves,
    mover,
    position_of,
    set_of,
    squares_in,
)

BUILT_IN = ("classic", "misere", "4x4", "5x5", "7x6")
KEYS = ("rows", "columns", "shapes", "completing", "falls")
NOTES = ("name", "title", "author", "description", "comment", "note", "notes", "version", "date", "url")
MAX_EDGE = 7
MAX_SHAPES = 200
MAX_DOTS = 120
MAX_SOLVABLE_SQUARES = 9


class RulesError(ValueError):
    """Rules, a position or a game that cannot be. The message names the cause."""


@dataclass(frozen=True, eq=False)
class Rules:
    rows: int
    columns: int
    shapes: tuple[Squares, ...]
    completing_wins: bool
    falls: bool = field(default=False, kw_only=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def size(self) -> int:
        return self.rows * self.columns

    @cached_property
    def grid(self) -> Grid:
        """All of the rules that a learner may be told."""
        return Grid(self.rows, self.columns, self.falls)

    def legal_moves(self, position: Position) -> tuple[int, ...]:
        return self.grid.legal_moves(position)

    @property
    def small(self) -> bool:
        """Whether its games are short, and its positions few."""
        return self.size <= MAX_SOLVABLE_SQUARES

    @property
    def solvable(self) -> bool:
        """Whether the exam can work out perfect play."""
        return self.small and bool(self.shapes)

    @cached_property
    def key(self) -> str:
        """The rules' whole content. Brains are filed under it, so edited rules get a new brain."""
        shapes = ",".join(f"{shape:x}" for shape in sorted(self.shapes))
        completing = "wins" if self.completing_wins else "loses"
        return f"{self.rows}:{self.columns}:{completing}:{shapes}{':falls' if self.falls else ''}"

    @cached_property
    def name(self) -> str:
        return next((name for name in BUILT_IN if built_in(name).key == self.key), "custom")

    def outcome(self, position: Position) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        _, held = halves(position)
        for shape in self.shapes:
            if held & shape == shape:
                return Outcome.win_for(mover(position).other if self.completing_wins else mover(position))
        return Outcome.DRAW if position.bit_count() == self.size else None

    def shapes_in(self, held: Squares) -> list[Squares]:
        return [shape for shape in self.shapes if held & shape == shape]

    def ending_shape(self, position: Position) -> Squares:
        """A shape that the last move completed, or no squares."""
        return next(iter(self.ending_shapes(position)), 0)

    def ending_shapes(self, position: Position) -> list[Squares]:
        """All that the last move completed."""
        return self.shapes_in(halves(position)[1])

    def ending_squares(self, position: Position) -> Squares:
        return reduce(or_, self.ending_shapes(position), 0)

    def admit(self, *players: object) -> None:
        """Brains and outside policies know which rules they are for."""
        for player in players:
            if getattr(player, "rules", self) != self:
                raise RulesError("that player is for other rules; use its own, `player.rules`")
            if isinstance(player, str):
                raise RulesError(f"{player!r} is only a name; pass `learner.opponent({player!r}, rules)`")

    def game(self, moves: Sequence[int]) -> Game:
        """Check that the moves make one whole game."""
        position, outcome = EMPTY, None
        for number, square in enumerate(moves, 1):
            if outcome:
                raise RulesError(f"the game is over after move {number - 1}, but more moves follow")
            if not 0 <= square < self.size:
                raise RulesError(f"move {number}: {square} is off the board (squares are 0 to {self.size - 1})")
            if square not in self.legal_moves(position):
                raise RulesError(f"move {number}: {self._why_not(position, square)}")
            position = after(position, square)
            outcome = self.outcome(position)
        if outcome is None:
            raise RulesError(f"the game is not finished after {len(moves)} moves")
        return Game(tuple(moves), outcome)

    def _why_not(self, position: Position, square: int) -> str:
        column = self.grid.column(square)
        landing = [free for free in self.legal_moves(position) if self.grid.column(free) == column]
        if self.falls and not landing:
            return f"square {square} is in column {column}, which is full"
        fault = "is already taken" if or_(*halves(position)) >> square & 1 else "would float"
        return f"square {square} {fault}" + (f"; a mark in column {column} falls to {landing[0]}" if self.falls else "")

    def position(self, text: str) -> Position:
        """Read a position such as `X...O....`, in either case, with any spaces, slashes or quotes."""
        cells = [cell for cell in text.upper() if not cell.isspace() and cell not in "/|'\"\ufeff"]
        if strange := next((cell for cell in cells if cell not in "XO.-_"), None):
            raise RulesError(f"{strange!a} is not a mark; use X, O and . for an empty square")
        if len(cells) != self.size:
            raise RulesError(f"a position has {self.size} squares, not {len(cells)}")
        xs, os = (set_of(n for n, cell in enumerate(cells) if cell == side.name) for side in Side)
        lead = xs.bit_count() - os.bit_count()
        if lead not in (0, 1):
            raise RulesError(f"X has {xs.bit_count()} marks and O {os.bit_count()}, but X starts and turns alternate")
        mine, yours = (os, xs) if lead else (xs, os)
        if floating := [square for square in squares_in(xs | os) if self.grid.below(square) & ~(xs | os)]:
            square = floating[-1]
            raise RulesError(f"the mark on square {square}, in column {self.grid.column(square)}, is floating")
        # One last move must have completed every shape on the board.
        last = reduce(and_, self.shapes_in(yours), -1)
        if self.shapes_in(mine) or not last:
            raise RulesError("play went on after the game had ended")
        if self.falls and not self._can_fall(mine, yours, last, set()):
            raise RulesError("these marks cannot have fallen in turn, X first, in one game")
        return position_of(mine, yours)

    def _can_fall(self, mine: Squares, yours: Squares, last: Squares, tried: set[Squares]) -> bool:
        """Whether the moves can all be taken back from the tops of the columns, starting with one of `last`."""
        if (taken := mine | yours) in tried:
            return False
        tried.add(taken)
        tops = squares_in(yours & last & ~(taken << self.columns))
        return not taken or any(self._can_fall(yours ^ 1 << square, mine, -1, tried) for square in tops)


@cache
def built_in(name: str) -> Rules:
    if name not in BUILT_IN:
        raise RulesError(f"there is no built-in game called {name!r}; choose from {', '.join(BUILT_IN)}")
    return parse((resources.files("learner") / "games" / f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=1024)
def from_key(key: str) -> Rules:
    rows, columns, completing, written = key.removesuffix(":falls").split(":")
    shapes = tuple(int(shape, 16) for shape in written.split(",") if shape)
    return Rules(int(rows), int(columns), shapes, completing == "wins", falls=key.endswith(":falls"))


def checked_key(key: str) -> Rules:
    """`from_key`, for a key from outside. It must pass as a rules file would."""
    if not re.fullmatch(r"\d:\d:(wins|loses):[0-9a-f]{1,13}(,[0-9a-f]{1,13}){0,999}(:falls)?", key, re.ASCII):
        raise RulesError("its rules are damaged")
    claimed = from_key(key)
    shapes = [list(squares_in(shape)) for shape in claimed.shapes]
    completing = "wins" if claimed.completing_wins else "loses"
    return _rules({**asdict(claimed.grid), "completing": completing, "shapes": shapes})


def parse(text: str) -> Rules:
    """Read a rules file. Keys may be in any case, and notes such as `name` are ignored."""
    # A key cannot span lines, and the memory that tomllib needs for one grows with the square of its parts.
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS:
            raise RulesError(f"line {number} has more than {MAX_DOTS} dots")
    try:
        return _rules(tomllib.loads(text))
    except RulesError:
        raise
    except (ValueError, RecursionError) as error:  # Also a value too long, or too deep, to write out.
        raise RulesError(f"it is not valid TOML: {error}") from None


def _rules(written: dict[str, object]) -> Rules:
    def given(name: str, *default: object) -> object:
        values = [value for key, value in written.items() if key.strip().lower() == name] or default
        if len(values) != 1:
            raise RulesError(f"`{name}` is {'given twice' if values else 'missing'}")
        return values[0]

    for key in written:  # One that was dropped in silence would give another game.
        if (name := key.strip().lower()) not in (*KEYS, *NOTES) or isinstance(written[key], dict):
            hint = "".join(f" Did you mean `{close}`?" for close in difflib.get_close_matches(name[:40], KEYS, n=1))
            raise RulesError(f"{key[:40]!r} is not a key of a rules file.{hint} They are {', '.join(KEYS)} and name")
    rows, columns = (_number(given(name), f"`{name}`", 1, MAX_EDGE) for name in ("rows", "columns"))
    completing = str(given("completing")).strip().lower()
    if completing not in ("wins", "loses"):
        raise RulesError(f'`completing` must be "wins" or "loses", not {given("completing")!r}')
    falls = str(given("falls", False)).strip().lower()
    if falls not in ("true", "false"):
        raise RulesError(f"`falls` must be true or false, not {given('falls')!r}")
    return Rules(rows, columns, _shapes(given("shapes"), rows * columns), completing == "wins", falls=falls == "true")


def _shapes(written: object, size: int) -> tuple[Squares, ...]:
    if not isinstance(written, list) or not 1 <= len(written) <= MAX_SHAPES:
        raise RulesError(f"`shapes` must be a list of 1 to {MAX_SHAPES} shapes, such as [[0, 1, 2], [0, 4, 8]]")
    shapes = set()
    for number, shape in enumerate(written, 1):
        if not isinstance(shape, list) or not shape:
            raise RulesError(f"shape {number} must be a list of squares, such as [0, 1, 2], not {shape!r}")
        squares = [_number(square, f"each square of shape {number}", 0, size - 1) for square in shape]
        if len(set(squares)) < len(squares):
            raise RulesError(f"shape {number} names a square twice: {squares}")
        shapes.add(set_of(squares))
    return tuple(sorted(shapes))


def _number(written: object, what: str, least: int, most: int) -> int:
    text = str(written).strip()
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise RulesError(f"{what} must be a whole number from {least} to {most}, not {written!r}")
    return int(text)


def play(rules: Rules, x: Player, o: Player, rng: Random | None = None) -> Game:
    rules.admit(x, o)
    position, moves, outcome, rng = EMPTY, [], None, rng or Random()
    while outcome is None:
        square = x(position, rng)
        moves.append(square)
        position = after(position, square)
        outcome = rules.outcome(position)
        x, o = o, x
    return Game(tuple(moves), outcome)
