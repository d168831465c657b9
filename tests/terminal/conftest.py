import asyncio
import io
import json
import os
import sys
from typing import NamedTuple

import pytest

from bot.base.servers import LOCAL
from bot.terminal.app import main
from tests import cores


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Terminal:
    """Runs the real `ttt` in this process, in an empty folder with a database of its own."""

    def __init__(self, monkeypatch, capfd, db):
        self._monkeypatch, self._capfd, self.db = monkeypatch, capfd, db

    def __call__(self, *arguments, typed="", code=0):
        words = [word for part in arguments for word in (part.split() if isinstance(part, str) else map(str, part))]
        self._monkeypatch.setattr(sys, "argv", ["ttt", *words])
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        result = Result(ended.value.code, *self._capfd.readouterr())
        assert result.code == code, result
        return result

    def grow_up(self):
        """As `train --games 3000` would."""

        async def practise():
            async with cores.running_core(self.db, cores.Clock()) as core:
                await cores.practise(core, LOCAL, 3000)

        asyncio.run(practise())

    def stats(self, *arguments):
        return json.loads(self("stats --json", *arguments).out)


@pytest.fixture
def ttt(monkeypatch, capfd, tmp_path):
    for name in list(os.environ):
        if name.upper().startswith(("TTT_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TTT_DB", str(tmp_path / "data" / "noughty.db"))
    return Terminal(monkeypatch, capfd, tmp_path / "data" / "noughty.db")
