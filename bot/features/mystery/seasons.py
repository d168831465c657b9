"""Each server's mystery, season after season: starting one, pacing its brain, and revealing it."""

import logging
from typing import NamedTuple

from bot.base.games import HouseRules, concealed, house_rules, rules_of
from bot.base.refusals import Reason, Refusal
from bot.core import Part
from bot.school.pool import Urgency
from learner.games import mysteries
from learner.games.rules import Rules
from storage import inventions, seasons, sleuths
from storage.brains import BrainRef
from storage.pace import DAY, YEAR
from storage.seasons import SeasonRow
from storage.sessions import Session, Writer
from storage.sleuths import Sleuth

log = logging.getLogger(__name__)

TURNED_AT_ONCE = 10
FAMOUS = 5

HEAD_START = 0.15
"""The share of a season in which its brain learns only from people."""
PRACTICE, STEPS = 2000, 28
"""After that its practice grows by a constant factor at each step, to this many games in all."""


class Season(NamedTuple):
    """A season as its players may know it."""

    number: int
    rival: BrainRef
    ends_at: float
    inventor: int | None
    solved_in: int | None
    """The rival's age when it had every shape."""
    podium: list[Sleuth]
    solvers: int
    answer: HouseRules | None
    """None until it is over."""

    @property
    def rules(self) -> Rules:
        return rules_of(self.rival)


class Fame(NamedTuple):
    champions: list[tuple[int, int]]
    """Each person with the number of seasons that they have won."""
    seasons: list[Season]


class Seasons(Part):
    async def look(self, server: int) -> tuple[Season | None, Season | None]:
        """The season that is running, and the last to have ended. A server's first starts when it is asked for."""
        await self.turn(server)
        return await self.as_they_stand(server)

    async def as_they_stand(self, server: int) -> tuple[Season | None, Season | None]:
        return await self._db.read(_latest, server)

    async def running(self, server: int, number: int) -> Season:
        season, _ = await self.look(server)
        if not season or season.number != number:
            raise Refusal(Reason.SEASON_OVER)
        return season

    async def fame(self, server: int, before: int | None = None) -> Fame:
        """With the latest seasons to have ended, or those `before` a number."""
        return await self._db.read(_fame, server, before)

    async def turn(self, server: int, cut_short: int | None = None) -> None:
        """End the season if it is time, or if it is the one to `cut_short`, and start the next."""
        await self._core.timekeeper.settle()
        days, now = (await self._servers.settings(server)).season_days, self._clock()
        last = next(iter(await self._db.read(seasons.latest, server, 1)), None)
        running = last if last and not last.over else None
        if cut_short is not None and (not running or running.number != cut_short):
            raise Refusal(Reason.SEASON_OVER)
        if (not days and not running) or (days and running and now < running.ends_at and not cut_short):
            return
        following = None
        if days:
            known = await self._db.read(_known, server, now)
            rules = await self._pool.run(server, Urgency.WANTED, mysteries.generate, self._rng.getrandbits(64), known)
            following = SeasonRow(server, last.number + 1 if last else 1, rules.key, "", None, now, now + days * DAY)
        if await self._db.write(_turn, server, last, following, now):
            log.info("Server %s moved on to mystery %s", server, following and following.number)
        else:
            await self.turn(server, cut_short)

    async def keep_time(self) -> None:
        now = self._clock()
        for season in await self._db.read(seasons.raced):
            if (
                games := practice_by((now - season.started_at) / (season.ends_at - season.started_at))
            ) > season.rationed:
                await self._db.write(seasons.ration, season, games)
        for season in await self._db.read(seasons.due, now, TURNED_AT_ONCE):
            await self.turn(season.server)

    async def note_card(self, season: Season, channel: int, message: int) -> None:
        """It shows the season as it was given, and is to be kept up to date."""
        await self._db.write(_note_card, season, channel, message)

    async def redraw_later(self, season: Season) -> None:
        await self._db.write(seasons.note_news, season.rival.server, season.number)

    async def cards(self, season: Season) -> list[tuple[int, int]]:
        return await self._db.read(seasons.cards, season.rival.server, season.number)

    async def with_news(self) -> list[tuple[int, int]]:
        """The server and number of each season whose posted cards are out of date."""
        return [(season.server, season.number) for season in await self._db.read(seasons.with_news)]

    async def take_news(self, server: int, number: int) -> Season | None:
        """It is handed out once, whatever becomes of it."""
        season = await self._db.write(seasons.take_news, server, number)
        return await self._db.read(_public, season) if season else None


def practice_by(share: float) -> int:
    """The games that a mystery's brain may have practised, so far into its season.

    One mystery takes it a few games and another hundreds, and a pace that suited the secret would hint at it. Growth
    by a constant factor brings most of them near the season's middle, where a person has an even chance.
    """
    share = min(1, int(share * STEPS) / STEPS)
    return int(PRACTICE ** ((share - HEAD_START) / (1 - HEAD_START))) if share > HEAD_START else 0


def _known(db: Session, server: int, now: float) -> list[str]:
    """The rules that a server has met within a year, the earliest first, and then its house games."""
    met = [season.rules for season in seasons.since(db, server, now - YEAR)]
    return met + [game.rules for game in inventions.of_server(db, server) if not game.queued]


def _turn(db: Writer, server: int, last: SeasonRow | None, following: SeasonRow | None, now: float) -> bool:
    """False if someone else has turned it since the `last` season was read."""
    if [(season.number, season.over) for season in seasons.latest(db, server, 1)] != (
        [(last.number, last.over)] if last else []
    ):
        return False
    if last and not last.over:
        seasons.end(db, last, now)
        sleuths.award_places(db, server, last.number)
    if following:
        known = _known(db, following.server, now)
        games = inventions.of_server(db, following.server)
        published = {game.rules for game in games if not game.queued}
        for game in games:
            if game.queued and game.rules in published:
                inventions.remove(db, game)  # Left in the queue, it would count against its inventor's quota for ever.
            elif game.queued and game.rules not in known:
                inventions.remove(db, game)
                following = following._replace(rules=game.rules, title=game.title, inventor=game.inventor)
                break
        seasons.begin(db, following)
    return True


def _note_card(db: Writer, season: Season, channel: int, message: int) -> None:
    seasons.note_card(db, season.rival.server, season.number, channel, message)
    if _latest(db, season.rival.server)[0] != season:
        seasons.note_news(db, season.rival.server, season.number)


def _public(db: Session, season: SeasonRow) -> Season:
    return Season(
        number=season.number,
        rival=concealed(seasons.brain(db, season)),
        ends_at=season.ends_at,
        inventor=season.inventor,
        solved_in=season.solved_in,
        podium=sleuths.podium(db, season.server, season.number),
        solvers=sleuths.count_solvers(db, season.server, season.number),
        answer=house_rules(season.rules, 0, season.title) if season.over else None,
    )


def _latest(db: Session, server: int) -> tuple[Season | None, Season | None]:
    latest = [_public(db, season) for season in seasons.latest(db, server, 2)]
    return next((s for s in latest if not s.answer), None), next((s for s in latest if s.answer), None)


def _fame(db: Session, server: int, before: int | None) -> Fame:
    ended = seasons.ended(db, server, before, FAMOUS)
    return Fame(sleuths.champions(db, server, FAMOUS), [_public(db, season) for season in ended])
