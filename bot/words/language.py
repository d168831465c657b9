"""Text in the language that is being spoken. That is English, but inside `with speaking(...)`.

    _("{who} has won.", who=name)                        a whole sentence, with named blanks
    _("{n} game.", "{n} games.", n=count)                the form that fits the blank `n`
    WON = N_("{who} has won."), then _(WON, who=name)    a constant, which is translated when it is used

A blank takes a number, a name or a list of names, and never a part of the sentence's grammar.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal

from babel import lists, numbers

from bot.words.catalogue import ENGLISH, Language

_spoken = ContextVar("spoken", default=ENGLISH)

if TYPE_CHECKING:
    _Text = object  # So that mypy objects to a constant that is shown without `_`.
else:
    _Text = str


class Message(_Text):
    """English that has yet to be translated."""

    singular: str | None = None


def N_(text: str, plural: str | None = None) -> Message:
    message = Message(plural or text)  # type: ignore[call-arg]
    message.singular = text if plural else None
    return message


def _(text: str | Message, plural: str | None = None, /, **blanks: object) -> str:
    if isinstance(text, Message) and text.singular:
        text, plural = text.singular, str(text)
    translations = _spoken.get().translations
    if plural:
        count = blanks["n"]
        text = translations.ngettext(str(text), plural, count if isinstance(count, int) else 2)
    else:
        text = translations.gettext(str(text))
    filled = {name: number(value) if type(value) is int else value for name, value in blanks.items()}
    return text.format(**filled) if filled else text


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """It lasts across `await`, and other tasks do not notice it."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def number(value: int) -> str:
    return str(value) if abs(value) < 1000 else numbers.format_decimal(value, locale=spoken().locale)


def percent(fraction: float) -> str:
    return numbers.format_percent(round(fraction * 100) / 100, locale=spoken().locale)


def series(items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    return lists.format_list(items, style, spoken().locale) if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    first = "İ" if text[:1] == "i" and spoken().code == "tr" else text[:1].upper()
    return first + text[1:]
