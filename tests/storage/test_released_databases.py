"""What a release has stored opens whole, and plays the same moves, in every later one."""

import json
import shutil

import pytest

from bot.core.servers import DIRECT_MESSAGES
from learner.brain import SNAPSHOT_FORMAT
from storage.database import is_sound
from storage.migrate import migrations
from tests import cores
from tests.fixtures.write import ADA, FOLDER, SERVER, describe


def test_the_current_formats_have_a_fixture():
    assert (FOLDER / f"schema-{len(migrations())}-snapshot-{SNAPSHOT_FORMAT}.db").exists()


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
async def test_it_opens_whole_and_life_goes_on(fixture, tmp_path):
    expected = json.loads(fixture.with_suffix(".json").read_text())
    shutil.copyfile(fixture, tmp_path / "noughty.db")
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        assert await core.db.read(is_sound)
        assert await describe(core) == expected

        games = (await cores.progress(core, SERVER)).now.games
        match = await core.matches.get(ADA, len(expected["matches"]))
        while match.live:
            match = await core.matches.move(ADA, match.row.id, match.row.revision, cores.best_move(match.position))
        await cores.practise(core, SERVER, 10)
        assert (await cores.progress(core, SERVER)).now.games == games + 11
        assert (await cores.play(core, ADA._replace(server=DIRECT_MESSAGES))).notes.news.games == 10
        assert (await core.admin.restore(SERVER, cores.CLASSIC))[0].generation == 1
