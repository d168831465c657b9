"""The pieces that screens are made of."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self, TypeAlias

from discord import ButtonStyle, SelectOption, ui

from bot.base.games import number_of
from bot.base.match import Match
from bot.base.naming import LONGEST_NAME
from bot.base.servers import DIRECT_MESSAGES, TERMINAL_PERSON, Person, ServerSettings
from bot.base.traits import traits_of
from bot.chat import actions
from bot.words import learning, names
from bot.words.language import N_, _
from bot.words.markup import as_text
from learner.games.board import Side
from learner.games.rules import Rules
from storage.brains import BrainRef

Part: TypeAlias = str | ui.Item[Any] | None

DEFAULT_MARKS = ("❎", "🅾️")
"""Each is a white letter on a tile of its own colour, so no button or theme can hide it."""
DISCS = ("🔴", "🟡")
"""In their place, where marks fall."""
SMALL_BLANK = "🔹"
BLANK = "▫️"
MEDALS = ("🥇", "🥈", "🥉")
BLURPLE, GREEN, AMBER, RED, GREY = 0x5865F2, 0x3BA55D, 0xF0B232, 0xED4245, 0x80848E


class Picture(NamedTuple):
    """A screen says how it is drawn, and the gallery adds its `data`."""

    draw: partial[bytes]
    name: str
    description: str
    stand_in: str | None = None
    """What the message adds to its text while it has no picture."""
    data: bytes = b""


@dataclass(frozen=True)
class Screen:
    """A card of components or, where there may be a picture, plain text: Discord mixes the two badly."""

    card: ui.Container[Any] | None = None
    text: str = ""
    picture: Picture | None = None
    ping: int | None = None
    """The one person who may be notified."""
    buttons: Sequence[ui.Item[Any] | None] = ()
    """Under plain text. The last may be a menu."""

    def showing(self, data: bytes) -> Self:
        return replace(self, picture=self.picture and self.picture._replace(data=data))

    @property
    def full_text(self) -> str:
        return lines(self.text, self.picture.stand_in if self.picture and not self.picture.data else None)


class Look(NamedTuple):
    """Who is looking, and how their server likes its boards."""

    viewer: Person
    settings: ServerSettings
    visiting: bool = False
    """Whether the bot is in this server only as someone's own app."""
    company: Collection[int] = ()
    """In a DM, the other people who may be named."""

    @property
    def as_painted(self) -> Self:
        """For a screen with a picture, on which a server's own marks cannot be drawn."""
        return self._replace(settings=self.settings.model_copy(update={"marks": None}))

    @property
    def may_teach(self) -> bool:
        return not self.settings.frozen and self.settings.may_teach(self.viewer)

    def marks(self, rules: Rules) -> tuple[str, str]:
        return self.settings.marks or (DISCS if rules.falls else DEFAULT_MARKS)

    def mark(self, rules: Rules, side: int) -> str:
        return self.marks(rules)[side]

    def who(self, person: int | None) -> str:
        """A mention, which `People` turns into a name as it is sent. In DMs, strangers stay unnamed."""
        if person == TERMINAL_PERSON:
            return _("my operator")
        hidden = self.viewer.server == DIRECT_MESSAGES and person not in (self.viewer.id, *self.company)
        return _("someone") if person is None or hidden else f"<@{person}>"

    def some_of(self, people: Sequence[int | None], most: int) -> list[str]:
        """The first so many, and then "others"."""
        return [*map(self.who, people[:most])] + [_("others")] * (len(people) > most)


def card(*parts: Part, colour: int = BLURPLE) -> Screen:
    items = (ui.TextDisplay[Any](part) if isinstance(part, str) else part for part in parts if part)
    return Screen(ui.Container(*items, accent_colour=colour))


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def row(*items: ui.Item[Any] | None) -> ui.ActionRow[Any] | None:
    present = [item for item in items if item]
    return ui.ActionRow(*present) if present else None


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled)


def more(match: Match) -> ui.Button[Any]:
    return button(_("More"), actions.MORE.id(match.id))


def confirmation(question: str, label: str, custom_id: str, way_back: str = actions.CANCEL.id()) -> Screen:
    return card(question, row(button(label, custom_id, ButtonStyle.danger), button(_("Cancel"), way_back)), colour=RED)


def name_form(title: str, custom_id: str, name: str = "") -> ui.Modal:
    form = ui.Modal(title=title, custom_id=custom_id)
    field = ui.TextInput[Any](custom_id="name", default=name or None, max_length=LONGEST_NAME)
    # Translators: The label of a form's field. At most 45 characters.
    return form.add_item(ui.Label(text=_("Name"), component=field))


def start_button(
    label: str, action: actions.Button[Rules, Side], rules: Rules, side: Side, primary: bool = True
) -> ui.Button[Any]:
    style = ButtonStyle.primary if primary else ButtonStyle.secondary
    return button(label, action.id(rules, side), style)


def game_menu(action: actions.Button[()], games: Sequence[Rules]) -> ui.Select[Any] | None:
    options = [SelectOption(label=names.plain_game(rules), value=str(number_of(rules))) for rules in games]
    return ui.Select(custom_id=action.id(), placeholder=_("Another game"), options=options) if games else None


def news(match: Match) -> str | None:
    """What a new board tells its players."""
    notes = match.notes
    if match.begun:
        return None
    events = learning.events_line(notes)
    return lines(notes.news and f"💤 {learning.news_line(notes.news, most=1)}", events and f"📣 {events}")


def method_missing(settings: ServerSettings) -> str | None:
    text = N_("⚠️ The {missing} method is no longer installed, so I play with my {other} brain.")
    return (
        _(text, missing=as_text(settings.method), other=settings.method_in_use) if settings.lacks_its_method else None
    )


def versus(look: Look, rules: Rules, x: str, o: str) -> str:
    # Translators: The two players, each with their mark.
    return _("{x}  vs  {o}", x=f"{look.mark(rules, 0)} {x}", o=f"{look.mark(rules, 1)} {o}")


def byline(brain: BrainRef, rules: Rules) -> str:
    """Which brain a screen is about."""
    if traits_of(brain).personal:
        return f"-# {names.game(rules)} · {names.pupil(brain)}"
    generation = [_("generation {number}", number=brain.generation)] * (brain.generation > 1)
    return "-# " + " · ".join([names.game(rules), *generation, names.method(brain.method)])
