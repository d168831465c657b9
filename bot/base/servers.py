"""What each server has chosen, and what becomes of a server that the bot leaves."""

import logging
from collections.abc import Callable, Collection, Set
from datetime import timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from bot.base.games import CLASSIC, HOUSE_NUMBERS, number_of, rules_in
from bot.base.limits import Clock
from bot.base.refusals import Reason, Refusal
from learner import registry
from learner.games.rules import BUILT_IN, Rules, built_in
from learner.training.brain import DEFAULT_METHOD
from storage import inventions, last_games, servers
from storage.database import Database
from storage.sessions import Writer

log = logging.getLogger(__name__)

DIRECT_MESSAGES = 0
LOCAL = 1
"""The server of the terminal and the demo. No Discord ID is this small."""
TERMINAL_PERSON = 1
KEPT_AFTER_LEAVING = timedelta(days=30)
MAX_LESSON_CAP = 1000
SEASON_DAYS = (3, 7, 14, 28)


class Pace(StrEnum):
    OFF = "off"
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Teachers(StrEnum):
    """Who may teach, and also who may invent."""

    EVERYONE = "everyone"
    ROLE = "role"
    NOBODY = "nobody"


class Person(NamedTuple):
    id: int
    server: int
    roles: Collection[int] = ()
    operator: bool = False
    """Whoever has the terminal is bound by no server's limits."""
    in_company: bool = False
    """Whether they are in a DM with other people, and not only with the bot."""


def _known_method(name: str, info: ValidationInfo) -> str:
    if name not in registry.names() and not (info.context and registry.NAME.fullmatch(name)):
        raise ValueError("unknown method")
    return name


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    method: Annotated[str, AfterValidator(_known_method)] = DEFAULT_METHOD
    pace: Pace = Pace.NORMAL
    frozen: bool = False
    teachers: Teachers = Teachers.EVERYONE
    teacher_role: int | None = None
    lesson_cap: Annotated[int, Field(ge=0, le=MAX_LESSON_CAP)] = 30
    """Lessons a person in any 24 hours; 0 for no cap."""
    channels: tuple[int, ...] = ()
    """Empty for all."""
    announcements: int | None = None
    """Its home: the one channel in which it posts unasked."""
    marks: tuple[str, str] | None = None
    season_days: Annotated[int, Field(ge=0, le=max(SEASON_DAYS))] = 7
    """The length of a mystery; 0 for none."""
    inventors: Teachers = Teachers.EVERYONE
    inventor_role: int | None = None
    language: str | None = None
    """Of public messages, such as `pt_BR`. With none, it is the one that Discord reports."""
    announcing_failed: bool = False
    """Whether the latest post in its home was given up."""
    home_hour: Annotated[int, Field(ge=0, le=23)] = 9
    """When each day begins, with its puzzle and its post, in UTC."""
    home_offered: bool = False
    """Whether an admin has been asked to give it a home."""

    @classmethod
    @lru_cache(maxsize=1000)
    def as_stored(cls, text: str) -> "ServerSettings":
        """Their method may have been uninstalled since it was chosen."""
        return cls.model_validate_json(text, context={"stored": True})

    @property
    def lacks_its_method(self) -> bool:
        return self.method not in registry.names()

    @property
    def method_in_use(self) -> str:
        return DEFAULT_METHOD if self.lacks_its_method else self.method

    @property
    def lacks_a_teacher_role(self) -> bool:
        return self.teachers is Teachers.ROLE and not self.teacher_role

    @property
    def lacks_an_inventor_role(self) -> bool:
        return self.inventors is Teachers.ROLE and not self.inventor_role

    def may_teach(self, person: Person) -> bool:
        return _admits(self.teachers, self.teacher_role, person)

    def may_invent(self, person: Person) -> bool:
        return _admits(self.inventors, self.inventor_role, person)


def _admits(who: Teachers, role: int | None, person: Person) -> bool:
    # Discord lists no @everyone role on a member; its ID is the server's.
    return who is Teachers.EVERYONE or (who is Teachers.ROLE and role in (*person.roles, person.server))


class Servers:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self.joined = 0
        """How many servers the bot is in."""
        self.membership_known = False
        """Until the bot has seen which servers it is in, one that it left may have invited it back."""

    async def settings(self, server: int) -> ServerSettings:
        return ServerSettings.as_stored(await self._db.look_up(servers.settings, server))

    async def method(self, server: int, chosen: str | None = None) -> str:
        """The method that was asked for, or else the server's."""
        return chosen or (await self.settings(server)).method_in_use

    async def games(self, server: int) -> list[Rules]:
        """All that can be played there, the built-in ones first."""
        return [
            *map(built_in, BUILT_IN),
            *(rules_in(game) for game in await self._db.read(inventions.of_server, server) if not game.queued),
        ]

    async def game(self, server: int, number: int) -> Rules:
        """As a button names it."""
        if number < len(BUILT_IN):
            return built_in(BUILT_IN[number])
        for game in await self._db.read(inventions.of_server, server):
            if HOUSE_NUMBERS + game.id == number and not game.queued:
                return rules_in(game)
        raise Refusal(Reason.NO_SUCH_GAME if number > HOUSE_NUMBERS else Reason.UNKNOWN)

    async def last_game(self, server: int, person: int) -> Rules:
        """Classic if they have played none there, or it has been removed."""
        last = await self._db.look_up(last_games.get, server, person)
        key, house = last or (CLASSIC.key, 0)
        if house:
            return next((g for g in await self.games(server) if number_of(g) == HOUSE_NUMBERS + house), CLASSIC)
        return next((rules for rules in map(built_in, BUILT_IN) if rules.key == key), CLASSIC)

    async def change(self, server: int, **changes: object) -> ServerSettings:
        def apply(db: Writer) -> ServerSettings:
            old = ServerSettings.as_stored(servers.settings(db, server))
            context = None if "method" in changes else {"stored": True}
            new = ServerSettings.model_validate(old.model_dump() | changes, context=context)
            servers.save_settings(db, server, new.model_dump_json(exclude_defaults=True))
            return new

        changed = await self._db.write(apply)
        log.info("Server %s changed its settings: %s", server, ", ".join(changes))
        return changed

    async def note_membership(self, present: Set[int], covered: Callable[[int], bool]) -> None:
        """Of the servers that `covered` accepts, the bot is in those that are `present` and no others."""

        def note(db: Writer, now: float) -> int:
            before = servers.joined(db)
            servers.mark_joined(db, present - before)
            servers.leave(db, list(filter(covered, before - present)), now)
            return len(servers.joined(db))

        self.joined = await self._db.write(note, self._clock())

    async def discard_those_left(self) -> None:
        if not self.membership_known:
            return
        if strangers := await self._db.read(servers.strangers, (DIRECT_MESSAGES, LOCAL)):
            await self._db.write(_mark_strangers, strangers, self._clock())
        for server in await self._db.read(servers.gone, self._clock() - KEPT_AFTER_LEAVING.total_seconds()):
            await self._db.write(servers.discard, server)
            log.info("Deleting the data of server %s, which the bot is not in", server)


def _mark_strangers(db: Writer, strangers: list[int], now: float) -> None:
    servers.mark_left(db, set(strangers) - servers.joined(db), now)
