"""What the bot's and the storage's modules and classes had."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from bot.chat import actions
from bot.chat.connection.client import invite_link
from bot.chat.connection.connect import application_of
from bot.chat.incoming import game_option
from bot.chat.outgoing.gallery import Gallery, Subject
from bot.core.reports import Progress
from bot.core.traits import traits_of
from bot.core.upkeep.admin import Admin
from bot.core.wiring import Core
from bot.words import learning, names
from bot.words.catalogue import ENGLISH
from bot.words.formats import blanks_in
from bot.words.language import Message, _, speaking
from learner import registry
from learner.exam.skills import LEARNED
from learner.games.rules import BUILT_IN, built_in
from storage import brains, seasons
from storage.brains import BrainRef
from storage.sessions import Session, Writer


class _Action(StrEnum):
    def id(self, *numbers: int) -> str:
        return actions.write(self, *numbers)


_BUTTONS = {name: str(button) for name, button in vars(actions).items() if isinstance(button, actions.Button)}
Action: Any = _Action("Action", _BUTTONS, module=actions.__name__)  # type: ignore[call-arg]
METHODS = {name: kind.summary for name, kind in registry.BUILT_IN.items()}
shared = property(lambda brain: traits_of(brain).public)
with speaking(ENGLISH):
    GAMES = [game_option.choice(built_in(name)) for name in BUILT_IN]


def parse(custom_id: str) -> tuple[Any, list[int]] | None:
    found = actions.read(custom_id)
    return found and (Action(found[0]), found[1])


async def check_token(token: str) -> tuple[str, str]:
    name, application = await application_of(token)
    return name, invite_link(application.id)


async def drawn(core: Core, draw: Callable[[Subject], bytes], subject: Subject) -> bytes | None:
    return await Gallery(core.foreground).picture(draw, subject)


async def undo(self: Admin, server: int, teacher: int) -> int:
    return (await self.take_back(server, teacher)).habits


def plural(number: int, one: str, many: str, **blanks: object) -> str:
    return (one if number == 1 else many).format(n=f"{number:,}", **blanks)


def format(self: Message, *values: object, **blanks: object) -> str:
    """Released constants had their blanks filled by position."""
    return _(self, **dict(zip(blanks_in(str(self)), values, strict=False)), **blanks)


def find(db: Session, server: int, rules: str, method: str, state: str = "current") -> BrainRef | None:
    return brains.find_like(db, BrainRef(0, server, rules, method, 1), state)


def create(db: Writer, server: int, rules: str, method: str, now: float) -> BrainRef:
    return brains.create_like(db, BrainRef(0, server, rules, method, 1), now)


def find_or_create(db: Writer, server: int, rules: str, method: str, now: float) -> BrainRef:
    return find(db, server, rules, method) or create(db, server, rules, method, now)


def solved(db: Session, server: int, most: int) -> list[seasons.SeasonRow]:
    won = "SELECT season FROM sleuths WHERE server = ?1 AND place = 1"
    return seasons._rows(db, f"server = ?1 AND number IN ({won}) ORDER BY number DESC LIMIT ?2", server, most)


def report_card_key(progress: Progress) -> str:
    term = learning.FORK_KEY if progress.rules.completing_wins else learning.TRAP_KEY
    return f"{_(learning.SKILL_KEY, score=names.share(LEARNED))} {_(term)}"
