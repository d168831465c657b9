import gc
import os
import sys
from tempfile import TemporaryDirectory

import pytest

# Before numpy is imported. Its threads would only fight the other test processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
pytest.register_assert_rewrite("tests.faults.boards", "tests.faults.ledger", "tests.faults.stage")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        folder = TemporaryDirectory()
        os.environ["NOUGHTY_TEST_RUN"] = folder.name
        config.add_cleanup(folder.cleanup)


def pytest_collection_finish():
    """As the bot does. Otherwise each chart's collection would walk all that the tests have imported."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if (mark := item.get_closest_marker("posix")) and os.name != "posix":
        pytest.skip(f"only POSIX has {mark.args[0]}")


@pytest.fixture(autouse=True)
def no_method_outlives_its_test(monkeypatch):
    monkeypatch.setattr("learner.registry._added", {})
    monkeypatch.setattr("learner.registry._folders", [])
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture(autouse=True)
def thrifty(request, monkeypatch):
    """The marks `real_network`, `every_checkup` and `trials` each switch one saving off, and `slow` all of them."""
    from tests import thrift

    marks, folder = {mark.name for mark in request.node.iter_markers()}, request.path.parent.name
    if "slow" not in marks and "real_network" not in marks and folder not in ("storage", "learner"):
        thrift.tiny_network(monkeypatch.setattr)
    if "slow" not in marks and "every_checkup" not in marks:
        thrift.few_checkups(monkeypatch.setattr)
    if "slow" not in marks and "trials" not in marks:
        thrift.no_trials(monkeypatch.setattr)
    if "slow" not in marks and folder != "learner":
        thrift.shared_exams(monkeypatch.setattr)


@pytest.fixture
def hasty_conversion(monkeypatch):
    """For tests of all but how well a converted brain plays."""
    from learner.training import conversion

    for effort in "BEATABLE", "SOUND":
        monkeypatch.setattr(conversion, effort, conversion.Effort(2, 1, 1))
    monkeypatch.setattr(conversion, "MOST_STUDIES", 2)
    monkeypatch.setattr("learner.methods.discovery.agent.HARD", 1)


@pytest.fixture
def tiny_network(monkeypatch):
    from tests import thrift

    thrift.tiny_network(monkeypatch.setattr)
