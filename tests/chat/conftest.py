import logging

import pytest

from tests.chat.simulator import Server


@pytest.fixture
async def server(tmp_path, caplog):
    async with Server(tmp_path / "noughty.db") as running:
        yield running
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
