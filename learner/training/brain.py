"""A brain: what one method has learned of one game, with its age and its milestones."""

import inspect
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, StrEnum, auto
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from learner import exam, registry
from learner.exam.candidate import Candidate
from learner.exam.skills import Skill, Tester, puzzles
from learner.games.board import MAX_SQUARES, SIDES, Game, Grid, Player, Position, trace
from learner.games.opponents import random_player
from learner.games.rules import Rules, checked_key, from_key, play
from learner.guard import Guard, MethodError, teach
from learner.methods.base import Arrays, Change, ChangeKind, Learner
from learner.methods.discovery import Discovery
from learner.methods.inspection import FlawError
from learner.methods.settings import TuningError, Value, flat, tuned
from learner.registry import Method
from learner.training import archive, conversion
from learner.training.practice import practice_game

METHODS = tuple(registry.BUILT_IN)
DEFAULT_METHOD = METHODS[0]
SNAPSHOT_FORMAT = 4
SKILLS_TESTED_EVERY = 10
"""In practice games. After a match they are tested at once."""
TRIAL_GAMES = 30
AGES = (5, 10, 15, 20, 30, *(40 << doublings for doublings in range(20)))
"""At these, a shared brain keeps a younger self. It grows fastest at first, so the first lie closer."""
EXPORTED = "brain/"
"""Where an exported file has the arrays of its snapshot."""
FORGETS = (
    "the {method} method plays differently after `dump` and `load`, so a stored brain lacks what it has learned. "
    "Have `dump` return all that `learn` changes, and `load` put it back"
)


class SnapshotError(ValueError):
    """A snapshot that this release cannot read."""


class UnsuitedError(MethodError):
    """The method has not opted in to such a board."""


class Milestone(StrEnum):
    FIRST_SHAPE = "first shape"
    ALL_SHAPES = "all shapes"
    UNBEATABLE = "unbeatable"
    OWN_PROOF = "own proof"
    FLAWLESS = "flawless"


class Role(Enum):
    SHARED = auto()
    PUPIL = auto()
    """It never practises, so every game with its teacher trains all of it."""
    RIVAL = auto()
    """Its rules are a secret. Skills and milestones would hint at them, so it has none but finding every shape."""


class Arrival(NamedTuple):
    """A younger self: the brain as it stood at a milestone, or at one of the `AGES`."""

    name: str
    """The milestone, or the age in digits."""
    game: int
    snapshot: bytes


def newborn(
    method: Method, rules: Rules, role: Role = Role.SHARED, tuning: Mapping[str, object] | None = None
) -> Learner:
    """The one place where rules meet a method. It gets the number of squares, and no more unless it declares so."""
    kind = registry.find(name := registry.name_of(method))
    takes = inspect.signature(kind).parameters
    given: dict[str, Any] = {"shapes": rules.shapes} if kind.told_the_shapes else {}
    if "grid" in takes:
        # The learning rule hides the rows and columns of a small board, unless it is a mystery's or its marks fall.
        given["grid"] = rules.grid if rules.falls or role is Role.RIVAL or not rules.small else Grid(1, rules.size)
    elif rules.falls or rules.size > MAX_SQUARES:
        boards = "where marks fall" if rules.falls else f"on more than {MAX_SQUARES} squares"
        raise UnsuitedError(name, f"cannot play {boards}, since its constructor takes no `grid`")
    changes = {**dict(kind.as_a_pupil if role is Role.PUPIL else ()), **(tuning or {})}
    if changes or (kind.default_tuning and "tuning" in takes):
        given["tuning"] = tuned(kind.default_tuning, changes)
    make = partial(kind, rules.size, **given)
    return make() if name in METHODS else cast(Learner, Guard(name, make, rules.grid))


def milestones_for(method: str, rules: Rules) -> list[Milestone]:
    """The milestones that a method can reach on these rules."""
    kind = registry.traits(method)
    # One that makes some of its moves at random can always be beaten.
    judged = rules.solvable and not kind.match_exploration
    # Where one side can force a win, even a flawless player loses on the other.
    can_hold = judged and exam.forced_winner(rules) is None
    possible = {
        Milestone.FIRST_SHAPE: kind.finds_shapes,
        Milestone.ALL_SHAPES: kind.finds_shapes,
        Milestone.UNBEATABLE: can_hold,
        Milestone.OWN_PROOF: can_hold and kind.proves,
        Milestone.FLAWLESS: judged,
    }
    return [milestone for milestone in Milestone if possible[milestone]]


class Brain:
    def __init__(
        self,
        rules: Rules,
        method: Method = DEFAULT_METHOD,
        role: Role = Role.SHARED,
        tuning: Mapping[str, object] | None = None,
    ) -> None:
        """`method` is a name or a subclass of `Learner`. `tuning` changes some of its settings, by name."""
        self.rules, self.role, self.method = rules, role, registry.name_of(method)
        self._kind = registry.held(self.method)
        self.learner = newborn(self._kind, rules, role)
        self.tuning: dict[str, Value] = {}
        """The settings that differ from the method's own."""
        self.people_games = 0
        self.practice_games = 0
        self.milestones: dict[Milestone, int] = {}
        self.arrivals: list[Arrival] = []
        """Those since the owner last took them."""
        self.skills: dict[Skill, int] = {}
        """The game after which it first passed each; 0 if that is no news.

        That goes for one that it had before skills were tested, and for one that it passed only after it was flawless,
        on puzzles that its own play never reaches.
        """
        self._tester = Tester(rules)
        self._possible = [Milestone.ALL_SHAPES] if role is Role.RIVAL else milestones_for(self.method, rules)
        self._true_shapes = exam.findable_shapes(rules)
        self._refutations: dict[exam.Standard, exam.Line | None] = {}
        if tuning:
            self.tune(tuning)

    def __repr__(self) -> str:
        return f"<Brain: {self.method} at {self.rules.name}, after {self.games:,} games>"

    def __call__(self, position: Position, rng: Random) -> int:
        """Its move in a match. So a brain is a `Player`."""
        return self.learner.decide(position, rng)[0]

    @property
    def games(self) -> int:
        return self.people_games + self.practice_games

    @property
    def lacks_a_shape(self) -> bool:
        """Whether some shape is in none of its beliefs, not even with spare squares around it."""
        believed = [belief.shape for belief in self.learner.beliefs()]
        return any(all(shape & ~belief for belief in believed) for shape in self._true_shapes)

    def candidate(self) -> Candidate:
        """The brain as it now stands, ready to be examined."""
        return Candidate(self.learner.survey, self.learner.match_exploration)

    def tune(self, changes: Mapping[str, object]) -> None:
        """Change some settings from now on. It keeps what it has learned."""
        own = registry.find(registry.name_of(self._kind)).default_tuning
        defaults, settings = flat(own), flat(tuned(own, {**self.tuning, **changes}))
        tuning = {name: value for name, value in settings.items() if value != defaults[name]}
        learner = newborn(self._kind, self.rules, self.role, tuning)
        if self.games:
            try:
                learner.load(self.learner.dump())
            except (ValueError, MethodError):
                raise TuningError(f"what it has learned does not fit {', '.join(changes)}; use a newborn") from None
        self.learner, self.tuning = learner, tuning

    def learn(self, game: Game) -> list[Change]:
        changes = teach(self.method, self.learner, game)
        if game.match is None:
            self.practice_games += 1
            test = self.practice_games % SKILLS_TESTED_EVERY == 0
        else:
            self.people_games += 1
            test = any(change.kind is ChangeKind.VALUES_MOVED for change in changes)
        # Where marks fall the puzzles are dear, and none of the skills comes before the shapes do.
        too_soon = test and self.rules.falls and self.learner.finds_shapes and self.lacks_a_shape
        test = test and not too_soon and self.role is not Role.RIVAL
        if test and (lacking := [skill for skill in puzzles(self.rules) if skill not in self.skills]):
            age = 0 if Milestone.FLAWLESS in self.milestones else self.games
            self.skills |= dict.fromkeys(self._tester.learned(self.candidate(), lacking), age)
        self._note_milestones()
        if self.games in AGES:
            self._keep_a_self(str(self.games))
        return changes

    def practise(self, rng: Random, opponent: Player | None = None, explore: float | None = None) -> Game:
        """Play one practice game and learn from it. Sides alternate from game to game."""
        game = practice_game(self.rules, self.learner, rng, opponent, SIDES[self.practice_games % 2], explore)
        self.learn(game)
        return game

    def meets(self, standard: exam.Standard) -> bool:
        """The exam's verdict now. Cheap enough to ask after every game for as long as the answer is no."""
        if not self.rules.solvable:
            return False
        line, policy = self._refutations.get(standard), exam.as_met(self.rules, self.candidate())
        if line is None or not exam.still_refutes(policy, line):
            line = self._refutations[standard] = exam.refutation(self.rules, policy, standard)
        return line is None

    def take_arrivals(self) -> list[Arrival]:
        arrivals, self.arrivals = self.arrivals, []
        return arrivals

    def _note_milestones(self) -> None:
        for milestone in self._possible:
            if milestone not in self.milestones and self._has_reached(milestone):
                self.milestones[milestone] = self.games
                self._keep_a_self(milestone)

    def _keep_a_self(self, name: str) -> None:
        if self.role is Role.SHARED:
            self.arrivals.append(Arrival(name, self.games, archive.pack(self.arrays(for_play=True))))

    def _has_reached(self, milestone: Milestone) -> bool:
        match milestone:
            case Milestone.FIRST_SHAPE:
                return any(belief.shape in self._true_shapes for belief in self.learner.beliefs())
            case Milestone.ALL_SHAPES:
                return {belief.shape for belief in self.learner.beliefs()} == self._true_shapes
            case Milestone.UNBEATABLE:
                return self.meets("unbeatable")
            case Milestone.OWN_PROOF:
                return self.learner.claims_unbeatable()
            case Milestone.FLAWLESS:
                ready = Milestone.UNBEATABLE in self.milestones or Milestone.UNBEATABLE not in self._possible
                return ready and self.meets("flawless")

    def snapshot(self) -> bytes:
        """A zip of plain arrays. Its checksums show up any damage."""
        return archive.pack(self.arrays())

    def as_stored(self) -> "Brain | None":
        """What its snapshot would bring back, if that plays differently. A plug-in may dump too little."""
        if self.method in METHODS:
            return None
        copy, rng, anyone = (
            Brain.restore(self.rules, self._kind, self.snapshot(), self.role),
            Random(0),
            random_player(self.rules),
        )
        positions = [p for _ in range(TRIAL_GAMES) for p in trace(play(self.rules, anyone, anyone, rng).moves)[:-1]]
        then, now = (list(map(set, brain.learner.survey(positions))) for brain in (copy, self))
        return None if then == now else copy

    def arrays(self, for_play: bool = False) -> Arrays:
        about = {
            "format": SNAPSHOT_FORMAT,
            "rules": self.rules.key,
            "method": self.method,
            "people_games": self.people_games,
            "practice_games": self.practice_games,
            "milestones": self.milestones,
            "skills": self.skills,
        } | ({"tuning": self.tuning} if self.tuning else {})
        return {
            "about": np.array(json.dumps(about)),
            **(self.learner.dump_for_play if for_play else self.learner.dump)(),
        }

    @classmethod
    def restore(cls, rules: Rules, method: Method, snapshot: bytes | None, role: Role = Role.SHARED) -> "Brain":
        """The brain in a snapshot or an exported file, or a newborn if there is none."""
        brain = cls(rules, method, role)
        if snapshot is not None and (old := brain.read(snapshot)) is not None:
            brain.convert(old, (), {})
        return brain

    @classmethod
    def load(cls, file: str | Path, method: Method | None = None) -> "Brain":
        """From a snapshot's file or an exported one, which name their rules and method. A class must be given."""
        data = Path(file).read_bytes()
        rules, name = subject_of(data)
        if not method and not registry.has(name):
            raise MethodError(
                name, "is not installed. If you trust its code, pass its class: `Brain.load(file, Class)`"
            )
        return cls.restore(rules, method or name, data)

    def read(self, snapshot: bytes, from_a_stranger: bool = False) -> Arrays | None:
        """Have a newborn take in a snapshot. If that holds an earlier network, it returns the arrays to `convert`."""
        if isinstance(snapshot, str | Path):
            raise SnapshotError("a snapshot is bytes; for a file, use `Brain.load(file)`")
        with _as_damage():
            with np.load(io.BytesIO(snapshot), allow_pickle=False) as file:
                stored = of_the_brain(file)
            about = json.loads(str(stored.pop("about")))
            if about["format"] > SNAPSHOT_FORMAT:
                raise SnapshotError("it was written by a newer release")
            if about["format"] > 1 and about["rules"] != self.rules.key:
                raise SnapshotError(f"it is of other rules ({from_key(about['rules']).name})")
            if about["format"] > 1 and about["method"] != self.method:
                raise SnapshotError(f"it is of another method ({about['method']}), or damaged")
            discovers = issubclass(registry.find(registry.name_of(self._kind)), Discovery)
            if tuning := about.get("tuning"):
                self.tune(conversion.translated(tuning, self.rules) if discovers else tuning)
            is_old = discovers and about["format"] < conversion.FIRST_WITH_THIS_NETWORK
            arrays = conversion.carried_over(stored, self.learner.dump()) if is_old else stored
            if is_unmarked := discovers and about["format"] == conversion.FIRST_WITH_THIS_NETWORK:
                arrays = conversion.with_unmarked_replay(arrays)
            if from_a_stranger:
                self.learner.inspect(arrays)
            self.learner.load(arrays)
            if is_unmarked:
                conversion.mark_replay(cast(Discovery, self.learner))
            self.people_games, self.practice_games = about["people_games"], about["practice_games"]
            self.milestones = {Milestone(name): game for name, game in about["milestones"].items()}
            if about["format"] > 1:
                self.skills = {Skill(name): game for name, game in about["skills"].items()}
            elif not is_old:
                self._note_untested_skills()
        return stored if is_old else None

    def convert(self, old: Arrays, log: Sequence[Game], milestones: Mapping[Milestone, int]) -> None:
        """Finish what `read` began, which takes seconds. The `log` is what that release learned after the snapshot.

        Of its whole life's `milestones`, a younger self lacks those that came in the same game as its own.
        """
        with _as_damage():
            games = conversion.catch_up(cast(Discovery, self.learner), old, log)
            self.people_games += len(log)
            self.milestones |= {milestone: game for milestone, game in milestones.items() if game <= self.games}
            self.tune(conversion.settings_kept(cast(Discovery, self.learner), old))
            conversion.retrain(cast(Discovery, self.learner), self.rules, games, self.games, self.milestones)
            if "diary" not in old:
                self._note_untested_skills()

    def _note_untested_skills(self) -> None:
        """Format 1 has none."""
        self.skills = dict.fromkeys(self._tester.learned(self.candidate(), list(puzzles(self.rules))), 0)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (SnapshotError, MethodError):
        raise
    except (FlawError, TuningError) as error:
        raise SnapshotError(str(error)) from error
    except Exception as error:  # zip, zlib, numpy and JSON each fail in many ways of their own
        raise SnapshotError("it is damaged") from error


def subject_of(data: bytes) -> tuple[Rules, str]:
    """The rules and the method that a snapshot or an exported file names."""
    try:
        about = json.loads(str(of_the_brain(archive.unpack(data))["about"]))
        return checked_key(about["rules"]), str(about["method"])
    except archive.ArchiveError as error:
        raise SnapshotError(str(error)) from error
    except (ValueError, KeyError, TypeError) as error:
        raise SnapshotError("it is damaged") from error


def of_the_brain(arrays: Arrays) -> dict[str, Any]:
    """Of all the arrays in a snapshot or an exported file."""
    folder = "" if "about" in arrays else EXPORTED
    return {name.removeprefix(folder): arrays[name] for name in arrays if name.startswith(folder)}
