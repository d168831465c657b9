import pytest

from tests.cores import Clock, running_core


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "noughty.db"


@pytest.fixture
async def core(path, clock):
    async with running_core(path, clock) as running:
        yield running
