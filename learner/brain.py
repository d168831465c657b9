"""A brain: what one method has learned of one game, with its age and its milestones."""

import io
import json
from enum import StrEnum
from random import Random
from typing import NamedTuple

import numpy as np

from learner import exam
from learner.board import SIDES, Game
from learner.methods.base import Change, Learner, Player
from learner.methods.discovery import Discovery
from learner.methods.linear import Linear
from learner.methods.table import Table
from learner.practice import practice_game
from learner.rules import Rules

METHODS = ("discovery", "table", "linear")
DEFAULT_METHOD = METHODS[0]
SNAPSHOT_FORMAT = 1


class SnapshotError(ValueError):
    """A snapshot that this release cannot read."""


class Milestone(StrEnum):
    FIRST_SHAPE = "first shape"
    ALL_SHAPES = "all shapes"
    UNBEATABLE = "unbeatable"
    OWN_PROOF = "own proof"
    FLAWLESS = "flawless"


class Arrival(NamedTuple):
    """A milestone that was just reached, with the brain as it then stood."""

    milestone: Milestone
    game: int
    snapshot: bytes


def newborn(method: str, rules: Rules) -> Learner:
    """The one place where rules meet a method. Only `linear` gets more than the number of squares."""
    if method == "linear":
        return Linear(rules.size, rules.shapes)
    return {"discovery": Discovery, "table": Table}[method](rules.size)


def discovers(method: str) -> bool:
    """Whether a method finds shapes, proves results and keeps habits."""
    return method == "discovery"


def milestones_for(method: str, rules: Rules) -> list[Milestone]:
    """The milestones that a method can reach on these rules."""
    own = (Milestone.FIRST_SHAPE, Milestone.ALL_SHAPES, Milestone.OWN_PROOF)
    exact = (Milestone.UNBEATABLE, Milestone.OWN_PROOF, Milestone.FLAWLESS)
    return [m for m in Milestone if (discovers(method) or m not in own) and (rules.solvable or m not in exact)]


class Brain:
    def __init__(self, rules: Rules, method: str) -> None:
        self.rules = rules
        self.learner = newborn(method, rules)
        self.people_games = 0
        self.practice_games = 0
        self.milestones: dict[Milestone, int] = {}
        self.arrivals: list[Arrival] = []
        """Milestones reached since the owner last took them."""
        self._possible = milestones_for(method, rules)
        self._true_shapes = exam.findable_shapes(rules)
        self._refutations: dict[exam.Standard, exam.Line | None] = {}

    @property
    def games(self) -> int:
        return self.people_games + self.practice_games

    def learn(self, game: Game) -> list[Change]:
        changes = self.learner.learn(game)
        if game.match is None:
            self.practice_games += 1
        else:
            self.people_games += 1
        if len(self.milestones) < len(self._possible):
            self._note_milestones()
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
        line = self._refutations.get(standard)
        if line is None or not exam.still_refutes(self.learner.options, line):
            line = self._refutations[standard] = exam.refutation(self.rules, self.learner.options, standard)
        return line is None

    def take_arrivals(self) -> list[Arrival]:
        arrivals, self.arrivals = self.arrivals, []
        return arrivals

    def _note_milestones(self) -> None:
        for milestone in self._possible:
            if milestone not in self.milestones and self._has_reached(milestone):
                self.milestones[milestone] = self.games
                self.arrivals.append(Arrival(milestone, self.games, self.snapshot()))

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
                return Milestone.UNBEATABLE in self.milestones and self.meets("flawless")

    def snapshot(self) -> bytes:
        """A zip of plain arrays. Its checksums show up any damage."""
        about = {
            "format": SNAPSHOT_FORMAT,
            "people_games": self.people_games,
            "practice_games": self.practice_games,
            "milestones": self.milestones,
        }
        file = io.BytesIO()
        np.savez_compressed(file, about=np.array(json.dumps(about)), allow_pickle=False, **self.learner.dump())
        return file.getvalue()

    @classmethod
    def restore(cls, rules: Rules, method: str, snapshot: bytes | None) -> "Brain":
        """The brain in a snapshot, or a newborn if there is none."""
        brain = cls(rules, method)
        if snapshot is None:
            return brain
        try:
            with np.load(io.BytesIO(snapshot), allow_pickle=False) as file:
                arrays = dict(file)
            about = json.loads(str(arrays.pop("about")))
            if about["format"] <= SNAPSHOT_FORMAT:
                brain.learner.load(arrays)
                brain.people_games, brain.practice_games = about["people_games"], about["practice_games"]
                brain.milestones = {Milestone(name): game for name, game in about["milestones"].items()}
                return brain
        except Exception as error:  # zip, zlib, numpy and JSON each fail in many ways of their own
            raise SnapshotError("it is damaged") from error
        raise SnapshotError("it was written by a newer release")
