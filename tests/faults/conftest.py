import pytest
import pytest_asyncio

from tests import thrift
from tests.faults.stage import staged


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("bot")) as stage:
        yield stage


@pytest.fixture
def stage(_shared):
    """A new server on a bot that the module shares. Its tests need `pytest.mark.asyncio(loop_scope="module")`."""
    _shared.next_scene()
    yield _shared
    _shared.discord.lift_faults()
    print(_shared.log)
    _shared.check()


@pytest.fixture(scope="module", autouse=True)
def _reads_tiny_brains():
    """The ledger opens what the bots store, also between two tests."""
    with pytest.MonkeyPatch.context() as patch:
        thrift.tiny_network(patch.setattr)
        yield
