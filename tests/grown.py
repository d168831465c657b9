"""Brains that many tests start from. Each is kept in fixtures/grown/, and raised from seed 0 only if it is missing.

They are no stored format. After a change to how a method learns, delete them, run the tests, and commit the new ones.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from filelock import FileLock

from bot.school import sparring
from bot.school.checkups import CHECKUP, check_up
from bot.school.saving import Checkpoint
from bot.school.sparring import PracticeJob, Sparring
from learner.methods.discovery import Discovery, settings
from learner.training import archive, curve
from learner.training.brain import Arrival, Brain
from storage.brains import Snapshot
from tests import thrift

FOLDER = Path(__file__).parent / "fixtures" / "grown"


def checkpoint(rules, method, games):
    """With its younger selves and its curve."""
    name = rules.name if rules.name != "custom" else hashlib.sha256(rules.key.encode()).hexdigest()[:8]
    tiny = "-tiny" * (method == "discovery" and not rules.small and Discovery.default_tuning != thrift.REAL)
    file = FOLDER / f"{name}-{method}-{games}{tiny}.npz"
    if not file.exists():
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.with_suffix(".partial").write_bytes(_raised(rules, method, games))
                file.with_suffix(".partial").replace(file)
    return _read(file)


def brain(rules, games):
    return Brain.restore(rules, "discovery", checkpoint(rules, "discovery", games).snapshot.data)


def raised(newborn, games):
    """As the school would leave it."""
    practice, checkups = Sparring(newborn, PracticeJob(games, rng=Random(0))), [check_up(newborn)]
    while practice.go_on(lambda: False) and not practice.job.finished:
        checkups.append(check_up(newborn, checkups[-1]))
    return Checkpoint.of(newborn, [*checkups, check_up(newborn)])


def _raised(rules, method, games):
    """Whichever test asks first, it has its whole curve and, on a small board, the real network."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparring, "is_due", curve.is_due)
        if rules.small:
            patch.setattr(settings, "SMALL", thrift.SMALL)
            patch.setattr(Discovery, "default_tuning", thrift.REAL)
        snapshot, arrivals, _, _, checkups = raised(Brain(rules, method), games)
    about = [[arrival[:2] for arrival in arrivals], [CHECKUP.dump_json(checkup).decode() for checkup in checkups]]
    blobs = {"brain": snapshot.data, **{arrival.name: arrival.snapshot for arrival in arrivals}}
    blobs["about"] = json.dumps(about).encode()
    return archive.pack({name: np.frombuffer(blob, np.uint8) for name, blob in blobs.items()})


@cache
def _read(file):
    blobs = {name: array.tobytes() for name, array in archive.unpack(file.read_bytes()).items()}
    arrivals, checkups = json.loads(blobs["about"])
    return Checkpoint(
        Snapshot(blobs["brain"], 0),
        [Arrival(name, game, blobs[name]) for name, game in arrivals],
        CHECKUP.validate_json(checkups[-1]).milestones,
        CHECKUP.validate_json(checkups[-1]).skills,
        list(map(CHECKUP.validate_json, checkups)),
    )
