import re
import sys
from pathlib import Path

import pytest

from bot.base.exits import Exit
from bot.school.sparring import OPPONENTS
from bot.terminal.app import app
from learner import exam
from learner.games.board import to_text
from learner.training.brain import METHODS
from tests.cores import CLASSIC

ROOT = Path(__file__).parents[2]
BAIT = "0 1 3 4 8 7"
OPEN_POSITIONS = [p for p in exam.solve(CLASSIC).values if not CLASSIC.outcome(p)]
ALL_POSITIONS = "".join(f"{to_text(position, 9)}\n" for position in OPEN_POSITIONS)


def test_a_newborn_is_read_without_writing_anything(ttt):
    stats = ttt.stats()
    assert [stats[key] for key in ("games", "unbeatable", "flawless", "bad_habits")] == [0, False, False, 0]
    assert stats["method"] == "discovery"
    assert ttt("engine", typed="X...O....\n").out == "1 2 3 5 6 7 8\n"
    assert "Newborn" in ttt("stats").out
    assert not ttt.db.parent.exists()


def test_stats_claim_nothing_on_a_large_board_and_draw_a_chart(ttt):
    ttt("train --games 5 --game 4x4")
    stats = ttt.stats("--game 4X4 --chart curve.png")
    assert (stats["games"], stats["unbeatable"], stats["flawless"]) == (5, None, None)
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.real_network
@pytest.mark.parametrize(
    ("game", "skills"), [("classic", ["win", "block", "fork", "stop_fork"]), ("misere", ["dodge", "corner", "escape"])]
)
def test_stats_carry_a_report_card_that_fills_up(ttt, game, skills):
    newborn = ttt.stats(f"--game {game}")
    ttt(f"train --games 100 --seed 0 --game {game}")
    older = ttt.stats(f"--game {game}")
    assert list(newborn["skills"]) == list(older["skills"]) == skills
    assert all(newborn["skills"][skill] < older["skills"][skill] for skill in skills)
    assert (newborn["milestones"][skills[0]], older["milestones"][skills[0]] > 0) == (None, True)


def test_the_engine_answers_every_kind_of_line(ttt):
    lines = ["XXXOO....", "xx. ooo x..\r", "XOXXOOOXX", "XX.......", "XXXOOO...", "X.?......", "", "XOXOXO..O"]
    answers = ttt("engine", typed="\n".join(lines)).out.splitlines()
    assert answers[:3] == ["X wins", "O wins", "draw"]
    assert [answer.startswith("error: ") for answer in answers[3:]] == [True] * 5


def test_training_until_flawless_stops_at_that_game_and_the_engine_bears_it_out(ttt):
    result = ttt("train --games 5000 --seed 1 --until Flawless")
    stats = ttt.stats()
    assert (result.out, "Milestone: flawless" in result.err) == ("", True)
    assert stats["games"] == stats["milestones"]["flawless"] == stats["flawless_since"] < 3000

    before = ttt.db.read_bytes()
    answers = dict(zip(OPEN_POSITIONS, ttt("engine", typed=ALL_POSITIONS).out.splitlines(), strict=True))
    assert exam.examine(CLASSIC, lambda position: list(map(int, answers[position].split()))).flawless
    assert ttt.db.read_bytes() == before


@pytest.mark.parametrize("method", METHODS)
def test_the_same_seed_gives_the_same_brain(ttt, method):
    def brain(db, seed):
        ttt(f"train --games 12 --seed {seed} --explore 0.3 --db {db} --method {method}")
        assert ttt.stats(f"--db {db} --method {method}")["games"] == 12
        return ttt(f"engine --db {db} --method {method}", typed=ALL_POSITIONS).out

    assert brain("a.db", 1) == brain("b.db", 1) != brain("c.db", 2)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_training_against_each_opponent_touches_only_its_own_brain(ttt, opponent):
    ttt("train --games 31 --seed 0 --server 55 --opponent", opponent.upper())
    stats = ttt.stats("--server 55")
    assert (stats["games"], stats["weak_spots"] < 3191) == (31, True)
    assert ttt.stats()["games"] == ttt.stats("--server 55 --method table")["games"] == 0


def test_a_habit_is_taught_outlasts_some_practice_and_heals(ttt):
    ttt.grow_up()
    for _ in range(3):
        assert "(a blunder)" in ttt("teach --as o", BAIT).err
    for games, habits in ((0, 1), (200, 1), (1800, 0)):
        ttt(f"train --games {games} --seed 0")
        stats = ttt.stats()
        assert (stats["bad_habits"], stats["unbeatable"], stats["claims_unbeatable"]) == (
            habits,
            not habits,
            not habits,
        )
        assert ttt("engine", typed="X........").out == ("1\n" if habits else "4\n")
    assert stats["games"] == 5003


def test_play_learns_from_a_finished_game_only(ttt):
    result = ttt("play --seed 0", typed="nine\n" + "\n".join("012345678"))
    assert "'nine' is not a free square" in result.err
    assert re.search("You win|I win|A draw", result.out)
    assert "You left" in ttt("play --as O", typed="").out
    assert sum(ttt.stats()["record"].values()) == 1
    assert "You left" in ttt("play", typed="4\nq\n").out
    stats = ttt.stats()
    assert (stats["games"], sum(stats["record"].values())) == (1, 2)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train", "--games"),
        ("train --games -1", "--games"),
        ("train --games 1 --opponent nobody", "--opponent must be one of"),
        ("train --games 1 --explore 2", "--explore"),
        ("train --games 1 --explore nan", "--explore"),
        ("train --games 1 --until bored", "--until must be one of"),
        ("train --games 1 --until flawless --game 5x5", "at most 9 squares"),
        ("train --games 1 --engine cat --opponent random", "not both"),
        ("train --games 1 --engine no-such-program", "cannot start"),
        ("train --games 1 --method magic", "--method must be one of"),
        ("train --games 1 --game chess", "or a rules file"),
        ("train --games 1 --game gone.toml", "cannot read gone.toml"),
        ("train --games 1 --server me", "--server"),
        ("teach --as Z 0 3 1 4 2", "--as must be one of"),
        ("teach --as X 0 3 1", "not finished"),
        ("teach --as X 0 0", "already taken"),
        ("teach --as X 0 9", "off the board"),
        ("teach --as X 0 b", "not 'b'"),
        ("teach --as X 0 3 1 4 2 5", "more moves follow"),
        ("stats --chart curve.jpg", ".png"),
        ("stats --chart gone/curve.png", "cannot write"),
        ("stats --db .", "is a folder"),
        ("backup copy.db", "no database"),
    ],
)
def test_bad_input_exits_2_names_the_cause_and_stores_nothing(ttt, command, cause):
    result = ttt(command, code=2)
    assert (cause in result.err, result.out) == (True, "")
    assert not ttt.db.exists()


def test_backup_and_restore_lose_nothing(ttt):
    ttt("train --games 10")
    ttt("backup copy.db")
    ttt("train --games 5")
    Path("notes.txt").write_text("not a database, and not to be overwritten")
    for command in ("backup notes.txt", "restore notes.txt", f"backup {ttt.db}"):
        ttt(command, code=2)
    assert Path("notes.txt").read_text().startswith("not a database")

    replaced = ttt("restore copy.db").err.split()[-1]
    assert (ttt.stats()["games"], ttt.stats(f"--db {replaced}")["games"]) == (10, 15)


def test_a_backup_never_replaces_a_working_database_or_a_good_copy_with_a_bad_one(ttt):
    ttt.grow_up()
    ttt("train --games 1 --db other.db")
    ttt("backup copy.db")
    ttt("backup copy.db")
    assert "not an earlier backup" in ttt("backup other.db", code=2).err
    with ttt.db.open("r+b") as file:
        file.seek(-3 * 4096, 2)
        file.write(bytes(3 * 4096))
    assert "damaged" in ttt("backup copy.db", code=Exit.STORAGE).err
    assert "another backup" in ttt(f"restore {ttt.db} --db other.db", code=Exit.STORAGE).err
    assert (ttt.stats("--db copy.db")["games"], ttt.stats("--db other.db")["games"]) == (3000, 1)


def test_without_the_demo_extra_it_says_what_to_install(ttt, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    said = ttt(code=Exit.NO_DEMO).err
    assert ("[demo]" in said, "`ttt play` works" in said) == (True, True)


def test_the_manual_names_every_command_option_and_exit_code(ttt):
    manual = (ROOT / "docs" / "reference.md").read_text("utf-8")
    for command in (entry.name or entry.callback.__name__ for entry in app.registered_commands):
        assert f"ttt {command}" in manual
        options = set(re.findall(r"--[a-z-]+", ttt(command, "--help").out)) - {"--help", "--browser"}
        assert not [option for option in options if option not in manual]
    operating = (ROOT / "docs" / "operating.md").read_text("utf-8")
    assert not [code for code in Exit if f"| {code.value} |" not in operating]
