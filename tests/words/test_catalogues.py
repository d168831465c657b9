"""The catalogues are complete and sound, and nothing is said without them."""

import ast
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from babel.messages import Catalog

from bot.words import compiling, extraction, names
from bot.words.catalogue import ENGLISH, FOLDER, Language, closest, languages
from bot.words.language import _, capitalised, number, percent, speaking

ROOT = Path(__file__).parents[2]
FILES = sorted(FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def english():
    return extraction.template()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_catalogue_lacks_a_message_or_changes_its_blanks(file, english):
    """If this fails, run scripts/translate."""
    assert {message.id for message in compiling.read(file)} == {message.id for message in english}
    catalog = extraction.updated(file, english)
    assert not list(extraction.problems(catalog))
    assert "brain = " in catalog.header_comment


@pytest.mark.parametrize(
    ("code", "source", "translation", "fault"),
    [
        ("de", "{who} wins.", "{wer} gewinnt.", "blanks"),
        ("de", "{who} wins.", "{who} gewinnt. {", "brace"),
        ("de", "{who} wins.", "{who.__class__} gewinnt.", "blanks"),
        ("de", "Try `/ttt help`.", "Nimm `/ttt hilfe`.", "backticks"),
        ("de", "**I win.**", "**Sieg.", "\\*\\*"),
        ("de", "### This month", "Dieser Monat", "###"),
        ("de", "Resign", " ", "blank"),
        ("de", "win", "gewinnt", "limit is 4"),
        ("de", ("{n} game", "{n} games"), ("ein Spiel", "{n} Spiele"), "blanks"),
        ("ru", ("a game", "{n} games"), ("одна игра", "{n} игры", "{n} игр"), "blanks"),
    ],
)
def test_an_unsound_translation_is_found(code, source, translation, fault):
    catalog = Catalog(code)
    catalog.add(source, translation, auto_comments=["At most 4 characters."] * (source == "win"))
    [problem] = extraction.problems(catalog)
    assert re.search(fault, problem)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_one_file_adds_a_language_and_english_fills_its_gaps(tmp_path, monkeypatch, caplog, encoding):
    monkeypatch.setattr(extraction, "FOLDER", tmp_path)
    assert extraction.main(["it"]) == 1
    text = (file := tmp_path / "it.po").read_text("utf-8")
    for source, translation in ("Why?", "Perché?"), ("Move {move}", "Mossa {mossa}"):
        text = text.replace(f'msgid "{source}"\nmsgstr ""', f'msgid "{source}"\nmsgstr "{translation}"')
    file.write_text(text.replace("charset=utf-8", "charset=uft-8"), encoding, newline="\r\n")
    with speaking(Language("it", file)):
        assert [_("Why?"), _("Move {move}", move=4), _("Resign")] == ["Perché?", "Move 4", "Resign"]
        assert _("+{n} point.", "+{n} points.", n=12_345) == "+12.345 points."
    assert "'Move {move}' is left in English" in caplog.text
    extraction.main([])
    assert "Perché?" in file.read_text("utf-8")


@pytest.mark.parametrize("content", [b'msgstr "Perch\xe9?"', b"nonsense", b'msgstr "Come?', b'msgstr "A "b" c"'])
def test_a_catalogue_that_cannot_be_read_leaves_english(tmp_path, caplog, content):
    (file := tmp_path / "it.po").write_bytes(b'msgid "Why?"\n' + content)
    with speaking(Language("it", file)):
        assert _("Why?") == "Why?"
    assert "it.po, which cannot be read" in caplog.text


def test_regional_variants_fall_back():
    wanted = {"es-419": "es", "es-ES": "es", "pt-PT": "pt_BR", "PT_br": "pt_BR", "en-GB": "en", "de": "de"}
    assert {locale: closest(locale).code for locale in wanted} == wanted
    assert closest("ja") is closest("") is closest(None) is None


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["12,345", "50%", "a, b and c", "a or b", "Iki"]),
        ("de", ["12.345", "50\xa0%", "a, b und c", "a oder b", "Iki"]),
        ("ru", ["12\xa0345", "50\xa0%", "a, b и c", "a или b", "Iki"]),
        ("tr", ["12.345", "%50", "a, b ve c", "a veya b", "İki"]),
    ],
)
def test_numbers_and_lists_follow_the_language(code, expected):
    with speaking(languages()[code]):
        lists = names.listed(["a", "b", "c"]), names.listed(["a", "b"], "or")
        assert [number(12_345), percent(0.5), *lists, capitalised("iki")] == expected


def test_russian_has_three_plurals():
    with speaking(languages()["ru"]):
        words = [_("{n} day", "{n} days", n=n) for n in (1, 3, 7, 14, 21)]
    assert words == ["1 день", "3 дня", "7 дней", "14 дней", "21 день"]
    assert len({language.name for language in languages().values()}) == len(FILES) + 1
    assert ENGLISH.name == "English"


NOT_SHOWN = {
    *("any way", "one way", "axes fraction", "offset points", "lower center", "Software", "Noughty"),
    *("a win", "a draw", "a loss"),  # the terminal's
    *("A ping could not be deleted: %s", "A duellist could not be pinged: %s"),  # the log's
    "Could not post in server %s, and will not try again today: %s",
    *(f"admin {name}" for name in ("games", "reset", "restore", "settings", "undo")),  # commands
    "<a?:[A-Za-z0-9_]{2,32}:[0-9]{13,20}>",
}


def unmarked(node):
    """The strings that look like English, and that the catalogue would miss."""
    if isinstance(node, ast.Constant):
        if isinstance(node.value, str) and re.search(r"[A-Z][a-z]|\b[A-Za-z]+\W* \W*[a-z]{2}", node.value):
            yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        marked = isinstance(node, ast.Call) and ast.unparse(node.func) in extraction.MARKERS
        for child in ast.iter_child_nodes(node):
            if not (marked and isinstance(child, ast.Constant) and child in node.args):
                yield from unmarked(child)


def test_no_branch_of_any_screen_has_english_outside_the_catalogue():
    words = [f"words/{name}.py" for name in ("ladder", "learning", "lessons", "markup", "names", "reasons", "refusals")]
    charts = [
        f"charts/{name}.py" for name in ("ascent", "canvas", "curve", "films", "growth", "mind", "shapes", "timeline")
    ]
    patterns = [f"features/*/{part}{form}.py" for part in ("screens", "commands") for form in ("", "/*")]
    patterns += [f"chat/{name}.py" for name in ("cards", "boards", "drawings", "glossary", "slash")] + words + charts
    files = [file for pattern in patterns for file in (ROOT / "bot").glob(pattern)]
    assert {text for file in files for text in unmarked(ast.parse(file.read_text("utf-8")))} == NOT_SHOWN


def test_the_wheel_has_the_compiled_catalogues(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    built = sorted((tmp_path / "bot/words/catalogues").iterdir())
    assert [file.name for file in built] == [f"{file.stem}.mo" for file in FILES]
    assert [Language(file.stem, file).name for file in built] == [languages()[file.stem].name for file in FILES]
