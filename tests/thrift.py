"""What spares the tests most of their work, where they are about anything but how well a brain learns."""

import hashlib
import os
import pickle
from functools import partial
from pathlib import Path

from bot.school import sparring
from learner import exam
from learner.methods.discovery import Discovery, gnn, settings
from learner.methods.discovery.qlearning import QLearner
from learner.training.brain import METHODS, Brain
from storage import selves

FOLDER = "NOUGHTY_TEST_RUN"
"""The variable that names the run's folder, which all its processes share."""
TINY = {"layers": 1, "hidden_size": 20, "top_k": 0, "batch_size": 16}
REAL, SMALL = settings.SETTINGS, settings.SMALL


def tiny_network(put):
    """For newborns. A brain that was stored with the real network keeps it."""
    load = QLearner.load

    def load_either(instinct, arrays):
        for real in REAL, REAL._replace(**SMALL):
            if (blank := gnn.blank(real.layers, real.hidden_size)).shape == arrays["network"].shape:
                instinct.settings = instinct.settings._replace(**{name: getattr(real, name) for name in TINY})
                instinct.target = blank
        load(instinct, arrays)

    put(settings, "SMALL", {})
    put(Discovery, "default_tuning", REAL._replace(**TINY))
    put(QLearner, "load", load_either)


def few_checkups(put):
    """Only at birth, at a milestone and after a match or a run."""
    put(sparring, "is_due", lambda games: False)


def no_trials(put):
    """So its rungs are the newborn and itself."""
    put(selves, "with_untried", lambda db: [])
    put(selves, "untried", lambda db, brain: [])


def shared_exams(put):
    """Many tests come to the very same brain. The first to do so has it examined."""
    candidate, examine, sittings = Brain.candidate, exam.examine, exam.sittings

    def signed(brain):
        (player := candidate(brain)).brain = brain
        return player

    def once(part, work, player):
        if not (brain := vars(player).get("brain")) or brain.method not in METHODS:
            return work(player)
        arrays = [(name, array.shape, array.tobytes()) for name, array in brain.learner.dump().items()]
        subject = repr((part, brain.rules.key, brain.method, brain.learner.tuning)).encode() + pickle.dumps(arrays)
        file = Path(os.environ[FOLDER], hashlib.sha256(subject).hexdigest())
        if not file.exists():
            (unfinished := file.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(work(player)))
            unfinished.replace(file)
        return pickle.loads(file.read_bytes())

    put(Brain, "candidate", signed)
    put(exam, "examine", lambda rules, player, sat=(): once("all", partial(examine, rules, sat=sat), player))
    put(exam, "sittings", lambda rules: [partial(once, *numbered) for numbered in enumerate(sittings(rules))])
