"""Other `ttt` commands on the database of a bot that is running."""

import json

import pytest

from bot.base.exits import Exit
from bot.base.refusals import Reason
from tests.faults import boards
from tests.faults.ledger import Ledger
from tests.faults.stage import refused, staged

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("line", ["bot", "train --games 5", "teach --as X 0 3 1 4 2"])
async def test_a_second_writer_is_refused(stage, line):
    board, identifies = await stage.challenge(), stage.discord.gateway.identifies
    code, output = await stage.ttt(*line.split())
    assert code == Exit.DATABASE_IN_USE
    [message] = output.splitlines()
    assert "in use by another" in message
    assert stage.discord.gateway.identifies == identifies
    await stage.play_out(board)


async def test_readers_see_the_latest_match_and_disturb_nothing(stage):
    await stage.play()
    identifies = stage.discord.gateway.identifies
    code, output = await stage.ttt("stats", "--json", "--server", stage.guild.id)
    assert (code, json.loads(output)["games"]) == (0, 1)
    code, output = await stage.ttt("doctor")
    assert code == 0
    assert "oauth2/authorize" in output
    assert stage.discord.gateway.identifies == identifies


@pytest.mark.parametrize("target", [".", "ttt.db", "x" * 300], ids=["a folder", "the database", "too long a name"])
async def test_a_backup_to_an_impossible_place_says_so(stage, target):
    code, output = await stage.ttt("backup", target)
    assert code in (Exit.BAD_INPUT, Exit.STORAGE)
    assert len(output.splitlines()) == 1


async def test_play_goes_on_from_a_restored_backup(tmp_path):
    async with staged(tmp_path) as stage:
        await stage.play()
        board = await stage.challenge(game="4x4")
        await stage.move(board)
        backed_up = stage.ledger.matches(stage.guild)
        assert (await stage.ttt("backup", "copy.db"))[0] == 0
        assert Ledger(tmp_path / "copy.db").matches(stage.guild) == backed_up
        await stage.move(board)
        lost = await stage.challenge()
        assert (await stage.ttt("restore", "copy.db"))[0] == Exit.DATABASE_IN_USE

        # A kill leaves a write-ahead log behind, which must not be applied to the restored file.
        await stage.bot.kill()
        assert (await stage.ttt("restore", "copy.db"))[0] == 0
        await stage.bot.restart()
        assert stage.ledger.matches(stage.guild) == backed_up
        assert len(Ledger(tmp_path / "ttt.db.replaced-1").matches(stage.guild)) == 3

        await refused(stage.move(board), Reason.STALE)
        assert len(boards.marks(board)) == 2
        await stage.play_out(board)
        new = await stage.challenge(lost.user)
        await stage.move(lost)
        assert "This board is gone" in lost.text
        assert stage.stored(await stage.play_out(new))["learned"] == 2


async def test_restore_leaves_a_folder_where_it_is(stage, tmp_path):
    (folder := tmp_path / "data").mkdir()
    code, output = await stage.ttt("restore", stage.bot.database, "--db", folder)
    assert (code, "is a folder" in output) == (Exit.BAD_INPUT, True)
    assert list(tmp_path.iterdir()) == [folder]
