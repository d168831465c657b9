import logging

import pytest

from tests.chat.every_language import watch_screens
from tests.chat.simulator import Server


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    problems_in_other_languages = watch_screens(monkeypatch)
    async with Server(tmp_path / "noughty.db") as running:
        yield running
    assert not problems_in_other_languages
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
