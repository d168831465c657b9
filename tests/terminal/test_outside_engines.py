import sys
from pathlib import Path

import psutil
import pytest

ENGINE = """
import os, sys, time
open("pid", "w").write(str(os.getpid()))
for number, line in enumerate(sys.stdin):
    open("asked", "a").write(line)
    if number == 20:
        {misbehaviour}
    print(*(square for square, mark in enumerate(line) if mark == "."), end="\\r\\n", flush=True)
"""


def engine(misbehaviour):
    Path("an engine.py").write_text(ENGINE.format(misbehaviour=misbehaviour))
    return ["--engine", f'"{sys.executable}" "an engine.py"']


def test_training_against_an_engine_alternates_sides(ttt):
    ttt("train --games 10", engine("pass"))
    assert ttt.stats()["games"] == 10
    assert Path("asked").read_text().split().count(".........") == 5


def test_one_brain_can_be_anothers_engine(ttt):
    ttt.grow_up()
    itself = f'"{sys.executable}" -c "from bot.terminal.app import main; main()" engine'
    assert ": 0 won," in ttt("train --games 40 --method table", ["--engine", itself]).err
    assert ttt.stats("--method table")["games"] == 40


@pytest.mark.parametrize(
    ("misbehaviour", "cause"),
    [
        ("time.sleep(60)", "did not answer"),
        ("sys.exit(1)", "exited"),
        ("print('banana')", "'banana'"),
        ("print()", "not a list of free squares"),
        ("print(9)", "not a list of free squares"),
        ("os.write(1, b'\\xff' * 10**6)", "not a list of free squares"),
    ],
)
def test_a_bad_engine_ends_training_and_what_was_learned_is_kept(ttt, misbehaviour, cause):
    said = ttt("train --games 100 --seed 0 --engine-timeout 2", engine(misbehaviour), code=2).err
    games = ttt.stats()["games"]
    assert cause in said
    assert f"What it learned in {games} games is kept" in said
    assert 4 <= games <= 10
    assert not psutil.pid_exists(int(Path("pid").read_text()))
