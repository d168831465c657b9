"""What a release has stored opens whole, and plays the same moves, in every later one."""

import json
import shutil

import pytest

from bot.core.servers import DIRECT_MESSAGES
from learner.games.rules import built_in
from learner.training.brain import SNAPSHOT_FORMAT
from storage import suggestions
from storage.database import is_sound
from storage.migrate import migrations
from storage.sessions import Writer
from tests import cores
from tests.fixtures.write import ADA, BOB, FOLDER, SERVER, describe


def test_the_current_formats_have_a_fixture():
    assert (FOLDER / f"schema-{len(migrations())}-snapshot-{SNAPSHOT_FORMAT}.db").exists()


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
async def test_it_opens_whole_and_life_goes_on(fixture, tmp_path):
    expected = json.loads(fixture.with_suffix(".json").read_text())
    shutil.copyfile(fixture, tmp_path / "noughty.db")
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        assert await core.db.read(is_sound)
        seen = await describe(core)
        assert {part: seen[part] for part in expected} == expected

        games = (await cores.progress(core, SERVER)).now.games
        match = await core.matches.get(ADA, len(expected["matches"]))
        while match.live:
            match = await core.matches.move(ADA, match.row.id, match.row.revision, cores.best_move(match.position))
        await cores.practise(core, SERVER, 10)
        assert (await cores.progress(core, SERVER)).now.games == games + 11
        assert (await cores.play(core, ADA._replace(server=DIRECT_MESSAGES))).notes.news.games in (2, 10)
        assert (await core.admin.restore(SERVER, cores.CLASSIC))[0].generation == 1


async def test_matches_logged_before_and_after_an_upgrade_replay_to_the_same_brain(tmp_path):
    """Misère is left with a log of one match and no snapshot, as release 1.0 left a brain that never practised."""
    path, misere = tmp_path / "noughty.db", built_in("misere")
    shutil.copyfile(FOLDER / "schema-1-snapshot-1.db", path)
    async with cores.running_core(path, cores.Clock()) as core:
        ref = (await cores.teach(core, ADA, (0, 3, 1, 4, 2), rules=misere)).row.brain
        await core.db.write(Writer.run, "DELETE FROM snapshots WHERE brain = ?", ref.id)
    async with cores.running_core(path, cores.Clock()) as core:
        assert (await core.brains.get(ref)).learner.stand_in
        await cores.teach(core, ADA, (4, 3, 1, 5, 7), rules=misere)
        snapshot = (await core.brains.get(ref)).snapshot()
    async with cores.running_core(path, cores.Clock()) as core:
        assert (await core.brains.get(ref)).snapshot() == snapshot


async def test_an_upgrade_knows_what_each_person_has_tried(tmp_path):
    shutil.copyfile(FOLDER / "schema-5-snapshot-3.db", tmp_path / "noughty.db")
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        known = [(await core.db.read(suggestions.told, SERVER, person.id)).known for person in (ADA, BOB)]
    assert known == [{"ranked", "duel", "pupil", "mystery"}, {"ranked", "duel", "lesson", "mystery", "four", "easier"}]
