"""`ttt export`, `import` and `games`."""

import asyncio
import csv
import io
from pathlib import Path

import pytest

from bot.base.servers import Person
from bot.features.play.lobby import Lobby
from bot.features.reports.logic import Reports
from learner import Side
from learner.training import archive
from tests import cores, methods
from tests.cores import BAIT, take_back
from tests.faults.ledger import Ledger
from tests.fixtures.write import FOLDER

SERVER = 800_000_000_000_000_001
ADA, BOB = Person(700_000_000_000_000_001, SERVER), Person(700_000_000_000_000_002, SERVER)
THERE = f"--server {SERVER}"


def live(path, story):
    async def run():
        async with cores.running_core(path, cores.Clock()) as core:
            return await story(core)

    return asyncio.run(run())


async def ada_teaches_a_habit(core):
    await cores.practise(core, SERVER, 3000)
    for _ in range(3):
        await cores.teach(core, ADA, BAIT)


@pytest.mark.real_network
def test_a_brain_moves_whole_and_without_its_people(ttt):
    live(ttt.db, ada_teaches_a_habit)
    ttt("export a.brain", THERE)
    content = b"".join(array.tobytes() for array in archive.unpack(Path("a.brain").read_bytes()).values())
    for number in ADA.id, SERVER:
        forms = number.to_bytes(8), number.to_bytes(8, "little"), str(number).encode(), str(number).encode("utf-32-le")
        assert not [form for form in forms if form in content]

    async def bob_plays(core):  # His matches have the numbers that Ada's had.
        for _ in range(3):
            await cores.teach(core, BOB, cores.OTHER_BAIT)

    live(Path("other.db"), bob_plays)
    ttt("import a.brain --db other.db", THERE)
    assert ttt.stats(THERE, "--db other.db") == ttt.stats(THERE) | {"generation": 2}
    there, here = (ttt("stats --csv -", THERE, db).out.splitlines() for db in ("--db other.db", ""))
    assert [line.rpartition(",")[0] for line in there] == [
        line.rpartition(",")[0] for line in here
    ]  # but for `claimed`

    async def afterwards(core):
        ref = await core[Reports].brain(SERVER, cores.CLASSIC)
        [habit], _ = await core[Reports].habits(ref)
        assert habit.teachers == ()
        assert (await core.brains.get(ref, "first shape")).games < 20
        assert (await take_back(core, SERVER, BOB.id)).games == 3
        await cores.play(core, BOB)
        assert (await core[Reports].habits(ref))[1] == 1
        assert (await cores.progress(core, SERVER)).now.games == 3004

    live(Path("other.db"), afterwards)
    ttt("backup copy.db --db other.db")


def test_importing_loses_no_brain(ttt):
    linear = "--method linear"
    ttt("train --games 1", linear)
    ttt("export one.brain", linear)
    ttt("train --games 1", linear)
    assert "Generation 1 is kept" in ttt("import one.brain").err
    assert "(2 games)" in ttt("export --previous two.brain", linear).err
    assert "generation 1 moves to that file" in ttt("import one.brain").err
    [set_aside] = ttt.db.parent.glob("*.brain")
    ttt("import --server 3", [set_aside])
    assert ttt.stats("--server 3", linear)["games"] == 2


def test_a_refused_import_stores_nothing(ttt, monkeypatch):
    mine = "--method", [f"{methods.__file__}:First"]
    ttt("export mine.brain", *mine)
    ttt("export table.brain --method table")
    Path("cut.brain").write_bytes(Path("table.brain").read_bytes()[:-30])
    monkeypatch.setattr("learner.registry._added", {})
    for arguments, cause in {
        "mine.brain": "add --method FILE.py:Class",
        "cut.brain": "damaged",
        "none.brain": "cannot read",
        "table.brain --game misere": "not what --game and --method ask for",
    }.items():
        assert cause in ttt("import", arguments, code=2).err
    assert not ttt.db.exists()
    ttt("import mine.brain", *mine)


@pytest.mark.real_network
def test_a_released_file_imports(ttt, hasty_conversion):
    ttt("import", [FOLDER / "brain-1.brain"])
    stats = ttt.stats()
    assert (stats["games"], stats["habits"], stats["tuning"]) == (13, 3, {"hidden_size": 20})


@pytest.mark.real_network
def test_a_file_with_younger_selves_by_age_imports(ttt):
    ttt("import", [FOLDER / "brain-2.brain"])
    assert ttt.stats()["games"] == 24
    assert {"5", "10", "20"} <= {row["name"] for row in Ledger(ttt.db).run("SELECT name FROM younger_selves")}


def test_games_are_written_without_their_people(ttt):
    async def story(core):
        await cores.teach(core, ADA, BAIT)
        await core[Lobby].challenge(BOB, cores.CLASSIC, Side.X)
        await cores.teach(core, BOB._replace(server=9), cores.OTHER_BAIT)

    live(ttt.db, story)
    out = ttt("games -", THERE).out
    [row] = csv.DictReader(io.StringIO(out))
    assert (row["kind"], row["brain_side"], row["moves"], row["result"]) == ("lesson", "O", "0 1 3 4 8 7", "O wins")
    assert "0000" not in out
    assert len(ttt("games - --game misere", THERE).out.splitlines()) == 1


@pytest.mark.parametrize("line", ["stats --game half.brain", "bout half.brain random", "import half.brain"])
def test_half_of_an_export_is_said_to_be_cut_short(ttt, line):
    whole = (FOLDER / "brain-1.brain").read_bytes()
    Path("half.brain").write_bytes(whole[: len(whole) // 2])
    assert "cut short" in ttt(line, code=2).err


@pytest.mark.parametrize(("slip", "hint"), [("fall = true", "`falls`"), ("[options]\nfalls = true", "'options'")])
def test_a_slip_in_a_rules_file_is_named(ttt, slip, hint):
    Path("game.toml").write_text(
        f'name = "Mine"\nrows = 2\ncolumns = 2\nshapes = [[0, 1]]\ncompleting = "wins"\n{slip}'
    )
    assert hint in ttt("stats --game game.toml", code=2).err


@pytest.mark.real_network
def test_training_that_diverges_stops_with_the_cause_and_keeps_a_brain_that_can_be_exported(ttt):
    lines = [list(range(start, start + 4)) for start in (0, 1, 2, 3, 7, 8, 9, 10)]
    Path("game.toml").write_text(f'rows = 2\ncolumns = 7\nfalls = true\ncompleting = "wins"\nshapes = {lines}')
    ttt("train --game game.toml --games 2 --seed 0")
    said = ttt("train --game game.toml --games 400 --seed 0 --set learning_rate=0.3", code=2).err
    assert ("diverged: learning_rate=0.3" in said, "kept as it was" in said) == (True, True)
    ttt("export sound.brain --game game.toml")
    ttt("import sound.brain --server 5")
