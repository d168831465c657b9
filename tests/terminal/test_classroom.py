"""A class's worth of learners, and errors whose advice is followed to the letter."""

import ast
import csv
import io
import json
import re
import shlex
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from bot.app import FEATURES
from bot.base.exits import Exit
from bot.charts import racing
from bot.chat import routing, slash
from learner import Brain, built_in
from learner.training import archive
from tests import methods
from tests.fixtures.write import FOLDER

ROOT = Path(__file__).parents[2]
POLICY = [f"policy:{methods.__file__}:first_action"]


def own(name):
    return [f"{methods.__file__}:{name}"]


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


def follow(ttt, message):
    """Run every `ttt` command that it recommends."""
    commands = re.findall("`ttt (.+?)`", message)
    assert commands
    return [ttt(shlex.split(command.replace("\\", "/"))) for command in commands]


def test_the_ages_under_a_long_race_stand_apart(monkeypatch):
    monkeypatch.setattr(racing, "to_png", lambda figure: figure)
    rows = [{"games": games, **dict.fromkeys(racing.TITLES, 0.5)} for games in (0, 200_000)]
    figure = racing.draw({"table": [rows]}, built_in("classic"), None)
    figure.draw_without_rendering()
    assert len(figure.axes[0].get_xticklabels()) > 5
    for axes in figure.axes:
        boxes = [label.get_window_extent().padded(8) for label in axes.get_xticklabels()]
        assert len(boxes) >= 3
        assert not any(left.overlaps(right) for left, right in pairwise(boxes))


def test_a_race_compares_exploration_ranks_its_racers_and_charts_weights(ttt):
    result = ttt(
        "race", own("First"), "linear,explore=0 linear,explore=1..0.1 --games 60 --seeds 1 --csv - --weights w.png"
    )
    ends = {row["method"]: row for row in rows_in(result.out) if row["games"] == "60"}
    ttt("train --method linear --games 60 --seed 0 --explore 1..0.1")
    stats, stored = ttt.stats("--method linear"), rows_in(ttt("stats --method linear --csv - --weights s.png").out)
    assert float(ends["linear, explore=1..0.1"]["weight: constant"]) == stats["weights"]["constant"]
    assert float(stored[-1]["expected_loss"]) == pytest.approx(stats["expected_loss"], abs=1e-6)
    assert (stored[0]["weight: constant"], ends["First"]["weight: constant"]) == ("0.0", "")
    losses = re.findall(r"^ ?\S.*? (\d\.\d{3}) ", result.err, re.MULTILINE)
    assert losses == sorted({f"{float(row['expected_loss']):.3f}" for row in ends.values()})
    assert all(Path(picture).read_bytes().startswith(b"\x89PNG") for picture in ("w.png", "s.png"))
    assert "Did you mean explore" in ttt("race linear,explor=1 --games 1", code=2).err
    assert "shows its weights" in ttt("stats --method table --weights t.png", code=2).err
    for wrong in "5", "1..2", "0..0..0", "often":
        assert "share from 0 to 1" in ttt(f"race linear,explore={wrong} --games 1", code=2).err


def test_classmates_brains_play_all_against_all_though_their_methods_share_a_name(ttt, monkeypatch):
    for student, last in ("ann", False), ("ben", True):
        Path(f"{student}.py").write_text(
            "from tests.methods import First, Taste\n"
            f"class Q(First):\n    def __init__(self, size, tuning): super().__init__(size, Taste({last}))\n"
        )
        ttt(f"export {student}.brain --method {student}.py:Q")
    refused = ttt("bout ann.brain ben.brain --method ann.py:Q --method ben.py:Q", code=2)
    assert "FILE@FILE.py:Class" in refused.err
    assert "another name" in ttt("train --games 1 --method ann.py:Q --opponent ben.py:Q", code=2).err
    assert re.findall(r"\w+.py:Q", ttt("race ann.py:Q ben.py:Q --games 1 --seeds 1").out) == ["ann.py:Q", "ben.py:Q"]
    monkeypatch.setattr("learner.registry._added", {})
    assert "is not installed" in ttt("bout ann.brain@ann.py:Q ben.brain", code=2).err
    players = "bout ann.brain@ann.py:Q ben.brain@ben.py:Q minimax", POLICY, "--games 4 --seed 0"
    league = json.loads(ttt(*players, "--json").out)
    assert (len(league["bouts"]), league["standings"][0]["player"], league["standings"][0]["lost"]) == (6, "minimax", 0)
    # Ann's and the policy are alike, so X always wins. Against Ben's, each takes its own row.
    assert [[bout[key] for key in ("won", "lost", "different_games")] for bout in league["bouts"][:3:2]] == [
        [2, 2, 2],
        [2, 2, 1],
    ]
    assert re.search(r"1 +minimax +[\d.]+ +- +\d+ +\d+ +\d+", ttt(*players).out)


def test_each_classmates_policy_imports_the_files_beside_its_own(ttt):
    for student, pick in ("ann", 0), ("ben", -1):
        Path(student).mkdir()
        Path(student, "their_agent.py").write_text(f"def move(observation, mask): return mask.nonzero()[0][{pick}]")
        Path(student, "policy.py").write_text("from their_agent import move")
    result = json.loads(ttt("bout policy:ann/policy.py:move policy:ben/policy.py:move --games 2 --json").out)
    assert result["different_games"] == 2


def test_a_notebooks_snapshot_enters_a_bout_and_a_database(ttt):
    Path("n.brain").write_bytes(Brain(built_in("misere"), "table").snapshot())
    assert json.loads(ttt("bout n.brain random --games 2 --json").out)["games"] == 2
    assert "Misère" in follow(ttt, ttt("import n.brain").err)[0].out


def test_an_outside_policy_is_an_opponent(ttt):
    assert "against the policy" in ttt("train --games 2 --method table --opponent", POLICY).err
    assert "table" in ttt("race table --games 2 --seeds 1 --opponent", POLICY).out
    assert "policy:FILE.py:function" in ttt("bout random", [f"policy:{methods.__file__}:nothing"], code=2).err


def test_a_plug_ins_custom_brain_is_played_imported_and_reached_as_the_messages_say(ttt, monkeypatch):
    Path("row.toml").write_text('rows = 2\ncolumns = 3\ncompleting = "wins"\nshapes = [[0, 1, 2]]')
    mine = "--method", own("First")
    ttt("train --games 3 --game row.toml", *mine)
    ttt("export", ["my q.brain"], "--game row.toml", *mine)
    Path("row.toml").unlink()
    for command in ["bout", "my q.brain", "random"], ["import", "my q.brain", "--db", "other.db", "--server", "5"]:
        monkeypatch.setattr("learner.registry._added", {})
        assert "add --method FILE.py:Class" in ttt(command, code=2).err
        ttt(command, *mine)
    told = ttt(command, *mine).err
    monkeypatch.setattr("learner.registry._added", {})
    stats, export = follow(ttt, told)
    assert ("3 games" in stats.out, "(3 games)" in export.err, "/ttt admin settings" in told) == (True, True, False)


def test_python_opens_an_exported_file(ttt):
    ttt("train --games 5 --method linear --game misere")
    ttt("export m.brain --method linear --game misere")
    restored = Brain.restore(built_in("misere"), "linear", Path("m.brain").read_bytes())
    assert (restored.games, Brain.load("m.brain").snapshot()) == (5, restored.snapshot())


def test_stats_are_of_what_a_forgetful_method_stored(ttt):
    mine = "--method", own("Forgets")
    assert "warning: the Forgets method plays differently" in ttt("train --games 3", *mine).err
    ttt("train --games 3 --method", own("First"))
    assert ttt.stats(*mine)["against_random"] == ttt.stats("--method", own("First"))["against_random"]
    assert [row["games"] for row in rows_in(ttt("stats --csv -", *mine).out)][-2:] != ["2", "3"]


@pytest.mark.parametrize("seal", ["kept", "removed"])
@pytest.mark.every_checkup
def test_an_edited_curve_is_not_believed(ttt, seal):
    ttt("train --games 8 --method linear --seed 0")
    ttt("export a.brain --method linear")
    arrays = archive.unpack(Path("a.brain").read_bytes())
    label = json.loads(arrays["label"].tobytes())
    for checkup in label["curve"]:
        checkup["report"] |= {"weak_spots": 0, "flawless": True, "unbeatable": True}
    label["seal"] = label["seal"] if seal == "kept" else None
    Path("a.brain").write_bytes(archive.pack(arrays | {"label": np.array(json.dumps(label).encode())}))
    told = ttt("import a.brain --db other.db").err
    newborn, *earlier, last = rows_in(ttt("stats --method linear --db other.db --csv -").out)
    assert {row[key] for row in (newborn, last) for key in ("flawless", "claimed")} == {"False"}
    assert ("has been edited" in told, "marked as claimed" in told) == (seal == "kept", seal == "removed")
    assert {row["claimed"] for row in earlier} == (set() if seal == "kept" else {"True"})


def test_a_released_sealed_file_is_not_taken_for_edited(ttt):
    assert "marked as claimed" in ttt("import", [FOLDER / "brain-1-sealed.brain"]).err


def recommended(prefix):
    """Whatever the source's messages put between backticks."""
    for file in (file for package in ("bot", "learner", "storage") for file in (ROOT / package).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                yield from re.findall(f"`{prefix} ([^`]+)`", node.value)


def test_every_command_that_a_message_names_runs(ttt):
    """test_demo.py runs the demo, and tests/faults/test_sweep.py every command of `/ttt`."""
    routing.load(FEATURES)
    known = {command.qualified_name for command in slash.group(in_demo=True).walk_commands()}
    assert {f"ttt {line}" for line in recommended("/ttt")} <= known
    ttt("train --games 1 --method table")
    ttt("backup FILE")
    lines = set(recommended("ttt")) - {"demo"}
    assert len(lines) > 3
    for line in sorted(lines):
        ttt(
            line.replace("FILE", "FILE" if "restore" in line else "out"),
            typed="",
            code=Exit.NO_TOKEN if line == "doctor" else 0,
        )
