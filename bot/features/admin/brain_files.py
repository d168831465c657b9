"""The file that `ttt export` writes: one brain, its younger selves and its curve.

It is a zip of arrays, with a snapshot's under `brain/` and under each self's name. Its `label` is JSON, with the rules,
the method, the curve and a digest of the curve. A careful forger can still change the digest, ages and milestones.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from bot.school.checkups import MOST_KEPT, Checkup, check_up
from learner import registry
from learner.exam import strength
from learner.exam.judges import judge_for
from learner.games.rules import RulesError, checked_key
from learner.methods.base import Arrays
from learner.methods.inspection import HUGE
from learner.training import archive
from learner.training.archive import ArchiveError
from learner.training.brain import AGES, Brain, SnapshotError, of_the_brain, subject_of
from learner.training.curve import MOST_WEIGHTS
from learner.training.vetting import vetted

FORMAT = 2
MAX_LABEL_BYTES = 4_000_000


class BrainFileError(ValueError):
    """The message names the cause."""


class Parcel(NamedTuple):
    brain: Brain
    younger: Mapping[str, Brain]
    curve: list[Checkup]
    edited: bool = False
    """Whether the file's curve had been changed since it was written, and so was left out."""


class _Format(BaseModel):
    format: int


class _Label(_Format):
    rules: str
    method: Annotated[str, Field(pattern=f"^{registry.NAME.pattern}$")]
    curve: Annotated[list[Checkup], Field(max_length=2 * MOST_KEPT)]
    seal: str | None = None
    """A digest of the curve. It shows an edit, though not a careful forgery."""


def write(parcel: Parcel) -> bytes:
    """The brains in the parcel give up their match numbers."""
    label = _Label(format=FORMAT, rules=parcel.brain.rules.key, method=parcel.brain.method, curve=parcel.curve)
    label.seal = _seal(label.model_dump_json())
    arrays = {"label": np.array(label.model_dump_json().encode())}
    for folder, brain in ("brain", parcel.brain), *parcel.younger.items():
        brain.learner.emigrate()
        arrays |= {f"{folder}/{name}": array for name, array in brain.arrays().items()}
    return archive.pack(arrays)


def read(data: bytes) -> Parcel:
    """The method is named in the file, and must be here already. The exam judges it and its milestones afresh."""
    try:
        arrays = archive.unpack(data)
        if "about" in arrays:  # A snapshot, as a notebook would write it.
            return Parcel(brain := player(data, examined=True), {}, [check_up(brain)])
        label = _label(arrays)
        rules, folders = checked_key(label.rules), _folders(arrays)
        brain = vetted(folders.pop("brain", {}), rules, label.method)
        if not folders.keys() <= {*brain.milestones, *(str(age) for age in AGES if age <= brain.games)}:
            raise BrainFileError("it holds a younger self from a milestone or an age that the brain has not reached")
        younger = {
            name: vetted(folder, rules, label.method, name in brain.milestones, brain)
            for name, folder in folders.items()
        }
    except (ArchiveError, RulesError, SnapshotError) as error:
        raise BrainFileError(str(error)) from error
    if not all(_is_possible(checkup, brain) for checkup in label.curve):
        raise BrainFileError("its learning curve holds impossible figures")
    edited = label.seal not in (None, _seal(arrays["label"].tobytes()))
    claims = [] if edited else [replace(checkup, claimed=True) for checkup in label.curve]
    newborn = Brain(rules, label.method, tuning=brain.tuning)
    at_milestones = [then for name, then in younger.items() if name in brain.milestones]
    examined = [check_up(then) for then in (newborn, *at_milestones, brain) if then.games <= brain.games]
    curve = {checkup.games: checkup for checkup in (*claims, *examined)}
    return Parcel(brain, younger, [curve[games] for games in sorted(curve)], edited)


def player(data: bytes, examined: bool = False) -> Brain:
    """Only the brain of an exported file, or of a snapshot."""
    try:
        rules, method = subject_of(data)
        if not registry.NAME.fullmatch(method):
            raise BrainFileError("it is damaged")
        return vetted(of_the_brain(archive.unpack(data)), rules, method, examined)
    except SnapshotError as error:
        raise BrainFileError(str(error)) from error


def _seal(label: str | bytes) -> str:
    return hashlib.sha256(json.dumps(json.loads(label)["curve"], sort_keys=True).encode()).hexdigest()


def _label(arrays: Arrays) -> _Label:
    if "label" not in arrays or arrays["label"].nbytes > MAX_LABEL_BYTES:
        raise BrainFileError("it was not written by `ttt export FILE`")
    text = arrays["label"].tobytes()
    try:
        if _Format.model_validate_json(text).format > FORMAT:
            raise BrainFileError("it was written by a newer release")
        return _Label.model_validate_json(text)
    except ValidationError as error:
        raise BrainFileError("its label is damaged") from error


def _folders(arrays: Arrays) -> dict[str, Arrays]:
    paths = {path: path.partition("/") for path in arrays if path != "label"}
    return {
        folder: {name: arrays[path] for path, (within, _, name) in paths.items() if within == folder}
        for folder in {folder for folder, _, _ in paths.values()}
    }


def _is_possible(checkup: Checkup, brain: Brain) -> bool:
    report = checkup.report
    shares = [share for rates in (*report.against_random, *(report.against_casual or ())) for share in rates]
    ages = [checkup.people_games, checkup.practice_games, checkup.games, checkup.examined_at or 0]
    return (
        all(0 <= share <= 1.000001 for share in (*shares, report.exploitability or 0, *(report.skills or {}).values()))
        and all(0 <= age <= brain.games for age in (*ages, *checkup.milestones.values(), *checkup.skills.values()))
        and all(0 <= count < HUGE for count in (report.weak_spots or 0, checkup.shapes, checkup.positions))
        and (report.strength is not None) == strength.is_rated(brain.rules)
        and len(checkup.weights) <= MOST_WEIGHTS
        and abs(report.strength or 0) < 10_000
        and (report.weak_spots is not None) == judge_for(brain.rules).exact == (report.against_casual is None)
    )
