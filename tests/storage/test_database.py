import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from importlib import resources

import pytest

from storage import servers
from storage.database import connect, open_for_reading, open_for_writing
from storage.errors import InUseError, StorageError, TooNewError, WrongFileError
from storage.migrate import migrate, migrations, version_of


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / ("odd name?#%" if os.name == "posix" else "odd name#%") / "noughty.db"
    async with open_for_writing(path) as db:
        await db.write(servers.save_settings, 2**63 - 1, '{"pace": "off"}')
    return path


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def test_a_new_database_is_in_wal_mode_at_the_latest_version(path):
    assert run_sql(path, "PRAGMA journal_mode") == [("wal",)]
    assert run_sql(path, "PRAGMA user_version") == [(len(migrations()),)]
    assert run_sql(path, "SELECT id FROM servers") == [(2**63 - 1,)]


async def test_all_steps_of_an_upgrade_and_their_record_share_a_transaction(path):
    latest = len(migrations())
    scripts = [*migrations(), "ALTER TABLE servers ADD note;", "CREATE TABLE half (done); SELECT no_such_thing;"]
    async with connect(path, "rw") as connection:
        with pytest.raises(sqlite3.OperationalError):
            await migrate(connection, await version_of(connection, path), scripts)
    assert run_sql(path, "PRAGMA user_version") == [(latest,)]
    assert run_sql(path, "SELECT name FROM pragma_table_info('servers') WHERE name = 'note'") == []
    assert not run_sql(path, "SELECT * FROM sqlite_master WHERE name = 'half'")


@pytest.mark.parametrize("opening", [open_for_reading, open_for_writing])
@pytest.mark.parametrize(
    ("sql", "error"), [("PRAGMA user_version = 999", TooNewError), ("PRAGMA application_id = 5", WrongFileError)]
)
async def test_a_newer_or_foreign_database_is_refused_untouched(path, opening, sql, error):
    run_sql(path, sql)
    before = path.read_bytes()
    with pytest.raises(error):
        async with opening(path):
            pass
    assert path.read_bytes() == before


async def test_one_writer_and_any_number_of_readers(path):
    async with open_for_writing(path) as db, open_for_reading(path) as other:
        with pytest.raises(InUseError):
            async with open_for_writing(path):
                pass
        await db.write(servers.save_settings, 5, "[]")
        assert await other.read(servers.settings, 5) == await db.read(servers.settings, 5) == "[]"


async def test_of_writes_that_share_a_commit_only_the_failing_one_is_undone(path):
    def save(db, server):
        servers.save_settings(db, server, "[]")
        return 12 // (server - 3)

    async with open_for_writing(path) as db:
        results = await asyncio.gather(*(db.write(save, server) for server in range(1, 6)), return_exceptions=True)
    assert isinstance(results.pop(2), ZeroDivisionError)
    assert results == [-6, -12, 12, 6]
    assert run_sql(path, "SELECT id FROM servers WHERE id < 9") == [(1,), (2,), (4,), (5,)]


async def test_reads_go_on_during_a_stall_and_a_write_that_is_given_up_never_lands(path):
    async with open_for_writing(path) as db:
        with closing(sqlite3.connect(path, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            patient, given_up = (asyncio.create_task(db.write(servers.save_settings, n, "[]")) for n in (1, 2))
            assert await db.read(servers.settings, 1) == "{}"
            given_up.cancel()
            await asyncio.sleep(0.5)
        await patient
    assert run_sql(path, "SELECT id FROM servers WHERE id < 9") == [(1,)]


async def test_reading_creates_and_changes_nothing(tmp_path, path):
    async with open_for_reading(tmp_path / "missing" / "noughty.db") as db:
        assert await db.read(servers.settings, 5) == "{}"
    assert not (tmp_path / "missing").exists()
    async with open_for_reading(path) as db:
        with pytest.raises(StorageError):
            await db.write(servers.discard, 5)


def test_only_numbered_migrations_count(tmp_path, monkeypatch):
    real = migrations()
    folder = shutil.copytree(resources.files("storage") / "migrations", tmp_path / "migrations")
    monkeypatch.setattr(resources, "files", lambda package: tmp_path)
    for stray in "001_initial.sql~", ".keep", "._001_initial.sql", "001_initial (copy).sql", "001_initial.sql.orig":
        (folder / stray).write_text("nonsense")
    assert migrations() == real
    (folder / "002_childhood.sql").unlink()
    with pytest.raises(StorageError, match="not numbered in order"):
        migrations()
