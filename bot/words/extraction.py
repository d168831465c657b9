"""Brings every catalogue up to date with the source, and lists what is left to do. Name a language to add it.

Babel merges and writes the catalogues. The source is read with `ast`, since Babel's reader misses a call inside an
f-string before Python 3.12, gives a comment to one message and not to a whole table, and cannot tell what is a button.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, pofile

from bot.words import compiling
from bot.words.catalogue import FOLDER, OWN_NAME
from learner import registry

PACKAGE = Path(__file__).parent.parent
MARKERS = ("_", "N_", "localised")
COMMENT = re.compile(r"\s*# Translators: (.*)")
LIMITS = {
    "localised": "It describes a command or an option. At most 100 characters.",
    "button": "A button: be brief, since three share a phone's width. At most 32 characters.",
}
LIMITS["start_button"] = LIMITS["button"]


def template() -> Catalog:
    catalog = Catalog(project="Noughty")
    catalog.add(OWN_NAME, auto_comments=["Not the word for English: put the name of this language, in this language."])
    for file in sorted(PACKAGE.rglob("*.py")):
        source, place = file.read_text("utf-8"), file.relative_to(PACKAGE).as_posix()
        for texts, comments in _messages(ast.parse(source), source.splitlines(), []):
            catalog.add(texts if texts[1:] else texts[0], locations=[(place, 0)], auto_comments=comments)
    for kind in registry.BUILT_IN.values():
        catalog.add(kind.summary, auto_comments=["It describes a method, in a menu. At most 100 characters."])
    return catalog


def _messages(node: ast.AST, lines: list[str], comments: list[str]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """A comment for translators applies to the whole statement below it."""
    if isinstance(node, ast.stmt):
        comments = COMMENT.findall(lines[node.lineno - 2])
    called = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
    arguments = node.args if isinstance(node, ast.Call) else []
    comments = [LIMITS[called]] if called in LIMITS else comments
    if called in MARKERS and (texts := tuple(str(a.value) for a in arguments if isinstance(a, ast.Constant))):
        yield texts, comments
    for child in ast.iter_child_nodes(node):
        yield from _messages(child, lines, comments)


def updated(file: Path, english: Catalog) -> Catalog:
    """A translation whose English has changed a little is kept as a suggestion, marked fuzzy."""
    old = compiling.read(file) if file.exists() else Catalog(file.stem, header_comment="# Glossary:")
    old.update(english, update_creation_date=False, keep_user_comments=True)
    for message in old:  # Babel takes "100% one" for a printf format, and flags it.
        message.flags &= {"fuzzy"} if message.id else set()
    return old


def problems(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if message.id:
            missing = message.fuzzy or not all(compiling.forms(message.string))
            for fault in ["it is not translated"] if missing else compiling.faults(message, catalog):
                yield f"{compiling.forms(message.id)[0]!r}: {fault}"


def write(file: Path, catalog: Catalog) -> None:
    """With only the headers that gettext needs, so that a file changes only when its messages do."""
    headers = (
        f"Language: {file.stem}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalog.plural_forms}",
    )
    top = [catalog.header_comment, 'msgid ""', 'msgstr ""', *(f'"{header}\\n"' for header in headers), "", ""]
    body = io.BytesIO()
    pofile.write_po(body, catalog, width=1000, omit_header=True, ignore_obsolete=True, include_lineno=False)
    file.write_bytes("\n".join(top).encode() + body.getvalue())


def main(codes: list[str]) -> int:
    if unknown := [code for code in codes if not localedata.exists(code)]:
        sys.exit(f"error: {unknown[0]} is not a language's code, such as it or zh_CN")
    english, left = template(), 0
    files = [FOLDER / f"{localedata.normalize_locale(code)}.po" for code in codes]
    for file in files or sorted(FOLDER.glob("*.po")):
        try:
            catalog = updated(file, english)
        except ValueError as error:
            sys.exit(f"error: {file.name}: {error}")
        write(file, catalog)
        found = list(problems(catalog))
        left += len(found)
        print(f"{file.name}: {len(catalog)} messages, {len(found)} to see to", *found[:20], sep="\n  ")
    return int(left > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
