"""Redraws the pictures in docs/images from a real run of the bot in simcord: `python -m benchmarks.pictures`.

It needs the `bench` extra, Chromium, and a colour emoji font. methods.png takes far longer, so it is redrawn with
its figures, by `python -m benchmarks.learning race`.
"""

import asyncio
import io
import tempfile
from functools import partialmethod
from pathlib import Path
from random import Random
from types import MappingProxyType
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType

from benchmarks.half_year.members import FOUR, searcher, visitor
from benchmarks.half_year.server import CLIMBS, play_out
from bot.base.servers import Person
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from tests import browser, cores
from tests.chat.simulator import QUIET_SPELL, Message, Server

FOLDER = Path(__file__).parents[1] / "docs" / "images"
DAYS, MATCHES, PHONE, GAP = 21, 15, 360, 12


class Showroom(Server):
    """With the default deadlines, and plain names."""

    settings = MappingProxyType({"quiet_minutes": 0.5})

    async def __aenter__(self) -> "Showroom":
        await super().__aenter__()
        await self.env.bot.user.edit(username="Noughty")
        self.ada, self.bob = self.join("Member"), self.join("Rival")
        return self


async def bring_up(server: Server, rng: Random) -> None:
    """With the scripted members of the half-year."""
    for _ in range(DAYS):
        for _ in range(MATCHES):
            (_, player, side), lobby = visitor(rng), server.core[Lobby]
            person = Person(rng.choice((server.ada, server.bob)).id, server.guild.id)
            match = await (lobby.climb(person, FOUR) if rng.random() < CLIMBS else lobby.challenge(person, FOUR, side))
            await play_out(server.core, person, match, player, rng)
        await server.wait(QUIET_SPELL)
        await server.skip_days(1)


async def climb(server: Server, rng: Random, turns: int = FOUR.size) -> Message:
    board = await server.slash(server.ada, "climb", game="7x6")
    number = int(board.squares[0]["custom_id"].split(":")[2])
    for _ in range(turns):
        if (match := await server.core[Matches].get(Person(server.ada.id, server.guild.id), number)).live:
            await server.move(server.ada, board, searcher(2)(match.position, rng) % FOUR.columns)
    return board


async def photograph(server: Server, message: Message, width: int = PHONE) -> Image.Image:
    with patch.object(BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=browser.PATH)):
        async with server.env.preview(server.channel, viewers=[server.ada], width=width, height=1200) as preview:
            taken = await preview.screenshot(target=message.source.id, allow_incomplete=True)
    return Image.open(io.BytesIO(taken.png)).convert("RGB")


def side_by_side(*shots: Image.Image) -> Image.Image:
    size = sum(shot.width + GAP for shot in shots) - GAP, max(shot.height for shot in shots)
    sheet, left = Image.new("RGB", size, shots[0].getpixel((0, 0))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    return sheet


async def main() -> None:
    rng = Random(0)
    with tempfile.TemporaryDirectory() as folder:
        async with Showroom(Path(folder, "noughty.db")) as server:
            ada = server.ada

            async def save(name: str, *messages: Message) -> None:
                side_by_side(*[await photograph(server, message) for message in messages]).save(FOLDER / name)

            await bring_up(server, rng)
            grown = await server.slash(ada, "brain", game="7x6")
            (FOLDER / "growing-up.gif").write_bytes(await grown.picture())
            await save("match.png", await climb(server, rng, turns=6))
            ended = await climb(server, rng)
            (FOLDER / "replay.gif").write_bytes(await (await server.press(ada, ended, "Post a replay")).picture())
            await save("help.png", await server.slash(ada, "help"), await server.slash(ada, "puzzle"))
            await save("stats.png", *[await server.slash(ada, name, game="7x6") for name in ("stats", "leaderboard")])
            await server.practise(3000)
            lesson = await server.teach(ada, cores.BAIT, times=3, game="classic")
            await save("habit.png", lesson, await server.slash(ada, "habits", game="classic"))


if __name__ == "__main__":
    asyncio.run(main())
