"""What the bot does for its data unasked: backups, rebuilding the file, and expiry."""

import os
import subprocess
import sys
from random import Random

import pytest

from bot.base.caretaker import REBUILD_AFTER_SECONDS
from bot.base.servers import DIRECT_MESSAGES, KEPT_AFTER_LEAVING, Person
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from learner.games.board import Side
from storage import brains, records, rotation
from storage.pace import DAY
from storage.sessions import Writer
from tests import cores
from tests.cores import CLASSIC

ADA = Person(100, 7)


async def live_for(core, clock, days):
    for _ in range(days * 2):
        await core.look_after_the_file()
        clock.now += DAY / 2


async def test_a_copy_is_made_each_day_and_the_oldest_goes(path, clock):
    async with cores.running_core(path, clock, backups=3) as core:
        await core[Lobby].challenge(ADA, CLASSIC, Side.X)
        await live_for(core, clock, days=2)
        (own := rotation.folder_of(path) / "my own.db").write_text("mine")
        await live_for(core, clock, days=4)
    assert [int(copy.name[:6]) for copy in rotation.copies(path)] == [3, 4, 5]
    assert own.exists()
    async with cores.running_core(rotation.copies(path)[-1], clock) as copy:
        assert (await copy[Matches].get(ADA, 1)).live


async def test_neither_damage_nor_a_fresh_start_rotates_the_good_copies_out(path, clock, caplog):
    async with cores.running_core(path, clock, backups=1) as core:
        await cores.play(core, ADA)
        await cores.practise(core, ADA.server, 1)
        await live_for(core, clock, days=2)
        good = rotation.copies(path)
        await core.db.write(Writer.run, "UPDATE snapshots SET data = substr(data, 2)")
        await live_for(core, clock, days=2)
        assert rotation.copies(path) == good
        assert "The daily backup failed" in caplog.text
    path.unlink()
    async with cores.running_core(path, clock, backups=1) as core:
        await live_for(core, clock, days=4)
    assert rotation.copies(path)[:-1] == good


async def test_no_forgotten_id_is_left_in_the_file_after_half_an_hour(core, clock, path):
    rng = Random(0)
    people = [rng.getrandbits(62) | 1 << 60 for _ in range(400)]
    ref = await core.brains.find_or_create(7, CLASSIC, "table")

    def fill(db):
        for _ in range(20_000):
            records.add_result(db, ref.id, person := rng.choice(people), 1, rng.randrange(9))
            db.run(
                "INSERT INTO matches (brain, kind, host, host_side, status, moves, revision, moved_at, notes)"
                " VALUES (?, 'ranked', ?, 0, 'called off', x'', 0, 0, '{}')",
                *(ref.id, person),
            )

    def traces():
        stored = b"".join(
            file.read_bytes() for file in path.parent.glob("noughty.db*") if file.suffix in (".db", ".db-wal")
        )
        return sum(person.to_bytes(8) in stored for person in people[:100])

    await core.db.write(fill)
    for person in people[:100]:
        await core.forgetting.forget(person)
    assert traces()
    clock.now += REBUILD_AFTER_SECONDS
    await core.look_after_the_file()
    assert not traces()


async def test_a_server_that_the_bot_never_joined_expires_once_it_is_unused(core, clock):
    await core.servers.note_membership({7}, lambda id: True)
    core.servers.membership_known = True
    for server in 7, 8, 9, DIRECT_MESSAGES:
        await core.brains.find_or_create(server, CLASSIC, "table")
    await core.do_chores()
    clock.now += KEPT_AFTER_LEAVING.total_seconds() - 60
    match = await core[Lobby].challenge(Person(100, 9), CLASSIC, Side.X, method="table")
    await core[Matches].resign(Person(100, 9), match.row.id, match.row.revision)
    clock.now += 61
    await core.do_chores()
    assert sorted(ref.server for ref in await core.db.read(brains.kept)) == [DIRECT_MESSAGES, 7, 9]


async def test_with_backups_turned_off_the_earlier_ones_go(path, clock):
    for backups in 3, 0:
        async with cores.running_core(path, clock, backups=backups) as core:
            await live_for(core, clock, days=3)
        assert any(rotation.folder_of(path).iterdir()) == bool(backups)
        (rotation.folder_of(path) / "of a bot that was killed.partial").touch()


async def test_the_copy_from_before_an_upgrade_is_not_pushed_out_early(path, clock):
    async with cores.running_core(path, clock, backups=1) as core:
        await rotation.take_before_upgrade(path)
        await live_for(core, clock, days=2)
        assert ["upgrade" in copy.name for copy in rotation.copies(path)] == [True, False]
        await live_for(core, clock, days=1)
        assert ["upgrade" in copy.name for copy in rotation.copies(path)] == [False]


async def test_a_commit_waits_for_the_disk(core):
    assert await core.db.write(Writer.value, "PRAGMA synchronous") == 2


@pytest.mark.posix("a folder's time shows that a file was made in it")
def test_a_rebuild_makes_no_file_in_the_systems_temporary_folder(path, tmp_path):
    code = """if True:
        import asyncio, pathlib, sys
        from storage.database import open_for_writing
        from storage.sessions import Writer

        async def rebuild():
            async with open_for_writing(pathlib.Path(sys.argv[1])) as db:
                await db.write(Writer.run, "CREATE TABLE bulk AS SELECT zeroblob(6000000)")
                await db.rebuild()

        asyncio.run(rebuild())
    """
    (temporary := tmp_path / "temporary").mkdir()
    os.utime(temporary, (0, 0))
    subprocess.run([sys.executable, "-c", code, path], env=os.environ | {"SQLITE_TMPDIR": str(temporary)}, check=True)
    assert temporary.stat().st_mtime == 0
