"""What a host, or whoever set it up, may hand the program."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot import __version__

ROOT = Path(__file__).parents[2]


def run(*arguments, folder, typed=b"", **env):
    env = os.environ | {"PYTHONPATH": str(ROOT)} | env
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, input=typed, env=env, capture_output=True)


@pytest.mark.parametrize("way", [["-m", "bot"], [ROOT / "main.py"]], ids=["module", "one file"])
def test_the_ways_to_start_it(ttt, tmp_path, way):
    assert run(*way, "--version", folder=tmp_path).stdout.split() == [b"noughty", __version__.encode()]


def test_requirements_are_the_dependencies():
    listed = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert listed == tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]


def test_workers_do_not_run_an_unguarded_launcher_again(tmp_path):
    (launcher := tmp_path / "start.py").write_text(
        "import asyncio\nfrom bot.school.workers import Worker\nprint('started')\n"
        "worker = Worker()\nprint(asyncio.run(worker.run(abs, -3)))\nworker.close()\n"
    )
    assert run(launcher, folder=tmp_path).stdout.split() == [b"started", b"3"]


@pytest.mark.parametrize("encoding", ["cp932", "ascii"])
def test_no_encoding_stops_it(ttt, tmp_path, encoding):
    ended = run(
        "-m", "bot", "play", "--game", "misere", folder=tmp_path, typed=b"\xff\x81\nq\n", PYTHONIOENCODING=encoding
    )
    assert (ended.returncode, b"three in a line loses" in ended.stdout) == (0, True)


def test_an_old_sqlite_is_refused_with_the_remedy(ttt, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for command in "doctor", "train --games 1":
        assert "needs 3.35 or later; use a newer system" in ttt(command, code=5).err


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("sqlite:///data/bot.db", "a URL"),
        ("sqlite+aiosqlite:///bot.db", "a URL"),
        ("postgres://me:hunter2@host/db", "a URL"),
        ("file:bot.db?mode=rwc", "a URL"),
        (":memory:", "outlive"),
        ("$NO_SUCH_VARIABLE/bot.db", "not set"),
        ("%NO_SUCH_VARIABLE%/bot.db", "not set"),
        ("data/", "a folder"),
        ("bot.db # the database", "a comment"),
        pytest.param("C:\\data\\bot.db", "not Windows", marks=pytest.mark.posix("no drives")),
    ],
)
def test_a_database_that_is_not_a_path_is_refused(ttt, monkeypatch, tmp_path, typed, problem):
    assert problem in ttt("train --games 0 --db", [typed], code=2).err
    monkeypatch.setenv("TTT_DB", typed)
    refusal = ttt("train --games 0", code=2).err
    assert problem in refusal
    assert "hunter2" not in refusal
    assert not list(tmp_path.iterdir())


@pytest.mark.posix("colons in names")
def test_but_one_that_was_made_under_such_a_name_still_opens(ttt, monkeypatch, tmp_path):
    ttt("train --games 1 --method table --db", [tmp_path / "sqlite:" / "bot.db"])
    monkeypatch.setenv("TTT_DB", "sqlite:///bot.db")
    assert ttt.stats("--method table")["games"] == 1


@pytest.mark.parametrize("name", ["TOKEN", "BOT_TOKEN"])
def test_another_bots_name_for_the_token_gets_a_hint(ttt, tmp_path, name):
    (tmp_path / ".env").write_text(f"{name}=hunter2\n")
    said = ttt("bot", code=3).err
    assert f"{name} is ignored; if it holds the bot's token, rename it to DISCORD_TOKEN" in said
    assert "hunter2" not in said


def test_required_arguments_are_enforced(ttt):
    for command in "train", "teach 0 3 1 4 2", "backup", "restore":
        assert "Missing" in ttt(command, code=2).err


def test_a_key_of_many_parts_and_a_long_line_are_refused_at_once(ttt, tmp_path):
    (tmp_path / "deep.toml").write_text("a." * 32_000 + "a = 1")
    assert "line 1 has more than 120 dots" in ttt("stats --game deep.toml", code=2).err
    answers = ttt("engine", typed="X" * 3_000_000 + "\nXXXOO....\n").out.splitlines()
    assert answers == ["error: a line may have up to 1,000 bytes", "X wins"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_chart_is_the_same_whatever_the_users_plotting_set_up(ttt, tmp_path, encoding):
    ttt("stats --method table --chart plain.png")
    for folder in tmp_path, tmp_path / "elsewhere":
        folder.mkdir(exist_ok=True)
        (folder / "matplotlibrc").write_text("text.usetex: True\nsavefig.bbox: tight\nnonsense\n", encoding)
    theirs = {"MPLBACKEND": "module://matplotlib_inline.backend_inline", "MATPLOTLIBRC": str(folder)}
    ended = run("-m", "bot", "stats", "--method", "table", "--chart", "theirs.png", folder=tmp_path, **theirs)
    assert ended.stderr.split() == [b"Wrote", b"theirs.png"]
    assert (tmp_path / "theirs.png").read_bytes() == (tmp_path / "plain.png").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "train --games 1 --set no_such_setting=1",
        "train --games 1 --method linear --set rate=fast",
        "train --games 1 --method broken.py:Broken",
        "train --games 1 --opponent broken.py:Broken",
        "teach --as X 0 3 1 4 2 --method broken.py:Broken",
        "play --method broken.py:Broken",
    ],
)
def test_a_command_that_is_refused_leaves_no_database(ttt, tmp_path, command):
    (tmp_path / "broken.py").write_text(
        "from learner.methods.table import Table\n"
        "class Broken(Table):\n    name = 'broken'\n    def __init__(self, *_, **__): raise RuntimeError('no good')\n"
    )
    assert re.search("no_such_setting|rate|no good", ttt(command, code=2).err)
    assert not ttt.db.parent.exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device stands in for a full disk")
class TestAFullDisk:
    @pytest.mark.parametrize("command", ["export", "games", "stats --csv"])
    def test_under_a_file(self, ttt, command):
        assert "cannot write /dev/full: No space left" in ttt(command, "/dev/full --game classic", code=5).err

    @pytest.mark.parametrize("command", ["games -", "stats --method table", "stats --method table --json"])
    def test_under_standard_output(self, ttt, command):
        env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": ""}
        with Path("/dev/full").open("wb") as full:
            words = [sys.executable, "-m", "bot", *command.split()]
            ended = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, env=env, text=True)
        [line] = ended.stderr.splitlines()
        assert (ended.returncode, "No space left" in line) == (5, True)


BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""


def test_a_venv_that_another_python_made_is_rebuilt(tmp_path):
    (tmp_path / "scripts").mkdir()
    launcher = shutil.copy(ROOT / "scripts" / "launch.py", tmp_path / "scripts")
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )

    def installs():
        ended = run(launcher, "setup", "demo", folder=tmp_path, PIP_NO_INDEX="1")
        assert ended.returncode == 0, ended.stderr
        return b"Installing" in ended.stderr

    assert [installs(), installs()] == [True, False]
    config = tmp_path / ".venv" / "pyvenv.cfg"
    made = config.read_text()
    config.write_text(re.sub(r"(?m)^version = .*", f"version = 3.{sys.version_info.minor - 1}.0", made))
    assert installs()
    assert config.read_text() == made


UNIT = ROOT / "deploy" / "noughty.service"


def test_the_service_keeps_its_database_in_its_own_private_folder_whatever_the_env_file_says(ttt):
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", UNIT.read_text()))
    _, *arguments = unit["ExecStart"].split()
    said = ttt(arguments, code=3).err
    assert f"TTT_DB is ignored, since --db names {Path('/var/lib', unit['StateDirectory'], 'noughty.db')}" in said
    assert (unit["UMask"], unit["StateDirectoryMode"]) == ("0077", "0700")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    (unit := tmp_path / UNIT.name).write_text(UNIT.read_text().replace("/opt/noughty/bin/ttt", sys.executable))
    ended = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    complaints = [line for line in ended.stderr.splitlines() if UNIT.name in line]
    assert ended.returncode == 0
    assert not [line for line in complaints if not re.search("RestartSteps|RestartMaxDelaySec", line)]
