import sqlite3
from contextlib import closing

import pytest

from storage import servers
from storage.database import connect, open_for_reading, open_for_writing
from storage.errors import InUseError, StorageError, TooNewError, WrongFileError
from storage.migrate import migrate, migrations, version_of


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "odd name?#%" / "noughty.db"
    async with open_for_writing(path) as db, db.transaction() as writer:
        await servers.save_settings(writer, 2**63 - 1, '{"pace": "off"}')
    return path


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def test_a_new_database_is_in_wal_mode_at_the_latest_version(path):
    assert run_sql(path, "PRAGMA journal_mode") == [("wal",)]
    assert run_sql(path, "PRAGMA user_version") == [(len(migrations()),)]
    assert run_sql(path, "SELECT id FROM servers") == [(2**63 - 1,)]


async def test_a_migration_and_its_record_share_a_transaction(path):
    latest = len(migrations())
    scripts = [*migrations(), "ALTER TABLE servers ADD note;", "CREATE TABLE half (done); SELECT no_such_thing;"]
    async with connect(path, "rw") as connection:
        with pytest.raises(sqlite3.OperationalError):
            await migrate(connection, await version_of(connection, path), scripts)
    assert run_sql(path, "PRAGMA user_version") == [(latest + 1,)]
    assert run_sql(path, "SELECT settings, note FROM servers") == [('{"pace": "off"}', None)]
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


async def test_one_writer_and_any_reader_who_sees_only_what_is_committed(path):
    async with open_for_writing(path) as db, db.transaction() as writer:
        await servers.save_settings(writer, 5, "[]")
        with pytest.raises(InUseError):
            async with open_for_writing(path):
                pass
        async with open_for_reading(path) as other:
            assert await servers.settings(other, 5) == await servers.settings(db, 5) == "{}"


async def test_reading_creates_and_changes_nothing(tmp_path, path):
    async with open_for_reading(tmp_path / "missing" / "noughty.db") as db:
        assert await servers.settings(db, 5) == "{}"
    assert not (tmp_path / "missing").exists()
    async with open_for_reading(path) as db:
        with pytest.raises(StorageError):
            await db.all("DELETE FROM servers")
