import asyncio
import os
from tempfile import TemporaryDirectory
from weakref import WeakKeyDictionary

import pytest

from tests import once

# Before numpy is imported. Its threads would only fight the other test processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


QUICK = {
    "learner": ("rules", "exam", "shapes", "table", "linear", "opponents", "front_door", "envs"),
    "storage": ("database", "json_formats"),
    "core": ("fairness", "time", "stateful", "upkeep"),
    "chat": ("matches", "duels", "mysteries", "methods"),
    "tests": ("released_names",),
    "words": ("catalogues",),
    "terminal": ("inputs", "backups"),
}
"""The files that `-m quick` runs: something of every layer."""


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        folder = TemporaryDirectory()
        os.environ[once.FOLDER] = folder.name
        config.add_cleanup(folder.cleanup)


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


class RankedLock(asyncio.Lock):
    async def __aenter__(self):
        held = HELD.setdefault(asyncio.current_task(), [])
        if held and held[-1] >= self.rank:
            OUT_OF_ORDER.append(f"{self.rank.name} after {held[-1].name}")
        await self.acquire()
        held.append(self.rank)

    async def __aexit__(self, *error):
        HELD[asyncio.current_task()].remove(self.rank)
        self.release()


HELD, OUT_OF_ORDER = WeakKeyDictionary(), []


@pytest.fixture(autouse=True)
def locks_are_taken_in_their_written_order(monkeypatch):
    def ranked(locks, key):
        lock = locks._locks.setdefault(key, RankedLock())
        lock.rank = locks.rank
        return lock

    OUT_OF_ORDER.clear()
    monkeypatch.setattr("bot.core.limits.Locks.__getitem__", ranked)
    yield
    assert not OUT_OF_ORDER
