"""Databases that look like a bot's after a long time."""

import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bot.app import for_command
from bot.base.settings import Settings
from bot.school.saving import Checkpoint
from learner.games.rules import built_in
from learner.training.brain import Brain
from storage.sessions import Writer
from tests import grown
from tests.cores import BAIT

TRAINED = {"classic": 3000, "4x4": 600, "5x5": 600, "7x6": 600}
MATCHES_PER_PLAYER = 50


@cache
def practised(game: str, games: int, people_games: int = 0) -> Checkpoint:
    (brain := Brain(built_in(game))).people_games = people_games
    return grown.raised(brain, games)


async def add_brains(path: Path, servers: Iterable[int], game: str, games: int, people_games: int = 0) -> None:
    async with for_command(Settings(db=path), writes=True) as core:
        for server in servers:
            ref = await core.brains.find_or_create(server, built_in(game), "discovery")
            await core.school.save(ref, practised(game, games, people_games))


async def with_long_log(path: Path, server: int, matches: int) -> None:
    """The worst case for any query: every match belongs to the one brain that is asked about."""
    await add_brains(path, [server], "classic", TRAINED["classic"], people_games=matches)

    def fill(writer: Writer) -> None:
        writer.run(
            "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ?1)"
            " INSERT INTO matches (brain, kind, host, host_side, status, moves, revision, moved_at, learned, notes)"
            " SELECT 1, 'ranked', 1000 + n % ?2, 0, 'finished', x'000408010706020503', 5, ?3 - ?1 + n, n, '{}'"
            " FROM counted",
            *(matches, matches // MATCHES_PER_PLAYER, time.time() - 86_400),
        )
        writer.run(
            "INSERT INTO records (brain, person, drawn, points, ambushes)"
            " SELECT 1, host, count(*), host % 97, host % 5 FROM matches GROUP BY host"
        )
        writer.run("UPDATE brains SET drawn = ?1, logged = ?1", matches)

    async with for_command(Settings(db=path), writes=True) as core:
        await core.db.write(fill)


async def with_lessons(path: Path, server: int, teacher: int, lessons: int) -> None:
    """All by one person, and all the same as the one that they are about to repeat."""
    await add_brains(path, [server], "classic", TRAINED["classic"], people_games=lessons)

    def fill(writer: Writer) -> None:
        writer.run(
            "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ?1)"
            " INSERT INTO matches (brain, kind, host, host_side, status, moves, revision, moved_at, winner, learned,"
            " notes) SELECT 1, 'lesson', ?2, 0, 'finished', ?3, 6, ?4 - n, 1, n, '{}' FROM counted",
            *(lessons, teacher, bytes(BAIT), time.time() - 86_400),
        )
        writer.run("UPDATE brains SET logged = ?", lessons)

    async with for_command(Settings(db=path), writes=True) as core:
        await core.db.write(fill)
