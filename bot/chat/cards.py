"""The pieces that screens are made of."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from discord import ButtonStyle, SelectOption, ui

from bot.base.games import number_of
from bot.base.match import Match
from bot.base.naming import LONGEST_NAME
from bot.base.servers import DIRECT_MESSAGES, TERMINAL_PERSON, Person, ServerSettings
from bot.base.traits import traits_of
from bot.chat import actions, falling
from bot.words import learning, names
from bot.words.language import N_, _
from bot.words.markup import as_text
from learner.games.board import Position, Side, Squares, marks, set_of
from learner.games.rules import Rules
from storage.brains import BrainRef

Part: TypeAlias = str | ui.Item[Any] | None

DEFAULT_MARKS = ("❎", "🅾️")
"""Each is a white letter on a tile of its own colour, so no button or theme can hide it."""
SMALL_BLANK = "🔹"
BLANK = "▫️"
MEDALS = ("🥇", "🥈", "🥉")
BLURPLE, GREEN, AMBER, RED, GREY = 0x5865F2, 0x3BA55D, 0xF0B232, 0xED4245, 0x80848E


class Picture(NamedTuple):
    png: bytes
    name: str
    description: str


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


class Look(NamedTuple):
    """Who is looking, and how their server likes its boards."""

    viewer: Person
    settings: ServerSettings
    visiting: bool = False
    """Whether the bot is in this server only as someone's own app."""
    company: Collection[int] = ()
    """In a DM, the other people who may be named."""

    @property
    def marks(self) -> tuple[str, str]:
        return self.settings.marks or DEFAULT_MARKS

    @property
    def may_teach(self) -> bool:
        return not self.settings.frozen and self.settings.may_teach(self.viewer)

    def mark(self, side: int) -> str:
        return self.marks[side]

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


def board(
    look: Look,
    rules: Rules,
    position: Position,
    last: int | None = None,
    shape: Squares = 0,
    move_id: Callable[[int], str] | None = None,
    hint: int | None = None,
) -> Sequence[Part]:
    """The board as buttons. Without `move_id` it is only a picture.

    Discord dims a disabled button, so marks stay enabled to stay readable. On a picture the empty squares are dimmed,
    and so is all but the shape that ended the game: it stands out by more than its colour.
    """
    faces = _faces(look, rules, position, SMALL_BLANK if rules.falls and SMALL_BLANK not in look.marks else BLANK)
    if hint is not None:
        faces[hint] = falling.HINT
    if rules.falls:
        free = set_of(rules.legal_moves(position))
        columns = falling.buttons(rules.grid, free, move_id, hint) if move_id else []
        return [falling.picture(rules.grid, faces, last, shape), *columns]
    # Where completing a shape loses, it is no cause for green.
    ended = ButtonStyle.success if rules.completing_wins else ButtonStyle.danger

    def square(number: int) -> ui.Button[Any]:
        style = ended if shape >> number & 1 else ButtonStyle.primary if number == last else ButtonStyle.secondary
        custom_id = move_id(number) if move_id else actions.NOTHING.id(number)
        disabled = not shape >> number & 1 if shape else not move_id and faces[number] == BLANK
        return ui.Button(emoji=faces[number], style=style, custom_id=custom_id, disabled=disabled)

    return [ui.ActionRow(*map(square, squares)) for squares in _rows(rules)]


def small_board(look: Look, rules: Rules, position: Position, target: int) -> str:
    faces = _faces(look, rules, position, blank=SMALL_BLANK)
    faces[target] = "🎯"
    if rules.falls:  # The empty rows at the top say nothing.
        return re.sub(f"^({SMALL_BLANK}+\n)+", "", falling.picture(rules.grid, faces))
    return "\n".join("".join(faces[number] for number in squares) for squares in _rows(rules))


def small_shape(rules: Rules, shape: Squares) -> str:
    faces = ["🟨" if shape >> number & 1 else SMALL_BLANK for number in range(rules.size)]
    rows = [squares for squares in _rows(rules) if not rules.falls or set_of(squares) & shape]
    return "\n".join("-# " + "".join(faces[number] for number in squares) for squares in rows)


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


def versus(look: Look, x: str, o: str) -> str:
    # Translators: The two players, each with their mark.
    return _("{x}  vs  {o}", x=f"{look.mark(0)} {x}", o=f"{look.mark(1)} {o}")


def byline(brain: BrainRef, rules: Rules) -> str:
    """Which brain a screen is about."""
    if traits_of(brain).personal:
        return f"-# {names.game(rules)} · {names.pupil(brain)}"
    generation = [_("generation {number}", number=brain.generation)] * (brain.generation > 1)
    return "-# " + " · ".join([names.game(rules), *generation, names.method(brain.method)])


def _faces(look: Look, rules: Rules, position: Position, blank: str = BLANK) -> list[str]:
    xs, os = marks(position, Side.X), marks(position, Side.O)
    return [look.mark(0) if xs >> n & 1 else look.mark(1) if os >> n & 1 else blank for n in range(rules.size)]


def _rows(rules: Rules) -> list[range]:
    return [range(start, start + rules.columns) for start in range(0, rules.size, rules.columns)]
