"""A bot, the stand-in Discord and the database, with the things that people do in most tests."""

import asyncio
import os
import re
from contextlib import asynccontextmanager

from bot.chat import actions
from bot.school.practice import MAX_SELFPLAY
from bot.words import refusals
from tests.faults import boards
from tests.faults.ledger import Ledger
from tests.loopback.interactions import DEFER
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import Loopback
from tests.loopback.waiting import until

TROUBLE = re.compile(r"^.*(?:Traceback|Warning:|database is locked| ERROR | CRITICAL ).*$", re.MULTILINE)
THINKING = "Let me think about that game"
THRIFTY = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT / "tests" / "site", ROOT)))}


class Stage:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self.ledger = Ledger(bot.database)
        self.guild = discord.guild
        self.invited = set()
        self.expected = []
        """Parts of the lines of trouble that the log may hold."""
        self._log_start = 0

    @property
    def log(self):
        return self.bot.log[self._log_start :]

    def next_scene(self):
        """Start another test on the same process, in a server of its own."""
        self.guild, self.expected, self._log_start = self.discord.add_guild(), [], len(self.bot.log)

    def check(self):
        assert not self.discord.violations
        assert self.discord.pinged <= self.invited
        assert not [line for line in TROUBLE.findall(self.log) if not any(part in line for part in self.expected)]
        assert self.discord.token not in self.log
        if self.bot.database.exists():
            self.ledger.audit()

    def slash(self, line, user=None, **options):
        """Run a `/ttt` subcommand, by default as someone new."""
        options.setdefault("guild", self.guild)
        return self.discord.slash(user or self.discord.add_user(), f"ttt {line}", **options)

    def admin(self, line, guild=None, **options):
        guild = guild or self.guild
        return self.slash(line, guild.owner, guild=guild, **options)

    def press(self, message, action, user=None, **rights):
        return self.discord.click(message, boards.button(message, action), user, **rights)

    def move(self, board, square=None, user=None):
        """Click a square, by default the first that is free."""
        return self.discord.click(
            board, boards.free(board)[0] if square is None else boards.squares(board)[square], user
        )

    async def challenge(self, user=None, **options):
        return await self.slash("challenge", user, **options).reply()

    async def invite(self, host, guest, **options):
        self.invited.add(guest.id)
        return await self.challenge(host, opponent=guest, **options)

    async def duel(self, *moves, host=None, guest=None, **options):
        """A duel after these moves, and its guest. The host is X."""
        host, guest = host or self.discord.add_user(), guest or self.discord.add_user()
        board = await self.invite(host, guest, **options)
        await self.press(board, actions.ACCEPT, guest)
        for turn, square in enumerate(moves):
            await self.move(board, square, (host, guest)[turn % 2])
        return board, guest

    async def play_out(self, board):
        while boards.free(board):
            before = boards.marks(board)
            click = await self.move(board)
            assert boards.marks(board) != before, click
        assert self.stored(board)["status"] == "finished"
        assert self.is_true(board)
        await self.noted(board)
        return board

    async def noted(self, board):
        """Wait until the brain has learned from a finished board, and the board says so."""
        await until(lambda: "studying" not in self.stored(board)["notes"] and THINKING not in board.text, "its note")

    async def play(self, user=None, **options):
        return await self.play_out(await self.challenge(user, **options))

    async def selfplay(self, guild=None, game="4x4"):
        """Start practice that outlasts any test, and wait until it has stored a step."""
        command = await self.admin("selfplay", guild, games=MAX_SELFPLAY, game=game)
        await self.practises(guild)
        return command

    async def practises(self, guild=None):
        guild = guild or self.guild
        before = self.ledger.practised(guild)
        await until(lambda: self.ledger.practised(guild) > before, "another step of practice")

    async def stop_practice(self, command):
        await self.press(command.message, actions.STOP)
        assert not boards.buttons(command.message, actions.STOP)

    def stored(self, board):
        return self.ledger.match(boards.number(board))

    def is_true(self, board):
        return boards.marks(board) == boards.marks_after(self.stored(board)["moves"])

    async def ttt(self, *arguments, **env):
        """Run another command in the bot's folder and on its database. Returns the exit code and the output."""
        return await ttt(self.discord, self.bot.folder, *arguments, **env)


async def ttt(discord, folder, *arguments, **env):
    async with BotProcess(discord, folder, tuple(map(str, arguments)), env=THRIFTY | env) as process:
        code = await process.wait()
        assert "Traceback" not in process.log
        return code, process.log


def stand_in(**options):
    return Loopback(**{"openapi": False} | options)


@asynccontextmanager
async def staged(folder, discord=None, arguments=("bot",), listening_on=None, **env):
    """A bot that is ready. On the way out, it is held to what every test demands."""
    if discord is None:
        async with stand_in() as discord, staged(folder, discord, arguments, listening_on, **env) as stage:
            yield stage
        return
    async with BotProcess(discord, folder, arguments, env=THRIFTY | env) as bot:
        stage = Stage(discord, await bot.ready(listening_on))
        yield stage
        stage.check()


async def told(interaction, text):
    """Wait until the person is told this, and check that nobody else can see it."""
    await interaction.acknowledged()
    await interaction.until(lambda i: any(text in shown.text for shown in i.shown))
    assert all(shown.ephemeral for shown in interaction.shown if text in shown.text)
    return interaction


def words(reason):
    """The longest stretch of a refusal that has no detail in it."""
    return max(re.split(r"\{.*?\}", refusals.TEXTS[reason]), key=len)


async def ignored(first, second):
    """The second of two presses of one button is acknowledged, and shows nothing."""
    await asyncio.gather(first, second.acknowledged())
    assert (second.callback, second.shown) == (DEFER, [])


async def refused(interaction, reason):
    return await told(interaction, words(reason))
