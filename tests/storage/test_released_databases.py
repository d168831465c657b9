"""What a release has stored opens whole in every later one. Unless it is converted, it plays the same moves."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.base.servers import DIRECT_MESSAGES
from bot.base.traits import traits_of
from bot.features.admin.logic import Admin
from bot.features.play.matches import Matches
from learner.methods.discovery import Discovery
from learner.training.brain import SNAPSHOT_FORMAT
from learner.training.conversion import FIRST_WITH_THIS_NETWORK
from learner.training.vetting import vetted
from storage import brains
from storage.database import is_sound
from storage.migrate import migrations
from tests import cores
from tests.fixtures.write import ADA, BOB, FOLDER, SERVER, describe
from tests.learner.training import play_match

FORMER_DEFAULTS = {"gamma": 0.99, "opponent_epsilon": 0.07}


def without_its_network(now, then):
    """A converted brain may choose other moves. Its curve gains today's point, if its snapshot was behind its log."""
    if now["which"][2] == "discovery":
        if now["curve"][-1:] != then["curve"][-1:]:
            assert now["curve"].pop()[0] == sum(now["games"])
        then["moves"], then["younger"] = None, {name: [age, None] for name, (age, _) in then["younger"].items()}


def without_places(rungs):
    """They are worked out, not stored, and every rating had one until schema 8."""
    return sorted([person, rating, provisional] for person, (rating, _, _, _, provisional, _) in rungs)


def test_the_current_formats_have_a_fixture():
    assert (FOLDER / f"schema-{len(migrations())}-snapshot-{SNAPSHOT_FORMAT}.db").exists()


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
async def test_it_opens_whole_and_life_goes_on(fixture, tmp_path, hasty_conversion, monkeypatch):
    expected, snapshot = json.loads(fixture.with_suffix(".json").read_text()), int(fixture.stem[-1])
    if snapshot == 3:  # Its moves were recorded when these were the defaults.
        monkeypatch.setattr(Discovery, "default_tuning", Discovery.default_tuning._replace(**FORMER_DEFAULTS))
    shutil.copyfile(fixture, tmp_path / "noughty.db")
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        assert await core.db.read(is_sound)
        converted = snapshot < FIRST_WITH_THIS_NETWORK
        seen = await describe(core, converted)
        if converted:
            for now, then in zip(seen["brains"], expected["brains"], strict=True):
                without_its_network(now, then)
            for story in seen["stories"]:  # It is converted in haste here, so its next checkup may find it weaker.
                story[0] = [event for event in story[0] if event[0] != "relapsed"]
        if fixture.stem < "schema-8":
            for ladder in *seen["ladders"], *expected.get("ladders", ()):
                ladder[0] = without_places(ladder[0])
        if expected.get("daily", [])[4:]:  # What had been suggested to whom went with the suggestions.
            del expected["daily"][3]
        assert {part: seen[part] for part in expected} == expected

        games = (await cores.progress(core, SERVER)).now.games
        match = await core[Matches].get(ADA, len(expected["matches"]))
        while match.live:
            match = await core[Matches].move(ADA, match.row.id, match.row.revision, cores.best_move(match.position))
        await cores.practise(core, SERVER, 10)
        assert (await cores.progress(core, SERVER)).now.games == games + 11
        assert (await cores.play(core, ADA._replace(server=DIRECT_MESSAGES))).notes.news.games in (2, 10)
        assert (await core[Admin].restore(SERVER, cores.CLASSIC))[0].generation == 1


async def test_an_upgrade_knows_what_each_person_last_played_and_keeps_a_level_open(tmp_path):
    shutil.copyfile(FOLDER / "schema-10-snapshot-4.db", path := tmp_path / "noughty.db")
    with closing(sqlite3.connect(path)) as old, old:
        [(number,)] = old.execute("UPDATE matches SET level = 'hard' WHERE level IS NOT NULL RETURNING id")
        old.execute("DELETE FROM matches WHERE id > ?", (number,))
    async with cores.running_core(path, cores.Clock()) as core:
        last = [await core.servers.last_game(SERVER, person.id) for person in (ADA, BOB)]
        assert [rules.name for rules in last] == ["misere", "classic"]
        match = await core[Matches].get(BOB, number)
        assert len((await core[Matches].move(BOB, number, match.revision, cores.best_move(match.position))).moves) == 3


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
async def test_the_brains_of_every_release_pass(fixture, tmp_path, hasty_conversion):
    shutil.copyfile(fixture, tmp_path / "noughty.db")
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        for ref in await core.db.read(brains.kept):
            if traits_of(ref).public:
                brain = (await core.brains.stored(ref)).open()
                play_match(brain, "random", Random(0))
                copy = vetted(brain.arrays(), brain.rules, brain.method, examined=False)
                assert copy.learner.think(0) == brain.learner.think(0)
                assert all(match < 0 for match in copy.learner.remembered())
                copy.learner.forget({brain.people_games})
                assert copy.learner.think(0) == brain.learner.think(0)
