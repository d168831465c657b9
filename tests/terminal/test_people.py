"""`ttt person`, and forgetting that outlasts a restore."""

import asyncio
import json
import os

import pytest

from bot.base.servers import Person
from bot.features.admin.logic import Admin
from storage import forgettings, people
from tests import cores
from tests.core.test_ladder import X_WINS, duel
from tests.terminal.test_backups import sql

ADA, BOB = Person(800_000_000_000_000_001, 7), Person(800_000_000_000_000_002, 7)


def meet(path):
    async def play():
        async with cores.running_core(path, cores.Clock()) as core:
            await core[Admin].configure(7, method="table")
            await duel(core, ADA, BOB, X_WINS)

    asyncio.run(play())


def kept(ttt, person):
    return json.loads(ttt(f"person {person.id}").out)


def test_it_prints_what_is_kept_about_one_person_and_names_nobody_else(ttt):
    assert "no database" in ttt(f"person {ADA.id} --forget", code=2).err
    meet(ttt.db)
    rows = kept(ttt, ADA)
    assert (rows["matches"][0]["moves"], rows["duellists"][0]["rating"]) == (list(X_WINS), 1032)
    assert str(BOB.id) not in json.dumps(rows)
    ttt(f"person {ADA.id} --forget")
    assert (kept(ttt, ADA), kept(ttt, BOB)["duellists"][0]["rating"]) == ({}, 968)


def test_every_column_that_names_a_person_is_listed(ttt):
    meet(ttt.db)
    columns = sql(ttt.db, "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c")
    names = {name for listed in people.COLUMNS.values() for name in listed}
    assert {pair for pair in columns if pair[1] in names} == {(t, c) for t in people.COLUMNS for c in people.COLUMNS[t]}


MISHAPS = {
    "none": lambda db: None,
    "the database is damaged": lambda db: os.truncate(db, 5000),
    "the database is gone": lambda db: [file.unlink() for file in db.parent.glob(f"{db.name}*")],
    "the file of requests is gone": lambda db: forgettings.file_of(db).unlink(),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_restore_forgets_again_and_no_file_has_their_id(ttt, tmp_path, mishap):
    meet(ttt.db)
    ttt("backup", [backup := tmp_path / "last night.db"])
    ttt(f"person {ADA.id} --forget")
    MISHAPS[mishap](ttt.db)
    for _ in range(2):
        ttt("restore", [backup])
        assert (kept(ttt, ADA), bool(kept(ttt, BOB))) == ({}, True)
    stored = b"".join(file.read_bytes() for file in ttt.db.parent.iterdir() if file.is_file())
    assert (ADA.id.to_bytes(8) in stored, str(ADA.id).encode() in stored) == (False, False)


def test_someone_who_came_back_before_the_backup_is_not_forgotten_again(ttt, tmp_path):
    meet(ttt.db)
    ttt(f"person {ADA.id} --forget")
    meet(ttt.db)
    ttt("backup", [backup := tmp_path / "last night.db"])
    ttt("restore", [backup])
    assert kept(ttt, ADA)
