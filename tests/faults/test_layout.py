"""A feature is a folder and one line."""

import os
import shutil

from bot.chat import actions
from tests.faults import boards
from tests.faults.stage import THRIFTY, staged
from tests.loopback.process import ROOT


async def test_the_bot_runs_without_the_pupil_and_still_forgets_those_that_were_raised(tmp_path):
    async with staged(tmp_path, PYTHONPATH=f"{tmp_path}{os.pathsep}{THRIFTY['PYTHONPATH']}") as stage:
        owner = stage.discord.add_user()
        card = await stage.slash("pupil", owner).reply()
        await stage.press(card, actions.PUPIL_LESSON, owner)
        assert stage.ledger.run("SELECT * FROM brains WHERE owner = ?", owner.id)

        copy = shutil.copytree(ROOT / "bot", tmp_path / "bot", ignore=shutil.ignore_patterns("pupil"))
        wiring = (copy / "app.py").read_text("utf-8")
        (copy / "app.py").write_text(wiring.replace('    "bot.features.pupil",\n', ""), "utf-8")
        await stage.bot.restart()

        home = await stage.slash("help", owner).reply()
        assert boards.buttons(home, actions.PUZZLE)
        assert not boards.buttons(home, actions.PUPIL)
        await stage.play(owner)
        question = await stage.slash("forget-me", owner).reply()
        await stage.press(question, actions.FORGET, owner)
        assert not stage.ledger.run("SELECT * FROM brains WHERE owner = ?", owner.id)
