"""Brains of snapshot formats 1 and 2, beside what the release that last ran them said of each."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import numpy as np
import pytest

from bot.app import for_command
from bot.base.servers import Person
from bot.base.settings import Settings
from bot.features.reports.logic import Reports
from bot.school.workers import Runner
from learner import Brain, Side, SnapshotError, built_in
from learner.methods.discovery import Discovery
from learner.training import archive
from learner.training.brain import SNAPSHOT_FORMAT, of_the_brain
from learner.training.vetting import vetted
from storage import brains, conversions, rotation
from storage.sessions import Session
from tests import cores
from tests.cores import take_back
from tests.fixtures import figures
from tests.fixtures.write import BOB, FOLDER, SERVER
from tests.learner.training import CLASSIC, play_match, practise, teach

BEFORE = json.loads((FOLDER / "before-conversion.json").read_text())
DATABASES = ("schema-1-snapshot-1", "schema-2-snapshot-2", "schema-4-snapshot-2", "only a log")
FILES = [name for name in BEFORE if "," not in name]
ONLY_A_LOG = """
    DELETE FROM snapshots WHERE brain = 4; DELETE FROM younger_selves WHERE brain = 4;
    DELETE FROM checkups WHERE brain = 4; UPDATE brains SET absorbed = 0 WHERE id = 4
"""
"""As release 1.0 left a brain that had never practised."""


class Counter(Discovery):
    name, seen = "counter", 0

    def dump(self):
        return {**super().dump(), "seen": np.array(self.seen)}

    def load(self, arrays):
        super().load(arrays)
        self.seen = int(arrays["seen"])

    def inspect(self, arrays):
        Discovery(self.size).inspect({name: array for name, array in arrays.items() if name != "seen"})


def from_file(name):
    if name.startswith("1-"):  # That format does not name its rules.
        return Brain.restore(built_in("5x5"), "discovery", (FOLDER / "snapshots" / name).read_bytes())
    return Brain.load(next(FOLDER.rglob(name)), Counter if "subclass" in name else None)


def copy_of(name, folder):
    path = shutil.copyfile(FOLDER / f"{name if name.startswith('schema') else DATABASES[0]}.db", folder / "noughty.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript("" if name.startswith("schema") else ONLY_A_LOG)
    return path


async def from_database(name, folder):
    """Each brain and younger self, under its name in the figures."""
    async with cores.running_core(copy_of(name, folder), cores.Clock()) as core:
        refs, found = {f"brain {ref.id}": ref for ref in await core.db.read(brains.kept)}, {}
        for key in (key for key in BEFORE if key.startswith(f"{name},")):
            _, brain, *self = key.split(", ")
            found[key] = await core.brains.get(refs[brain], *self)
        return found


def is_whole(name, brain):
    now, before = json.loads(json.dumps(figures.kept(brain))), BEFORE[name]["kept"]
    if name.count(",") == 2:  # A younger self now has the other milestones of its game too.
        now["milestones"] = {feat: game for feat, game in now["milestones"].items() if feat in before["milestones"]}
    assert (name, now) == (name, before)
    assert json.loads(str(brain.arrays()["about"]))["format"] == SNAPSHOT_FORMAT


def is_no_weaker_and_no_older(name, brain):
    now, before = figures.strength(brain), BEFORE[name]["strength"]
    if not brain.rules.small:  # Each is a sample of 100 games.
        assert now["score against casual"] == pytest.approx(before["score against casual"], abs=0.15), name
        return
    assert now["expected loss"] <= before["expected loss"] + 0.03, name
    assert (now["unbeatable"], now["flawless"]) >= (before["unbeatable"], before["flawless"]), name
    assert not now["unbeatable"] or brain.milestones.keys() & {"unbeatable", "flawless"} or brain.games > 100, name


@pytest.mark.parametrize("name", FILES)
def test_a_file_keeps_all_but_its_network_and_goes_on_learning(name, hasty_conversion):
    is_whole(name, brain := from_file(name))
    assert vetted(brain.arrays(), brain.rules, brain.method, examined=False).games == brain.games
    again = Brain.restore(brain.rules, brain.method, brain.snapshot())
    assert practise(again, 2).snapshot() == practise(brain, 2).snapshot()


@pytest.mark.parametrize("name", DATABASES)
async def test_a_database_keeps_all_but_its_networks(name, tmp_path, hasty_conversion):
    for key, brain in (await from_database(name, tmp_path)).items():
        is_whole(key, brain)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_a_files_brain_is_as_strong(name):
    is_no_weaker_and_no_older(name, from_file(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", DATABASES)
async def test_a_databases_brains_are_as_strong(name, tmp_path):
    for key, brain in (await from_database(name, tmp_path)).items():
        is_no_weaker_and_no_older(key, brain)


def test_stored_settings_take_todays_names(hasty_conversion):
    tuned = {"hidden_size": 20, "learning_rate": 0.02, "trusts_suspects": True, "half_life": 500}
    assert from_file("2-tuned.npz").tuning == tuned
    assert from_file("3-retired-settings.npz").tuning == {"learning_rate": 0.02, "gamma": 0.95}


def test_format_3_keeps_its_network_and_undo_finds_the_matches_in_its_replay():
    brain = practise(Brain(CLASSIC), 3)
    teach(brain, Side.O, cores.BAIT)
    arrays = dict(brain.arrays())
    about = json.loads(str(arrays["about"])) | {"format": 3, "tuning": {"childhood": 20}}
    del arrays["replay_matches"]
    old = Brain.restore(CLASSIC, "discovery", archive.pack(arrays | {"about": np.array(json.dumps(about))}))
    assert old.snapshot() == brain.snapshot()
    assert old.learner.instinct.replay.matches() == {1}


def test_a_subclass_keeps_its_own_arrays(hasty_conversion):
    assert from_file("2-subclass.npz").learner.seen == 70


def test_undo_reaches_lessons_from_before_and_after_and_costs_nothing_else(hasty_conversion):
    brain = from_file("2-born-in-1.npz")
    shapes, taught = brain.learner.beliefs(), brain.learner.positions()
    teach(brain, Side.O, cores.OTHER_BAIT, times=3)
    brain.learner.forget({1000, 1001, 1002, 4, 5, 6})
    assert (brain.learner.habits(), brain.learner.remembered(), brain.learner.beliefs()) == ([], set(), shapes)
    assert taught - len(cores.BAIT) <= brain.learner.positions() < taught


def test_a_strangers_old_file_is_checked_before_it_is_converted():
    arrays = of_the_brain(archive.unpack((FOLDER / "brain-1.brain").read_bytes()))
    with pytest.raises(SnapshotError, match="'harmless' holds a number that is out of range"):
        vetted(arrays | {"harmless": np.array([1 << 20], np.int32)}, CLASSIC, "discovery")


async def test_each_is_converted_in_a_worker_and_once(tmp_path, hasty_conversion, monkeypatch):
    jobs, run, path = [], Runner.run, copy_of("schema-2-snapshot-2", tmp_path)
    monkeypatch.setattr(Runner, "run", lambda self, job, *more: jobs.append(job.__name__) or run(self, job, *more))
    async with for_command(Settings(db=path), writes=True) as core:
        waiting = await core.db.read(conversions.waiting)
        await cores.play(core, Person(1, SERVER))
        assert jobs.count("_converted") == 1
        await core.look_after_the_file()
        assert (jobs.count("_converted"), await core.db.read(conversions.waiting)) == (len(waiting), [])
        sql = "SELECT data FROM snapshots WHERE brain > 2 UNION ALL SELECT data FROM younger_selves WHERE brain > 2"
        stored = await core.db.read(Session.all, sql)
    assert [json.loads(str(archive.unpack(data)["about"]))["format"] for (data,) in stored] == [SNAPSHOT_FORMAT] * len(
        waiting
    )
    assert [copy.name.endswith("before-upgrade.db") for copy in rotation.copies(path)] == [True]


async def test_a_command_that_only_reads_sees_the_same_brain_and_stores_nothing(tmp_path, hasty_conversion):
    path, seen = copy_of("schema-1-snapshot-1", tmp_path), []
    for writes in False, True:
        assert path.read_bytes() == (FOLDER / "schema-1-snapshot-1.db").read_bytes()
        async with for_command(Settings(db=path), writes) as core:
            seen.append((await core.brains.get(await core[Reports].brain(SERVER, CLASSIC))).snapshot())
    assert seen[0] == seen[1]


async def test_a_damaged_one_holds_up_no_other_and_is_left_as_it_is(tmp_path, hasty_conversion):
    with closing(sqlite3.connect(path := copy_of("schema-1-snapshot-1", tmp_path))) as db:
        db.executescript("UPDATE snapshots SET data = x'00' WHERE brain = 4")
    async with cores.running_core(path, cores.Clock()) as core:
        await core.look_after_the_file()
        assert [(ref.id, self) for ref, self in await core.db.read(conversions.waiting)] == [(4, "")]
        assert (await core.db.read(brains.snapshot, 4)).data == b"\0"


async def test_an_admin_can_still_undo_what_was_taught_before(tmp_path, hasty_conversion):
    async with cores.running_core(copy_of("schema-1-snapshot-1", tmp_path), cores.Clock()) as core:
        undone = await take_back(core, SERVER, BOB.id)
        assert (undone.games, undone.habits) == (12, 1)
        assert (await cores.progress(core, SERVER)).now.report.flawless


def test_skills_that_it_already_had_are_no_news():
    sql = "SELECT data FROM younger_selves WHERE brain = 4 AND milestone = 'own proof'"
    with closing(sqlite3.connect(f"{(FOLDER / 'schema-1-snapshot-1.db').as_uri()}?immutable=1", uri=True)) as db:
        brain = Brain.restore(CLASSIC, "discovery", db.execute(sql).fetchone()[0])
    had = dict(brain.skills)
    play_match(brain, "casual", Random(0))
    assert (set(had.values()), brain.skills) == ({0}, had)
    assert (brain.learner.claims_unbeatable(), brain.meets("unbeatable")) == (True, True)
