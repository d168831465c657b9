"""Damage is found wherever it is, and never costs a good backup."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from storage import files, rotation
from storage.migrate import migrations
from tests.fixtures.write import FOLDER


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def flip_a_bit(table):
    def damage(path):
        [(row, data)] = sql(path, f"SELECT rowid, data FROM {table} LIMIT 1")
        middle = len(data) // 3
        sql(
            path,
            f"UPDATE {table} SET data = ? WHERE rowid = ?",
            data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :],
            row,
        )

    return damage


DAMAGE = {
    "a bit of a snapshot": flip_a_bit("snapshots"),
    "a bit of a younger self": flip_a_bit("younger_selves"),
    "100 bytes cut off": lambda path: os.truncate(path, path.stat().st_size - 100),
    "a page cut off": lambda path: os.truncate(path, path.stat().st_size - 4096),
    "cut to one byte": lambda path: os.truncate(path, 1),
    "notes that are not JSON": lambda path: sql(path, "UPDATE matches SET notes = '{'"),
    "a checkup with a wrong key": lambda path: sql(
        path, "UPDATE checkups SET data = replace(data, 'report', 'reporu')"
    ),
    "a move off the board": lambda path: sql(path, "UPDATE matches SET moves = x'0003010442'"),
}


@pytest.fixture
def good(ttt, tmp_path):
    ttt("teach --as X 0 3 1 4 2 --method discovery")
    ttt("backup", [backup := tmp_path / "good.db"])
    return backup


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_backup_restore_and_doctor_all_find_it(ttt, good, tmp_path, damage):
    before = good.read_bytes()
    damage(ttt.db)
    assert "is damaged" in ttt("backup", [good], code=5).err
    assert good.read_bytes() == before
    assert "ttt restore" in ttt("doctor", code=5).err

    damage(bad := shutil.copyfile(good, tmp_path / "bad.db"))
    assert "choose another backup" in ttt("restore", [bad], code=5).err
    ttt("restore", [good])
    assert ttt.stats()["games"] == 1
    assert not list(tmp_path.rglob("*.partial*"))


MISSING = {
    "DROP TABLE gains": "it lacks the table gains",
    "DROP TABLE brains": "it lacks the table brains",
    "DROP INDEX matches_live": "it lacks the index matches_live",
    "DROP TRIGGER brains_have_a_server": "it lacks the trigger brains_have_a_server",
    "ALTER TABLE matches DROP COLUMN sequel": "the table matches has the wrong columns",
    "ALTER TABLE snapshots ADD COLUMN remark": "the table snapshots has the wrong columns",
    "DELETE FROM upkeep": "it lacks the row of the table upkeep",
    "DELETE FROM matches WHERE learned = 2": "has a gap",
    "DELETE FROM matches WHERE learned = 3": "has a gap",
    "DELETE FROM matches": "has a gap",
    "UPDATE matches SET learned = NULL WHERE learned = 2": "has a gap",
}


@pytest.mark.parametrize(("change", "cause"), MISSING.items())
def test_what_is_missing_is_named(ttt, tmp_path, change, cause):
    for _ in range(3):
        ttt("teach --as X 0 3 1 4 2 --method table")
    sql(ttt.db, change)
    assert cause in ttt("doctor", code=5).err
    assert cause in ttt("backup copy.db", code=5).err
    assert cause in ttt("restore", [ttt.db], "--db new.db", code=5).err
    assert not list(tmp_path.glob("*.db"))


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
def test_a_backup_is_judged_by_the_schema_of_its_own_release(ttt, tmp_path, fixture):
    old = shutil.copyfile(fixture, tmp_path / "old.db")
    sql(old, "CREATE INDEX the_operators_own ON matches (moved_at)")
    ttt("restore", [old])
    assert "Database: ok" in ttt("doctor", code=3).out
    sql(old, "DROP INDEX matches_by_host")  # A later migration drops it too.
    assert "lacks the index matches_by_host" in ttt("restore", [old], code=5).err
    assert "lacks the index matches_by_host" in ttt("doctor --db", [old], code=5).err


def test_the_log_of_an_imported_brain_starts_late_and_has_no_gap(ttt, good):
    ttt("export one.brain")
    ttt("import one.brain")
    ttt("backup", [good])
    ttt("teach --as X 0 3 1 4 2")
    ttt("backup", [good])


@pytest.mark.posix("owners and modes")
def test_a_new_database_and_its_backup_are_private(ttt, good):
    assert {stat.S_IMODE(file.stat().st_mode) for file in (ttt.db, good)} == {0o600}


@pytest.mark.parametrize("damage", ["100 bytes cut off", "cut to one byte", "a checkup with a wrong key"])
def test_other_commands_say_so_and_write_nothing_over_it(ttt, good, damage):
    DAMAGE[damage](ttt.db)
    assert "damaged" in ttt("stats", code=5).err
    if "cut" in damage:
        before = ttt.db.read_bytes()
        ttt("train --games 0", code=5)
        assert ttt.db.read_bytes() == before


def test_a_database_that_was_emptied_and_started_afresh_replaces_no_backup(ttt, good):
    os.truncate(ttt.db, 0)
    ttt("train --games 0")
    assert "has never had" in ttt("backup", [good], code=5).err


def test_an_upgrade_is_preceded_by_a_copy_in_the_old_format(ttt, tmp_path, monkeypatch):
    ttt.db.parent.mkdir()
    shutil.copyfile(FOLDER / "schema-1-snapshot-1.db", ttt.db)
    for _ in range(2):
        ttt("train --games 0 --method table")
    [copy] = rotation.copies(ttt.db)
    assert [sql(path, "PRAGMA user_version") for path in (copy, ttt.db)] == [[(1,)], [(len(migrations()),)]]

    ttt("restore", [copy])
    monkeypatch.setenv("TTT_BACKUPS", "0")
    ttt("train --games 0 --method table")
    assert rotation.copies(ttt.db) == [copy]


def test_an_upgrade_that_is_cut_short_leaves_only_what_the_old_release_opens(ttt):
    ttt.db.parent.mkdir()
    shutil.copyfile(FOLDER / "schema-2-snapshot-2.db", ttt.db)
    sql(ttt.db, "CREATE TABLE pings (in_the_way_of_a_late_step)")
    ttt("train --games 0 --method table", code=5)
    assert sql(ttt.db, "PRAGMA user_version") == [(2,)]
    sql(ttt.db, "DROP TABLE pings")
    ttt("train --games 0 --method table")
    assert [sql(copy, "PRAGMA user_version") for copy in rotation.copies(ttt.db)] == [[(2,)]] * 2


@pytest.mark.posix("owners and modes")
def test_a_restore_keeps_the_owner_and_the_mode(ttt, good):
    owner = 4321 if os.geteuid() == 0 else os.geteuid()
    os.chown(ttt.db, owner, -1)
    ttt.db.chmod(0o640)
    good.chmod(0o444)
    ttt("restore", [good])
    assert (ttt.db.stat().st_uid, stat.S_IMODE(ttt.db.stat().st_mode)) == (owner, 0o640)

    shutil.rmtree(ttt.db.parent)
    ttt.db.parent.mkdir()
    os.chown(ttt.db.parent, owner, -1)
    ttt("restore", [good])
    assert {file.stat().st_uid for file in ttt.db.parent.iterdir()} == {owner}


@pytest.mark.posix("owners and modes")
def test_someone_elses_file_is_named_with_its_remedy(ttt, good, monkeypatch):
    monkeypatch.setattr(files.os, "geteuid", lambda: 4321)
    monkeypatch.setattr(files.os, "access", lambda path, mode: False)
    assert f"{ttt.db} belongs to another user" in ttt("doctor", code=5).err
