"""`ttt race`, `bout` and `trace`, tuning, and methods from a file."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from bot.base.exits import Exit
from tests import methods

ROOT = Path(__file__).parents[2]


def own(name):
    return [f"{methods.__file__}:{name}"]


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


ENV = {"MPLBACKEND": "agg", "PYTHONPATH": str(ROOT)}


def tutorial():
    """Its blocks of code. Those with a title are saved as files."""
    blocks = re.findall(r'```(\w+)(?: title="(.+?)")?\n(.*?)```', (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S)
    for _, name, code in blocks:
        if name:
            Path(name).write_text(code)
    return blocks


@pytest.mark.skipif(not find_spec("sb3_contrib"), reason="sb3-contrib brings PyTorch, so no extra installs it")
@pytest.mark.slow
def test_the_tutorials_outside_learner_beats_random(ttt):
    [lines] = [code.splitlines() for kind, _, code in tutorial() if kind == "console"]
    for line in lines[:-1]:
        printed = subprocess.check_output([sys.executable, *line.split()[1:]], env=os.environ | ENV)
    assert float(printed) < 0.6
    standings = [row["player"] for row in json.loads(ttt(lines[-1].split()[1:], "--json --seed 0").out)["standings"]]
    assert standings[-1] == "random"


@pytest.mark.slow
def test_the_tutorial_says_what_happens(ttt):
    blocks, env = tutorial(), os.environ | ENV
    Path("notebook.py").write_text("".join(code for kind, name, code in blocks if kind == "python" and not name))
    ran = subprocess.run([sys.executable, "notebook.py"], capture_output=True, text=True, env=env)
    assert ran.stdout == "".join(text for kind, _, text in blocks if kind == "text"), ran.stderr
    for line in "".join(code for kind, _, code in blocks if kind == "sh").splitlines():
        ttt(shlex.split(line)[1:])
    assert {row["method"] for row in rows_in(Path("race.csv").read_text())} == {"MonteCarlo", "table", "linear"}
    assert all(Path(picture).read_bytes().startswith(b"\x89PNG") for picture in ("curve.png", "race.png"))


def test_a_race_is_of_the_brains_that_train_would_raise_and_touches_no_database(ttt):
    result = ttt("race linear linear,rate=0.5 --set rate=0.01 --games 5 --seeds 2 --seed 7 --csv -")
    assert not ttt.db.parent.exists()
    assert result.err.index("Expected") < result.err.index("Weak")
    ends = {(row["method"], row["seed"]): row["weak_spots"] for row in rows_in(result.out) if row["games"] == "5"}
    assert len(ends) == 4
    for label, rate in ("linear", 0.01), ("linear, rate=0.5", 0.5):
        ttt(f"train --method linear --games 5 --seed 8 --set rate={rate} --db {rate}.db")
        assert ends[label, "8"] == str(ttt.stats(f"--method linear --db {rate}.db")["weak_spots"])


def test_a_race_on_a_large_board_is_judged_against_a_casual_player(ttt):
    assert "casual" in ttt("race table --game 4x4 --games 2 --seeds 1 --csv r.csv --chart r.png").out
    assert [(row["weak_spots"], bool(row["wins_against_casual"])) for row in rows_in(Path("r.csv").read_text())] == [
        ("", True)
    ] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["race table --games 1 --set rat=1"], "The settings are win, draw"),
        (["race linear,rate=2 --games 1"], "from 0 to 1"),
        (["race linear --games 1 --csv no/such.csv"], "no folder"),
        (["race", own("Raises"), "--games 1"], "ZeroDivisionError"),
        (["race", own("Dies"), "--games 1"], "process died"),
        (["train --games 1 --set rate"], "NAME=VALUE"),
        (["train --games 1 --method missing.py:Mine"], "no Python file"),
        (["train --games 1 --method", own("Frist")], "whose learners are: First, Illegal"),
        (["train --games 1 --method", own("Taste")], "not a subclass"),
        (["train --games 1 --method", own("Unfinished")], "lacks dump, learn, load, think"),
        (["bout random nobody"], "engine:COMMAND"),
        (["bout random", own("Illegal")], "illegal move, 0"),
        (["trace 0 0"], "already taken"),
    ],
)
def test_bad_input_names_the_cause_and_stores_nothing(ttt, arguments, cause):
    assert cause in ttt(*arguments, code=2).err
    assert not ttt.db.exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("Raises", r"methods.py, line \d+"), ("Illegal", "illegal move"), ("Pickles", "Python objects")]
)
def test_a_method_that_goes_wrong_spoils_nothing_else(ttt, name, cause):
    assert re.search(cause, ttt("train --games 1 --method", own(name), code=2).err)
    ttt("train --games 1 --method linear")
    ttt("backup copy.db")


def test_a_wrong_setting_lists_the_right_ones_and_makes_no_brain(ttt):
    assert "The settings are rate" in ttt("train --games 1 --method linear --set speed=1", code=2).err
    assert "no brain yet" in ttt("doctor", code=Exit.NO_TOKEN).out


def test_a_method_from_a_file_works_wherever_a_method_does(ttt):
    mine = "--method", own("First")
    ttt("train --games 3 --set last=yes", *mine)
    ttt("teach --as X 0 3 1 4 2", *mine)
    assert "You win" in ttt("play", *mine, typed="0\n1\n2\n").out
    assert ttt("engine", *mine, typed="X........\n").out == "8\n"
    assert (ttt.stats(*mine)["games"], ttt.stats(*mine)["tuning"]) == (5, {"last": True})
    assert "against the First method" in ttt("train --games 2 --method table --opponent", own("First")).err
    assert "must be one of" in ttt("stats --method First", code=2).err


def test_a_bout_teaches_neither(ttt):
    ttt("train --games 30 --method linear --seed 0 --server 5")
    stored = ttt.db.read_bytes()
    trained, newborn = (json.loads(ttt(f"bout linear{at} random --seed 0 --json").out) for at in ("@5", ""))
    assert trained["won"] > newborn["won"] + 20
    assert sum(trained["X"].values()) == sum(trained["O"].values()) == 50
    assert ttt.db.read_bytes() == stored


def test_a_bout_takes_engines_and_exported_brains(ttt):
    ttt("export --method table t.brain")
    engine = f'engine:"{sys.executable}" "{ROOT / "main.py"}" engine --method linear'
    assert "Different games: 4 of 4" in ttt("bout t.brain --games 4 --seed 0", [engine]).out
    assert "and this bout is of Misère" in ttt("bout t.brain random --game misere", code=2).err


def test_a_trace_shows_the_working_and_stores_nothing(ttt):
    def words(out):
        return [line.split() for line in out.splitlines()]

    out = ttt("trace --method linear 0 3 1 4 2").out
    assert re.findall(r"\d\. The (\w+)", out) == ["experiment", "performance", "critic", "generalizer"]
    # Its features' squares sum to 4, so one step at a rate of 0.03 takes the value from 0 to 12.
    assert ["X", "XXX/OO./...", *"1101010", "100.00", "0.00", "12.00"] in words(out)
    assert ["mine,", "3", "in", "a", "shape", "0.00", "3.00"] in words(out)
    assert ["X", "XX./OO./...", "100.00", "none", "50.00"] in words(ttt("trace --method table 0 3 1 4 2").out)
    assert not ttt.db.exists()


@pytest.mark.every_checkup
def test_stats_show_the_weights_the_size_and_the_curve(ttt):
    for method in "linear", "table":
        ttt(f"train --games 3 --seed 0 --method {method}")
    assert f"{ttt.stats('--method linear')['weights']['constant']:.2f}" in ttt("stats --method linear").out
    assert f"{ttt.stats('--method table')['positions']} positions remembered" in ttt("stats --method table").out
    assert [row["games"] for row in rows_in(ttt("stats --method table --csv -").out)] == list("0123")
    assert "it is a database" in ttt("stats --csv", [ttt.db], code=2).err
