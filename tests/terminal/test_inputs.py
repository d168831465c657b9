"""Settings, rules files and choices, as people type and save them."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.inputs import InputError, decode, pick
from bot.base.settings import VARIABLES, Settings, load_settings
from bot.terminal.options import rules_for
from learner.games.rules import parse

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

TOKEN = "made-up.token_for.the-tests"
CLEAN = {"DISCORD_TOKEN": TOKEN, "TTT_DB": "my data/nöughty.db", "TTT_QUIET_MINUTES": "2.5", "TTT_LOG_LEVEL": "DEBUG"}
RULES = 'rows = 2\ncolumns = 3\nshapes = [[0, 1], [2, 4, 5]]  # café\ncompleting = "loses"\n'

encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
newlines = st.sampled_from(["\n", "\r\n", "\r", "\n\n"])
spaces = st.sampled_from(["", " ", "\t", "  ", "\xa0"])
cases = st.sampled_from([str.upper, str.lower, str.title])


def with_file(data, read):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file.txt")
        path.write_bytes(data)
        return read(str(path))


def load(data, **environment):
    warnings = []
    return with_file(data, lambda path: load_settings({"TTT_ENV_FILE": path, **environment}, warnings.append)), warnings


@st.composite
def env_files(draw):
    lines = draw(st.lists(st.sampled_from(["# a comment", "OTHER=1", "PATH=$PATH:/x", "stray words", ""]), max_size=3))
    for name, value in CLEAN.items():
        if name == "DISCORD_TOKEN":
            value = draw(st.sampled_from(["", "Bot ", "bot  "])) + value
        opening, closing = draw(st.sampled_from([("", ""), ('"', '"'), ("'", "'"), ("“", "”")]))
        start, end = draw(st.sampled_from(["", "export ", "SET ", "  "])), draw(st.sampled_from(["", " ", " # why"]))
        lines.append(f"{start}{draw(cases)(name)}{draw(spaces)}={draw(spaces)}{opening}{value}{closing}{end}")
    return draw(newlines).join(draw(st.permutations(lines))).encode(draw(encodings))


@seeded
@given(env_files())
def test_an_untidy_env_file_reads_as_a_clean_one(data):
    loaded, warnings = load(data)
    assert (loaded, warnings) == (Settings.model_validate(CLEAN), [])
    assert loaded.token.get_secret_value() == TOKEN


@seeded
@given(st.sampled_from(VARIABLES[:-1]), st.text(max_size=20) | st.binary(max_size=20))
def test_any_value_is_read_or_refused_without_quoting_the_token(name, value):
    data = f"DISCORD_TOKEN={TOKEN}\n{name}=".encode() + (value.encode() if isinstance(value, str) else value)
    try:
        said = repr(load(data))
    except InputError as error:
        said = str(error)
    assert TOKEN not in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"\n\nDISCORD_TOKEN: {TOKEN}", "line 3"),
        (f'DISCORD_TOKEN="{TOKEN}', "line 1"),
        (f"DISCORD_TOKEN={TOKEN} oops", "DISCORD_TOKEN: it has a space"),
        ("TTT_QUIET_MINUTES=soon", "TTT_QUIET_MINUTES"),
        ("TTT_QUIET_MINUTES=0", "TTT_QUIET_MINUTES"),
        ('TTT_DB="C:\\new\\t.db"', "single quotes"),
        ("TTT_PRIVACY_URL=example.org/privacy", "TTT_PRIVACY_URL: .* starts with https://"),
        ("TTT_PRIVACY_URL=https://example.org/a b", "TTT_PRIVACY_URL: .* no spaces"),
        ("TTT_PRIVACY_URL=https://example.org:port", "TTT_PRIVACY_URL: .* invalid port"),
        ("TTT_PRIVACY_URL=https://privacy", "TTT_PRIVACY_URL: .* a host"),
        ("TTT_SUPPORT_URL=mailto:me@example.org", "TTT_SUPPORT_URL: .* starts with https://"),
        (f"TTT_SUPPORT_URL=https://me:{TOKEN}@example.org", "TTT_SUPPORT_URL: it has a login"),
        ("TTT_SUPPORT_URL=https://example.org/" + "é" * 100, "TTT_SUPPORT_URL: .* 512 characters"),
        ("TTT_SHARDS=3-1", "TTT_SHARDS"),
        ("TTT_SHARDS=0-4\nTTT_SHARD_COUNT=4", "TTT_SHARD_COUNT"),
    ],
)
def test_a_bad_setting_is_named(line, cause):
    with pytest.raises(InputError, match=cause) as refused:
        load(line.encode())
    assert TOKEN not in str(refused.value)


def test_links_are_optional_and_come_out_as_discord_takes_them():
    loaded, _ = load("TTT_PRIVACY_URL=HTTPS://Example.org/vie-privée#bot\nTTT_SUPPORT_URL=".encode())
    assert (loaded.privacy_url, loaded.support_url) == ("https://example.org/vie-priv%C3%A9e#bot", None)


def test_the_environment_wins_and_a_misspelt_setting_is_reported():
    loaded, warnings = load(b"TTT_CACHE_MB=1\nttt_quiet_minute=1\nDISCORD_BOT_TOKEN=x", TTT_CACHE_MB="2", TTT_ZZZ="1")
    assert (loaded.cache_mb, loaded.quiet_minutes, loaded.token) == (2, 5, None)
    assert warnings == [
        "DISCORD_BOT_TOKEN is ignored; if it holds the bot's token, rename it to DISCORD_TOKEN",
        "TTT_QUIET_MINUTE is not a setting and is ignored; did you mean TTT_QUIET_MINUTES?",
        "TTT_ZZZ is not a setting and is ignored",
    ]


def test_the_example_file_has_every_setting_with_its_default():
    example = (Path(__file__).parents[2] / ".env.example").read_bytes()
    assert load(example) == (Settings(), [])
    loaded, warnings = load(example.replace(b"# TTT_", b"TTT_"))
    assert (loaded.model_fields_set, warnings) == (set(Settings.model_fields) - {"token"}, [])
    examples = {"db", "workers", "test_server", "shard_count", "shards", "privacy_url", "support_url"}
    assert loaded.model_dump(exclude=examples) == Settings().model_dump(exclude=examples)


@seeded
@given(encodings, newlines, spaces, cases, st.sampled_from(["", 'name = "mine"\n']), st.booleans())
def test_an_untidy_rules_file_reads_as_a_clean_one(encoding, newline, space, case, extra, curly):
    text = (extra + case(RULES)).replace(" = ", f"{space}={space}").replace("\n", newline)
    text = text.replace(case('"loses"'), "“loses”") if curly else text
    assert with_file(text.encode(encoding), rules_for) == parse(RULES)


@seeded
@given(st.binary(max_size=60))
def test_any_other_file_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"file\.txt"):
        with_file(data, rules_for)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["", "A=€", "TTT_DB=misère€.db", "# Данные 🙂\nA=\ufffd"])
def test_every_form_of_unicode_is_read_exactly_and_in_silence(text, mark, encoding, caplog):
    assert (decode((mark + text).encode(encoding)), caplog.text) == (text, "")


@pytest.mark.parametrize("text", ["A=café", "A=×", "TTT_DB=São João – Œuvre.db"])
def test_so_is_a_short_file_from_an_old_windows_editor(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "data",
    [b"A=1\n" + "TTT_DB=a.db\r\n".encode("utf-16-le"), "A=1".encode("utf-16")[:-1], b"A=\x81\x8d"],
    ids=["appended to by PowerShell", "cut short", "in no encoding"],
)
def test_a_file_that_would_be_misread_is_refused(data):
    with pytest.raises(InputError, match="is not text; save it as UTF-8"):
        load(data)


def test_a_rules_file_has_a_size_limit():
    with pytest.raises(InputError, match="larger than 64 KB"):
        with_file(RULES.encode() + b"#" * 70_000, rules_for)


@pytest.mark.parametrize(("typed", "meant"), [(" Misère ", "misere"), ("5 × 5", "5x5"), ("Own_Proof", "own proof")])
def test_choices_as_people_type_them(typed, meant):
    assert pick("choice", typed, ["misere", "5x5", "own proof"]) == meant
