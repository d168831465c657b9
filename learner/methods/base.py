"""What every method offers, and the plain records through which it shows its mind."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeAlias

from numpy.typing import NDArray

from learner.games.board import Game, Player, Position, Side, Squares, after, mover, trace
from learner.methods.settings import Value

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


class Basis(StrEnum):
    """What decided a move."""

    MEMORY = "memory"
    INSTINCT = "instinct"
    HABIT = "habit"
    GUESS = "guess"
    CHANCE = "chance"
    """It moved at random on purpose."""


class Proof(StrEnum):
    """What played games have shown of a move."""

    WINS = "wins"
    SAFE = "safe"
    LOSES = "loses"


class Rating(NamedTuple):
    square: int
    value: float | None
    """From -1 (hopeless) to 1 (winning); None if it has no idea."""
    proof: Proof | None = None
    habit: bool = False


class Thought(NamedTuple):
    ratings: Sequence[Rating]
    options: Sequence[int]
    basis: Basis

    def ignored(self) -> "Thought":
        """The same ratings, when it moves at random in spite of them."""
        return Thought(self.ratings, tuple(rating.square for rating in self.ratings), Basis.CHANCE)


class ChangeKind(StrEnum):
    """The kinds of change, in order of interest, each with the fields that it fills."""

    HABIT_BROKEN = "habit broken"  # position, square
    HABIT_FORMED = "habit formed"  # position, square
    SHAPE_SUSPECTED = "shape suspected"  # shape
    SHAPE_CONFIRMED = "shape confirmed"  # shape, amount: in how many other places it is taken to count
    SHAPE_DROPPED = "shape dropped"  # shape
    VALUES_MOVED = "values moved"  # It is no news, but its skills are then tested again.
    # Stored notes may hold these two. No method reports them, and no card tells them.
    LOSING_MOVE = "losing move"
    NEW_POSITIONS = "new positions"


class Change(NamedTuple):
    """One thing that a match changed in a learner."""

    kind: ChangeKind
    shape: Squares = 0
    position: Position = 0
    square: int = 0
    amount: int = 0

    @property
    def is_to_a_habit(self) -> bool:
        return self.kind in (ChangeKind.HABIT_BROKEN, ChangeKind.HABIT_FORMED)


class Belief(NamedTuple):
    """A shape that the learner believes in."""

    shape: Squares
    confirmed: bool
    wins: bool
    """Whether completing it is thought to win, rather than lose."""


class Habit(NamedTuple):
    position: Position
    square: int
    strength: float
    """At 1 or more the habit takes over the move."""
    taught_in: tuple[int, ...]
    """The matches and lessons that rewarded it, oldest first."""
    cost: int
    """The matches that it lost by following the habit."""


class Update(NamedTuple):
    """What one game did to the value of one of its positions."""

    position: Position
    side: Side
    """Whose value it is."""
    before: float | None
    after: float | None
    target: float | None = None
    features: tuple[int, ...] = ()
    """What the weights are multiplied by, for a method that has them."""


class RunawayError(ArithmeticError):
    """Learning has diverged. Its message says what the method does wrong."""


class Learner(ABC):
    """Choosing changes nothing, and learning takes a finished game, so one learner serves many matches.

    To play where marks fall, or on more than 25 squares, its constructor takes `grid` too: a `Grid`, which it must ask
    for the legal moves.
    """

    name: ClassVar[str]
    summary: ClassVar[str] = ""
    """A few words for a menu, which follow its name: "keeps a score for every position"."""
    match_exploration: ClassVar[float] = 0.0
    practice_exploration: ClassVar[float] = 0.0
    """The shares of its moves that are made at random."""

    # What it can do. Screens and milestones go by these, and never by its name.

    told_the_shapes: ClassVar[bool] = False
    """Whether its constructor takes `shapes` too. That is outside the learning rule, so every board says so."""
    finds_shapes: ClassVar[bool] = False
    """Whether it has `beliefs`."""
    proves: ClassVar[bool] = False
    """Whether it has `claims_unbeatable`."""
    keeps_habits: ClassVar[bool] = False
    """Whether it has `habits`, `former_habits`, `habit` and `games_to_turn`."""
    can_forget: ClassVar[bool] = False
    """Whether it has `remembered` and `forget`."""

    default_tuning: ClassVar[tuple[Any, ...]] = ()
    """A NamedTuple of its settings. Its constructor is then passed one as `tuning`."""
    as_a_pupil: ClassVar[tuple[tuple[str, Value], ...]] = ()
    """The settings that differ for a brain that never practises."""

    def __init__(self, size: int) -> None:
        self.size = size

    @abstractmethod
    def think(self, position: Position) -> Thought:
        """Rate every legal move of an unfinished position."""

    @abstractmethod
    def learn(self, game: Game) -> list[Change]:
        """Learn from a finished game, with no randomness. For a match, report the changes, best first."""

    @abstractmethod
    def dump(self) -> Arrays:
        """All that it has learned. A newborn that loads this behaves the same from then on."""

    @abstractmethod
    def load(self, arrays: Arrays) -> None: ...

    def dump_for_play(self) -> Arrays:
        """`dump`, for a younger self, which only plays. It may leave out whatever only learning needs."""
        return self.dump()

    def inspect(self, arrays: Arrays) -> None:  # noqa: B027
        """Raise a ValueError unless `dump` could have written these. They are from a file that is being imported."""

    def emigrate(self) -> None:  # noqa: B027
        """It is moving to another database, where any match numbers that it keeps would mean other people's."""

    def learn_openly(self, game: Game) -> list[Update]:
        """`learn` a practice game in which it played both sides, and show the working."""
        turns = list(zip(trace(game.moves), game.moves, strict=False))

        def values() -> list[float | None]:
            return [{r.square: r.value for r in self.think(position).ratings}.get(square) for position, square in turns]

        before = values()
        self.learn(game)
        return [
            Update(after(position, square), mover(position), old, new)
            for (position, square), old, new in zip(turns, before, values(), strict=True)
        ]

    def options(self, position: Position) -> Sequence[int]:
        """Every square that it might choose in a match, with random exploration off."""
        return self.think(position).options

    def survey(self, positions: Sequence[Position]) -> list[Sequence[int]]:
        """The options in each of many positions."""
        return [self.options(position) for position in positions]

    def choose(self, position: Position, rng: Random) -> int:
        return rng.choice(self.options(position))

    def decide(self, position: Position, rng: Random) -> tuple[int, Thought]:
        """Its move in a match, with the reasons."""
        thought = self.think(position)
        if rng.random() < self.match_exploration:
            thought = thought.ignored()
        return rng.choice(thought.options), thought

    def self_play(self) -> tuple[Player, Player]:
        """Who plays X and who plays O in its next game against itself."""
        return self.choose, self.choose

    # A method offers those of the following views that it has.

    def beliefs(self) -> Sequence[Belief]:
        """The shapes that it has worked out for itself."""
        return ()

    def weights(self) -> Mapping[str, float]:
        return {}

    def positions(self) -> int:
        """How many positions it remembers."""
        return 0

    def footprint(self) -> int:
        """Roughly how many bytes it takes up in memory."""
        return 10_000 + 250 * self.positions()

    def habits(self) -> Sequence[Habit]:
        """The habits that are strong enough to take over a move."""
        return ()

    def former_habits(self) -> Sequence[Habit]:
        """Those that once were."""
        return ()

    def habit(self, position: Position, square: int) -> Habit | None:
        """Its record of one move, however weak."""
        return None

    def games_to_turn(self, habit: Habit) -> int:
        """How many wins in a row would make a weak habit take over, or how many losses would end a strong one."""
        return 0

    def life(self) -> Sequence[Game]:
        """All its games from the first, if it still has them."""
        return ()

    def remembered(self) -> set[int]:
        """The matches and lessons that `forget` could still take back."""
        return set()

    def forget(self, matches: Collection[int]) -> None:  # noqa: B027
        """Take back what these matches and lessons taught it."""

    def keeps_traces(self) -> bool:
        """Whether its play may still owe something to the matches that it is told to `forget`."""
        return False

    def to_relive(self, matches: Collection[int]) -> Sequence[Game] | None:
        """If `forget` would start as a newborn and learn its other games again: those games."""
        return None

    def take_over(self, relived: Arrays, matches: Collection[int]) -> None:  # noqa: B027
        """`forget`, given the `dump` of a newborn that has learned the games `to_relive`."""

    def claims_unbeatable(self) -> bool:
        """Its own proof, which owes nothing to the exam."""
        return False

    def wants_practice(self) -> bool:
        """Whether anything is left to learn or to heal."""
        return True
