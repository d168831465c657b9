"""What spares the tests most of their work, where they are about anything but how well a brain learns."""

import hashlib
import os
import pickle
from pathlib import Path

from bot.school import batches
from learner import exam
from learner.methods.discovery import Discovery, gnn, settings
from learner.methods.discovery.qlearning import QLearner
from learner.training.brain import METHODS, Brain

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
    """Only at birth, at a milestone and at the end of a batch."""
    put(batches, "is_due", lambda games: False)
    put(batches, "ALWAYS_CHECKED", 0)
    put(batches, "CHECKING_SECONDS", 0)


def shared_exams(put):
    """Many tests come to the very same brain. The first to do so has it examined."""
    candidate, examine = Brain.candidate, exam.examine

    def signed(brain):
        (player := candidate(brain)).brain = brain
        return player

    def once(rules, player):
        if not (brain := vars(player).get("brain")) or brain.method not in METHODS:
            return examine(rules, player)
        arrays = [(name, array.shape, array.tobytes()) for name, array in brain.learner.dump().items()]
        subject = repr((rules.key, brain.method, brain.learner.tuning)).encode() + pickle.dumps(arrays)
        file = Path(os.environ[FOLDER], hashlib.sha256(subject).hexdigest())
        if not file.exists():
            (partial := file.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(examine(rules, player)))
            partial.replace(file)
        return pickle.loads(file.read_bytes())

    put(Brain, "candidate", signed)
    put(exam, "examine", once)
