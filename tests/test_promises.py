"""What the user docs show keeps working: Python names, commands, options, settings and JSON keys."""

import re
from operator import attrgetter
from pathlib import Path

from typer.main import get_command

import learner
from bot.app import FEATURES
from bot.base.settings import VARIABLES
from bot.chat import routing, slash
from bot.terminal.app import app
from tests.terminal.conftest import ttt  # noqa: F401

ROOT = Path(__file__).parents[1]
PAGES = {page.stem: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(text for name, text in PAGES.items() if name != "architecture")


def first_cells(page, heading):
    """What is in code type in the first column of the table under a heading."""
    table = PAGES[page].partition(f"{heading}\n")[2].partition("\n#")[0]
    names = [name for cell in re.findall(r"^\|(.*?)\|", table, re.M) for name in re.findall("`(.+?)`", cell)]
    assert names
    return names


def test_python_names():
    names = {name.partition("(")[0] for name in first_cells("reference", "## In Python")}
    names |= {*re.findall(r"\blearner\.((?:envs\.)?\w+)\(", MANUAL)} - {"options"}
    names |= {name for line in re.findall("from learner import (.*)", MANUAL) for name in line.split(", ")}
    assert all(attrgetter(name)(learner) is not None for name in names)
    assert {name.partition(".")[0] for name in names} <= set(learner.__all__)


def test_terminal_commands_and_their_options():
    commands = get_command(app).commands
    options = {
        name: {word for part in command.params for word in part.opts + part.secondary_opts}
        for name, command in commands.items()
    }
    shown = re.findall(r"(?:^|`|/)ttt ([a-z]+)([^`\n]*)", MANUAL.replace("`/ttt", "").replace(" /ttt", ""), re.M)
    assert {name for name, _ in shown} == commands.keys()
    for name, rest in [*shown, ("train", " ".join(first_cells("reference", "### `ttt train`")))]:
        assert set(re.findall(r"--[a-z-]+", rest)) <= options[name], name


def test_discord_commands_and_their_options():
    routing.load(FEATURES)
    real = {c.qualified_name: getattr(c, "parameters", ()) for c in slash.group(in_demo=False).walk_commands()}
    for line in first_cells("reference", "## In Discord"):
        name, rest = re.fullmatch(r"/(ttt (?:admin )?[\w-]+)(.*)", line).groups()
        assert set(re.findall(r"\w+", rest)) == {option.display_name for option in real.pop(name)}
    assert list(real) == ["ttt admin"]


def test_settings():
    assert set(
        re.findall(r"\b(?:TTT_[A-Z_]+|DISCORD_TOKEN)\b", MANUAL + (ROOT / ".env.example").read_text("utf-8"))
    ) == set(VARIABLES)
    successors = re.findall(r"^\| `.*\| `(\w+)[^|]*\|$", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)
    assert set() < {*successors} <= set(learner.Brain(learner.built_in("classic")).learner.tuning._fields)


def test_json_keys_and_csv_columns(ttt):  # noqa: F811
    assert set(ttt.stats("--method linear")) == set(first_cells("reference", "### `ttt stats --json`"))
    columns = ttt("stats --method linear --csv -").out.splitlines()[0].split(",")
    assert set(first_cells("reference", "### Curves")) - {"weight: NAME"} < set(columns)


def test_every_link_leads_somewhere():
    for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"):
        for path, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], page.name
