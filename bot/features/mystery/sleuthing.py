"""What a person does about a mystery: playing it, reading their notebook, peeking and guessing."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.base.games import game_of
from bot.base.match import Match
from bot.base.refusals import OverLimit, Reason, Refusal
from bot.base.servers import Person
from bot.core import Part
from bot.features.mystery.seasons import Season, Seasons
from bot.features.play.lobby import Lobby
from bot.features.reports.logic import Reports
from bot.school.progress import Mind
from learner.games import mysteries
from learner.games.board import Game, Squares
from learner.games.patterns import pattern_in, placements
from learner.games.rules import from_key
from storage import seasons, sleuths
from storage.matches import Kind
from storage.sessions import Session, Writer
from storage.sleuths import Sleuth

MOST_GUESSES = 20
"""For one person in one season."""
PAGE = 3
SEARCHED = 100
"""Of a person's latest endings, for one that rules a wrong guess out."""


class Refutation(NamedTuple):
    number: int
    """Among that person's matches."""
    ending: Game
    harmless: Squares
    """Where the pattern was held and play went on; 0 if the game ended without it."""


class Notebook(NamedTuple):
    season: Season
    sleuth: Sleuth
    played: int
    """The matches that they have played out."""
    page: int
    endings: list[Game]
    """Those on this page, newest first. Each has the rival's side."""
    benched: bool
    refutation: Refutation | None = None
    """Of the guess that has just been made."""

    @property
    def guesses(self) -> int:
        return min(self.played, MOST_GUESSES) - len(self.sleuth.tried)

    @property
    def obstacle(self) -> Refusal | None:
        """Why they cannot guess now."""
        if self.sleuth.person == self.season.inventor:
            return Refusal(Reason.OWN_MYSTERY)
        if self.sleuth.matches is not None:
            return Refusal(Reason.ALREADY_SOLVED)
        if self.benched:
            return Refusal(Reason.BENCHED)
        if len(self.sleuth.tried) >= MOST_GUESSES:
            return OverLimit(Reason.NO_GUESS_LEFT, MOST_GUESSES)
        return Refusal(Reason.NO_GUESS_EARNED) if self.guesses <= 0 else None


class Sleuthing(Part):
    async def sit_down(self, person: Person, number: int) -> Match:
        return await self._core[Lobby].sit_down(
            person, (await self._core[Seasons].running(person.server, number)).rival, Kind.PRIVATE
        )

    async def notebook(self, person: Person, number: int, page: int = 0) -> Notebook:
        return await self._db.read(_notebook, await self._core[Seasons].running(person.server, number), person.id, page)

    async def solves(self, server: int, person: int) -> tuple[int, int]:
        """How many they have solved, and how many they have won."""
        return await self._db.read(sleuths.solves, server, person)

    async def guess(self, person: Person, number: int, drawing: Squares) -> Notebook:
        """Its sleuth has `matches` if the guess was right."""
        season = await self._core[Seasons].running(person.server, number)
        if drawing.bit_count() not in mysteries.SQUARES or drawing >> season.rules.size:
            raise Refusal(Reason.BAD_GUESS)
        return await self._db.write(_guess, season, person.id, drawing, self._clock())

    async def peek(self, person: Person, number: int, agreed: bool) -> Mind | None:
        """The rival's guesses. None if looking would cost a person something, and they have not `agreed` to that."""
        season = await self._core[Seasons].running(person.server, number)
        return (
            await self._core[Reports].mind(season.rival)
            if await self._db.write(_peek, season, person.id, agreed)
            else None
        )


def _notebook(db: Session, season: Season, person: int, page: int = 0) -> Notebook:
    played = sleuths.count_matches(db, season.rival, person)[1]
    page = min(page, max(0, played - 1) // PAGE)
    endings = [game_of(match) for match in sleuths.endings(db, season.rival, person, PAGE, page * PAGE)]
    who = season.rival.server, season.number, person
    return Notebook(season, sleuths.get(db, *who), played, page, endings, sleuths.is_benched(db, *who))


def _guess(db: Writer, season: Season, person: int, drawing: Squares, now: float) -> Notebook:
    server, notebook = season.rival.server, _notebook(db, season, person)
    [stored], sleuth = seasons.latest(db, server, 1), notebook.sleuth
    if stored.over or stored.number != season.number:
        raise Refusal(Reason.SEASON_OVER)
    secret = from_key(stored.rules)
    # A pattern counts wherever it fits, so drawing it elsewhere on the grid is the same guess.
    drawing = placements(pattern_in(drawing, secret.columns), secret.grid)[0]
    if drawing in sleuth.tried and sleuth.matches is None:
        raise Refusal(Reason.ALREADY_GUESSED)
    if obstacle := notebook.obstacle:
        raise obstacle
    sleuth = sleuth._replace(tried=(*sleuth.tried, drawing))
    if drawing in secret.shapes:
        # Unfinished matches count too, since they also show which squares don't end the game.
        needed = sleuths.count_matches(db, season.rival, person)[0]
        sleuth = sleuth._replace(matches=needed, solved_at=now, first=stored.solved_in is None)
        seasons.note_news(db, server, season.number)
    else:
        endings = map(game_of, sleuths.endings(db, season.rival, person, SEARCHED, 0))
        notebook = notebook._replace(refutation=_refutation(drawing, endings, notebook.played, secret.columns))
    sleuths.save(db, server, season.number, sleuth)
    return notebook._replace(sleuth=sleuth)


def _refutation(drawing: Squares, endings: Iterable[Game], played: int, edge: int) -> Refutation | None:
    """One that shows the pattern is easier to check than one that lacks it."""
    found = [
        Refutation(played - n, game, harmless)
        for n, game in enumerate(endings)
        if (harmless := mysteries.against(drawing, game.moves, game.outcome.winner is not None, edge)) is not None
    ]
    return max(found, key=lambda refutation: refutation.harmless > 0, default=None)


def _peek(db: Writer, season: Season, person: int, agreed: bool) -> bool:
    sleuth = sleuths.get(db, season.rival.server, season.number, person)
    if sleuth.peeked or sleuth.matches is not None or person == season.inventor:
        return True
    if agreed:
        sleuths.save(db, season.rival.server, season.number, sleuth._replace(peeked=True))
    return agreed
