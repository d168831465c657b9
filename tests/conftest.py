import os

import pytest

# Before numpy is imported. Its threads would only fight the other test processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_runtest_setup(item):
    if (mark := item.get_closest_marker("posix")) and os.name != "posix":
        pytest.skip(f"only POSIX has {mark.args[0]}")


@pytest.fixture(autouse=True)
def no_method_outlives_its_test(monkeypatch):
    monkeypatch.setattr("learner.registry._added", {})
