"""Checks a `.po` file, and compiles it. A message that is unsound is left out, so English is said in its place."""

import io
import logging
import re
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog, Message, mofile, pofile

log = logging.getLogger(__name__)

LIMIT = re.compile(r"At most (\d+) characters")
"""In a comment for translators."""
LINE = re.compile(r'(#.*|(msg\S+\s+)?"([^"\\]|\\.)*")?')
STYLE = re.compile(r"^(?:###|-#) ", re.MULTILINE)


def read(file: Path) -> Catalog:
    text = file.read_text("utf-8-sig")
    for number, line in enumerate(text.split("\n"), 1):
        if not LINE.fullmatch(line.strip()):  # Babel would silently drop a letter in place of a missing quote.
            raise ValueError(f'line {number} must be a comment, or have one text in "quotes"')
    try:
        catalog = pofile.read_po(io.StringIO(text), locale=file.stem, abort_invalid=True)
    except (pofile.PoFileError, UnknownLocaleError) as error:
        raise ValueError(str(error)) from error
    catalog.charset = "utf-8"  # Whatever its header says, that is how it was read.
    return catalog


def compiled(file: Path) -> bytes:
    catalog, out = read(file), io.BytesIO()
    for message in [message for message in catalog if message.id]:
        if not all(forms(message.string)):
            catalog.delete(message.id)
        elif fault := next(faults(message, catalog), None):
            log.warning("%s: %r is left in English, since %s", file.name, forms(message.id)[0], fault)
            catalog.delete(message.id)
    mofile.write_mo(out, catalog)
    return out.getvalue()


def faults(message: Message, catalog: Catalog) -> Iterator[str]:
    english, translated = forms(message.id), forms(message.string)
    limits = [int(most) for most in LIMIT.findall(" ".join(message.auto_comments))]
    for index, text in enumerate(translated):
        wanted, found = set(blanks_in(english[-1])), set(blanks_in(text))
        if found != wanted and not (found == wanted - {"n"} and _may_omit_the_number(message, catalog, index)):
            yield f"its blanks must be {sorted(wanted)}, not {sorted(found)}"
        if not text.count("{") == text.count("}") == len(blanks_in(text)):
            yield "it has a stray brace"
        if sorted(re.findall("`.*?`", text)) != sorted(re.findall("`.*?`", english[-1])):
            yield "what is between backticks must stay as it is"
        if text.count("**") != english[-1].count("**"):
            yield "it must have as many ** as the English"
        if STYLE.findall(text) != STYLE.findall(english[-1]):
            yield "its lines must start with ### and -# as the English does"
        if not text.strip():
            yield "it is blank"
        if limits and len(text) > min(limits):
            yield f"it has {len(text)} characters, and the limit is {min(limits)}"


def blanks_in(text: str) -> list[str]:
    return re.findall(r"\{([^{}]*)\}", text)


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _may_omit_the_number(message: Message, catalog: Catalog, index: int) -> bool:
    """As in "a minute is left". Russian cannot, since its form for 1 is also its form for 21."""
    form_for = c2py(catalog.plural_expr)
    spelled_out = "n" not in blanks_in(forms(message.id)[0])
    return message.pluralizable and spelled_out and all(form_for(n) != index for n in range(2, 122))
