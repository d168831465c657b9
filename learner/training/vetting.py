"""Makes a brain of arrays that came from a stranger, or says what is wrong with them."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np

from learner import exam
from learner.exam.skills import Skill
from learner.games.board import EMPTY, SIDES
from learner.games.opponents import random_player
from learner.games.rules import Rules
from learner.guard import MethodError
from learner.methods.base import Arrays, RunawayError
from learner.methods.inspection import HUGE, FlawError
from learner.methods.settings import TuningError
from learner.training import archive
from learner.training.brain import SNAPSHOT_FORMAT, Brain, Milestone, SnapshotError
from learner.training.practice import practice_game

TRIAL_GAMES = 2


def vetted(arrays: Arrays, rules: Rules, method: str, examined: bool = True, elder: Brain | None = None) -> Brain:
    """Raises a SnapshotError. What it returns has been seen to play and to learn. A younger self has an `elder`."""
    brain = Brain(rules, method)
    try:
        _check_story(json.loads(str(arrays["about"])))
        if (old := brain.read(archive.pack(arrays), from_a_stranger=True)) is not None:
            brain.convert(old, (), elder.milestones if elder else {})
        with suppress(RunawayError):  # It is sound as it stands, whatever its settings will make of it.
            _try_out(deepcopy(brain), examined)
    except (FlawError, TuningError, SnapshotError, MethodError) as error:
        raise SnapshotError(str(error)) from error
    except Exception as error:
        raise SnapshotError("its brain is damaged") from error
    brain.learner.emigrate()
    return brain


def _check_story(about: Any) -> None:
    ages = [about["people_games"], about["practice_games"]]
    feats = [*about["milestones"].values(), *about["skills"].values()]
    sound = (
        about["format"] in range(2, SNAPSHOT_FORMAT + 1)
        and all(type(games) is int and 0 <= games < HUGE for games in ages + feats)
        and max(feats, default=0) <= sum(ages)
        and set(about["milestones"]) <= set(Milestone)
        and set(about["skills"]) <= set(Skill)
    )
    if not sound:
        raise FlawError("its age, its milestones and its skills don't fit together")


@np.errstate(over="raise", invalid="raise")
def _try_out(brain: Brain, examined: bool) -> None:
    """Arrays that are each sound may still contradict one another."""
    rules, learner, rng = brain.rules, brain.learner, Random(0)
    if examined:
        exam.examine(rules, brain)
    learner.think(EMPTY)
    for side in SIDES:
        for _ in range(TRIAL_GAMES):
            learner.learn(practice_game(rules, learner, rng))
        learner.learn(practice_game(rules, learner, rng, random_player(rules), side)._replace(match=HUGE + side))
    brain.snapshot()
