import os

import pytest

# Before numpy is imported. Its threads would only fight the other test processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


QUICK = {
    "learner": ("rules", "exam", "shapes", "table", "linear", "opponents", "front_door"),
    "storage": ("database", "json_formats"),
    "core": ("fairness", "time", "stateful", "upkeep", "released_names"),
    "chat": ("matches", "duels", "mysteries", "methods"),
    "words": ("catalogues",),
    "terminal": ("inputs", "backups"),
}
"""The files that `-m quick` runs: something of every layer."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem.removeprefix("test_") in QUICK.get(item.path.parent.name, ()):
            item.add_marker("quick")


def pytest_runtest_setup(item):
    if (mark := item.get_closest_marker("posix")) and os.name != "posix":
        pytest.skip(f"only POSIX has {mark.args[0]}")


@pytest.fixture(autouse=True)
def no_method_outlives_its_test(monkeypatch):
    monkeypatch.setattr("learner.registry._added", {})
