"""Every command, on a board where marks fall."""

import json
from pathlib import Path

import pytest

LINEAR = "--game 7x6 --method linear"
DOWN_THE_LEFT = "35 36 28 29 21 22 14"


def test_a_brain_is_trained_shown_sent_and_matched(ttt):
    assert "Strength: " in ttt("train --game 7x6 --games 3 --seed 0").err
    stats = ttt.stats("--game 7x6 --chart curve.png --csv curve.csv")
    assert (stats["games"], stats["unbeatable"], "stay_clear" in stats["skills"]) == (3, None, True)
    header, *_, last = Path("curve.csv").read_text().splitlines()
    assert (header.split(",")[12], last.split(",")[12]) == ("strength", str(stats["strength"]))
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")

    ttt("export four.brain --game 7x6")
    ttt("import four.brain --server 5")
    assert ttt.stats("--game 7x6 --server 5")["strength"] == stats["strength"]
    assert json.loads(ttt("bout four.brain minimax --game 7x6 --games 2 --seed 0 --json").out)["games"] == 2


def test_people_play_by_column(ttt):
    played = ttt("play --seed 0", LINEAR, typed="0\n" + "1\n" * 7 + "q\n")
    assert "Type a column's number" in played.out
    assert " 1    2    3    4    5    6    7" in played.out
    assert "I play column " in played.out
    assert "'0' is not a free column. Choose from 1 2 3 4 5 6 7." in played.err


def test_a_full_column_is_refused_and_the_match_goes_on(ttt):
    Path("tower.toml").write_text('rows = 1\ncolumns = 5\nshapes = [[0, 1, 2, 3]]\ncompleting = "wins"\nfalls = true')
    played = ttt("play --game tower.toml --seed 0", typed="1\n1\nq\n")
    assert "Column 1 is full. Choose from " in played.err
    assert "You left the match." in played.out


def test_programs_and_lessons_use_squares(ttt):
    answers = ttt("engine", LINEAR, typed="." * 42 + "\n" + "." * 38 + "X...\n").out.split()
    assert int(answers[0]) in range(35, 42)
    assert int(answers[1]) in (31, 35, 36, 37, 39, 40, 41)
    assert "that was a win for me" in ttt("teach --as X", LINEAR, DOWN_THE_LEFT).err
    assert " XO..... " in ttt("trace", LINEAR, DOWN_THE_LEFT).out
    assert "square 3 would float" in ttt("teach --as X", LINEAR, "3", code=2).err


def test_a_race_is_led_by_strength(ttt):
    assert "Strength" in ttt("race table linear --game 7x6 --games 1 --seeds 1 --chart race.png").out
    assert Path("race.png").exists()


@pytest.mark.parametrize("command", ["train --games 1", "play", "stats", "engine"])
def test_a_method_that_has_not_opted_in_is_refused(ttt, command):
    method = f"{Path(__file__).parents[1] / 'methods.py'}:First"
    assert "cannot play where marks fall" in ttt(command, "--game 7x6 --method", [method], code=2).err


@pytest.mark.parametrize("command", ["train --games 1", "trace", "race discovery --games 1 --seeds 1"])
def test_a_retired_setting_gets_a_note(ttt, command):
    assert "no setting called 'large.book'" in ttt(command, "--set large.book=0", code=2).err
