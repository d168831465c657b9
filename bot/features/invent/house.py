"""House games: rules that members make from a pattern, to publish or to queue as a mystery."""

import logging
from collections.abc import Collection
from typing import NamedTuple

from cachetools import LRUCache

from bot.base.games import ALIASES
from bot.base.limits import RateLimit
from bot.base.naming import checked_name, roughly, same
from bot.base.refusals import OverLimit, Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.core import Core, Part
from bot.school.pool import Urgency
from learner.games import mysteries
from learner.games.patterns import Design
from learner.games.playtest import Playtest, playtest
from learner.games.rules import BUILT_IN, Rules
from storage import inventions, seasons
from storage.inventions import Invention
from storage.pace import YEAR
from storage.sessions import Writer
from storage.tags import tag

log = logging.getLogger(__name__)

FEWEST_SQUARES, MOST_SQUARES = 3, 5
OWN_QUOTA, SERVER_QUOTA = 3, 20
"""Queued mysteries count too. With the built-in games, a server's all fit in one menu."""
PLAYTESTS_PER_MINUTE = 15
RESERVED = (*BUILT_IN, *(alias for aliases in ALIASES.values() for alias in aliases))


class Prototype(NamedTuple):
    design: Design
    rules: Rules
    test: Playtest

    @property
    def is_too_hard_to_guess(self) -> bool:
        return (
            self.design.drawing.bit_count() not in mysteries.SQUARES or len(self.rules.shapes) > mysteries.MOST_SHAPES
        )

    @property
    def suits_a_mystery(self) -> bool:
        return not self.rules.falls and not self.is_too_hard_to_guess and not self.test.flaw(mysteries.FAIR)


class House(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._playtests = RateLimit(PLAYTESTS_PER_MINUTE, 60, self._clock)
        self.drafts: LRUCache[tuple[int, int], Design] = LRUCache(5000)
        """What each person last drew in each server, and has not named."""

    def drop_drafts(self, person: int) -> None:
        for key in [key for key in self.drafts if key[0] == person]:
            del self.drafts[key]

    async def listed(self, server: int) -> list[Invention]:
        """For a screen: those that are queued as mysteries come without their rules and names."""
        return [
            game._replace(title="", rules="") if game.queued else game
            for game in await self._db.read(inventions.of_server, server)
        ]

    async def admit(self, person: Person) -> int:
        """Check that a person may invent, and return how many more games they may."""
        if person.server == DIRECT_MESSAGES:
            raise Refusal(Reason.INVENT_IN_DM)
        if not (settings := await self._servers.settings(person.server)).may_invent(person):
            raise Refusal(Reason.NO_ROLE_CHOSEN if settings.lacks_an_inventor_role else Reason.MAY_NOT_INVENT)
        return _room(await self._db.read(inventions.of_server, person.server), person.id)

    async def try_out(self, person: Person, design: Design) -> Prototype:
        if not FEWEST_SQUARES <= design.drawing.bit_count() <= MOST_SQUARES:
            raise Refusal(Reason.BAD_DRAWING)
        self._playtests.spend(person.id)
        return Prototype(
            design, design.rules(), await self._pool.run(person.server, Urgency.WANTED, playtest, design.rules())
        )

    async def add(
        self, person: Person, design: Design, typed: str, queued: bool, reserved: Collection[str] = ()
    ) -> Invention:
        """The `reserved` names are those of the built-in games in other languages."""
        await self.admit(person)
        title, prototype = checked_name(typed), await self.try_out(person, design)
        if prototype.test.flaw() or (queued and not prototype.suits_a_mystery):
            raise Refusal(Reason.UNPLAYABLE)
        if queued and not (await self._servers.settings(person.server)).season_days:
            raise Refusal(Reason.MYSTERIES_OFF)
        if not queued and roughly(title) in map(roughly, (*RESERVED, *reserved)):
            raise Refusal(Reason.NAME_TAKEN)
        new = Invention(0, person.server, person.id, title, prototype.rules.key, queued)
        return await self._db.write(_add, new, self._clock())

    async def remove(self, server: int, number: int) -> Invention:
        game = await self._db.write(_remove, server, number)
        log.info("Server %s removed invention %s", server, number)
        return game


def _room(games: list[Invention], person: int | None) -> int:
    theirs = [game for game in games if game.inventor == person or game.tag == tag(game.server, person or 0)]
    if (own := OWN_QUOTA - len(theirs)) <= 0:
        raise OverLimit(Reason.OWN_QUOTA, OWN_QUOTA)
    if len(games) >= SERVER_QUOTA:
        raise OverLimit(Reason.SERVER_QUOTA, SERVER_QUOTA)
    return min(own, SERVER_QUOTA - len(games))


def _add(db: Writer, new: Invention, now: float) -> Invention:
    """It is compared only with what its inventor may know. To refuse a copy of a secret would give that away."""
    games = inventions.of_server(db, new.server)
    known = [game for game in games if not game.queued or game.inventor == new.inventor]
    if twin := next((game for game in known if game.rules == new.rules), None):
        raise Refusal(Reason.ALREADY_QUEUED) if twin.queued else Refusal(Reason.ALREADY_PUBLISHED)
    if new.queued:
        if any(season.over and season.rules == new.rules for season in seasons.since(db, new.server, now - YEAR)):
            raise Refusal(Reason.RECENT_MYSTERY)
    elif any(same(new.title, game.title) for game in known if not game.queued):
        raise Refusal(Reason.NAME_TAKEN)
    _room(games, new.inventor)
    return inventions.add(db, new)


def _remove(db: Writer, server: int, number: int) -> Invention:
    if not (game := next((game for game in inventions.of_server(db, server) if game.id == number), None)):
        raise Refusal(Reason.NO_SUCH_GAME)
    inventions.remove(db, game)
    return game
