"""Work that many tests start from is done once in a run, by whichever process needs it first."""

import hashlib
import os
import pickle
from functools import cache, wraps
from pathlib import Path

from filelock import FileLock

FOLDER = "NOUGHTY_TEST_RUN"
"""The variable that names the run's folder. Outside pytest there is none, and each process does its own."""


def once_in_a_run(work):
    @cache
    @wraps(work)
    def shared(*arguments):
        if FOLDER not in os.environ:
            return work(*arguments)
        file = Path(os.environ[FOLDER], hashlib.sha256(repr((work.__name__, arguments)).encode()).hexdigest())
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.write_bytes(pickle.dumps(work(*arguments)))
        return pickle.loads(file.read_bytes())

    return shared
