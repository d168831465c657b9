"""The real bot in simcord. Every act checks that it was answered, and that the answer keeps to Discord's limits."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from types import MappingProxyType

import discord
import simcord

from bot.chat.cards import DEFAULT_MARKS
from bot.chat.client import Noughty
from bot.features.admin.logic import Admin
from bot.school.school import Purpose
from learner.games.board import legal_moves
from storage import pace
from tests import cores
from tests.faults.boards import FREE
from tests.loopback import components, limits

# Long enough for practice to start, and for a board to expire.
QUIET_SPELL, TOO_LONG = 50, 140


class Message:
    """What a person sees of a message. It follows the bot's edits."""

    def __init__(self, source):
        self.source = source

    @property
    def private(self):
        return self.source.ephemeral

    @property
    def payload(self):
        return {"content": self.source.content, "components": self.source.components, "flags": self.source.flags.value}

    @property
    def text(self):
        return "\n".join([self.source.content or "", *components.displayed_texts(self.payload)]).strip()

    @property
    def is_a_ping(self):
        return not self.private and not self.source.components and (self.source.content or "").startswith("<@")

    @property
    def parts(self):
        return list(components.walk(self.source.components))

    @property
    def labels(self):
        return [part["label"] for part in self.parts if part["type"] == components.BUTTON and part.get("label")]

    @property
    def squares(self):
        return [part for part in self.parts if part["type"] == components.BUTTON and not part.get("label")]

    @property
    def board(self):
        faces = {DEFAULT_MARKS[0]: "X", DEFAULT_MARKS[1]: "O"} | dict.fromkeys(FREE, ".")
        return "".join(faces[square["emoji"]["name"]] for square in self.squares)

    @property
    def free(self):
        return [n for n, square in enumerate(self.squares) if square["emoji"]["name"] in FREE]

    @property
    def options(self):
        return [option["label"] for part in self.parts for option in part.get("options", ())]

    @property
    def position(self):
        return cores.CLASSIC.position(self.board)

    @property
    def over(self):
        return "Rematch" in self.labels

    def styled(self, style):
        return [number for number, square in enumerate(self.squares) if square["style"] == style.value]

    async def picture(self):
        [attachment] = self.source.attachments
        return await attachment.read()


class Posted:
    """A message of the channel's history, in the form of an interaction's answer."""

    def __init__(self, message):
        self.id, self.content, self.flags, self.ephemeral = message.id, message.content, message.flags, False
        self.components = [component.to_dict() for component in message.components]
        self.attachments, self.original = message.attachments, message


class Server:
    settings = MappingProxyType({"quiet_minutes": 0.5, "match_minutes": 2, "slow_match_minutes": 2})

    def __init__(self, path):
        self._path = path
        self._cores = AsyncExitStack()
        self._stopped_at = None

    async def __aenter__(self):
        self.env = simcord.Env(await self._new_bot(), shard_count=1, settle_timeout=60)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.join("admin", self.admins)
        self.itself = simcord.UserHandle(self.env, self.env.backend.bot_user)
        self.ada, self.bob = self.join("ada"), self.join("bob")
        await self.env.settle()
        await self.configure(home_offered=True)
        return self

    async def __aexit__(self, *error):
        async with self._cores:
            await self.env.shutdown()
        self.env.raise_errors()

    async def _new_bot(self):
        def clock():
            return self._stopped_at or self.env.now().timestamp()

        settings = self.settings | {"commands_per_minute": 1000, "clicks_per_minute": 10_000}
        self.core = await self._cores.enter_async_context(cores.running_core(self._path, clock, **settings))
        return Noughty(self.core)

    @contextmanager
    def time_stopped(self):
        """For the core. Otherwise its clock also counts the time that the test takes."""
        self._stopped_at = self.core.clock()
        yield
        self._stopped_at = None

    async def restart(self):
        await self._cores.aclose()
        bot = await self._new_bot()
        # simcord gives a restart five seconds, which the first chores may outlast on a busy machine.
        await self.core.do_chores()
        await cores.rested(self.core, self.guild.id)
        await self.env.restart_bot(bot)

    def join(self, name, *roles, **kind):
        return self.guild.add_member(self.env.create_user(name, **kind), roles=list(roles))

    async def slash(self, who, command, channel=None, **options):
        place = () if isinstance(who, simcord.UserHandle) else (channel or self.channel,)
        return self._answer(await who.slash(*place, f"ttt {command}", **options))

    async def press(self, who, message, label):
        return self._answer(await who.click(getattr(message.source, "original", message.source), label=label))

    async def move(self, who, message, square):
        answer = await who.click(message.source, custom_id=message.squares[square]["custom_id"])
        await self._examined()
        return self._answer(answer)

    async def resign(self, who, message):
        await self.press(who, message, "Resign")
        return await self.press(who, message, "Yes, resign") if "Yes, resign" in message.labels else message

    async def drop(self, who, message):
        """Into the first column that has room."""
        return await self.move(who, message, next(n for n, b in enumerate(message.squares) if not b.get("disabled")))

    async def choose(self, who, message, action, values, *numbers):
        return self._answer(await who.select(message.source, values, custom_id=action.id(*numbers)))

    async def pick(self, who, message, label):
        """Choose by its label, in whichever menu has it."""
        [(menu, value)] = [(m, o["value"]) for m in message.parts for o in m.get("options", ()) if o["label"] == label]
        return self._answer(await who.select(message.source, [value], custom_id=menu["custom_id"]))

    async def name(self, who, message, label, name):
        form = await who.click(message.source, label=label)
        assert not limits.check_modal(form.modal)
        return self._answer(await who.submit_modal(form, {"name": name}))

    async def draw(self, who, message, squares):
        for square in squares:
            await self.move(who, message, square)

    async def fill(self, who, message, **values):
        form = await who.click(message.source, label="Lesson cap")
        assert not limits.check_modal(form.modal)
        return self._answer(await who.submit_modal(form, {"cap": "30", "x": "", "o": ""} | values))

    async def _examined(self):
        """A person is slower than the checkup that follows a match."""
        if tasks := [task for course, task in self.core.school.courses.items() if course[-1] is Purpose.CHECKUP]:
            await asyncio.wait(tasks)

    def _answer(self, result):
        """The last thing that the person was shown, but for a ping of someone else."""
        assert result.acknowledged
        shown = [Message(source) for source in (result.response, *result.followups) if source]
        for message in shown:
            assert not limits.check_message(message.payload)
        return [message for message in shown if message is shown[0] or not message.is_a_ping][-1]

    # Longer acts

    async def play(self, who, message, strategy=cores.best_move):
        while not message.over:
            await self.move(who, message, strategy(message.position))
        return message

    async def finish(self, who, message):
        """Take the first free square, on a board of any kind, until the game is over."""
        while "Resign" in message.labels:
            await self.move(who, message, message.free[0])
        return message

    async def duel(self, moves, **options):
        message = await self.slash(self.ada, "challenge", opponent=self.bob, **options)
        await self.press(self.bob, message, "Accept")
        players = (self.bob, self.ada) if options.get("side") == "O" else (self.ada, self.bob)
        for turn, square in enumerate(moves):
            await self.move(players[turn % 2], message, square)
        return message

    async def teach(self, who, moves, times=1, **options):
        message = await self.slash(who, "teach", **options)
        for square in moves:
            await self.move(who, message, square)
        for _ in range(times - 1):
            await self.press(who, message, "Repeat")
        return message

    async def undo(self, teacher):
        return await self.press(self.admin, await self.slash(self.admin, "admin undo", member=teacher), "Take it back")

    async def more(self, who, board):
        return await self.press(who, board, "More")

    async def why(self, who, finished):
        return await self.press(who, await self.more(who, finished), "Why?")

    async def page(self, who, label, **options):
        """One of those behind `/ttt stats`."""
        return await self.press(who, await self.slash(who, "stats", **options), label)

    async def points(self, who, **options):
        return (await self.press(who, await self.slash(who, "leaderboard", **options), "Points and teachers")).text

    async def practise(self, games, **brain):
        await cores.practise(self.core, self.guild.id, games, **brain)

    async def wait(self, seconds):
        """Let time pass, and any practice that it starts run to its end."""
        await self.env.advance_time(seconds)
        await cores.rested(self.core, self.guild.id)

    async def wait_out_of_reach(self, seconds, boards=1):
        """As where it is only someone's own app, the bot cannot edit a board that times out."""
        self.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=boards)
        await self.wait(seconds)

    async def skip_days(self, days):
        """Move the server's past back, which is far quicker than letting every chore of those days run."""
        await self.core.db.write(pace.backdate, self.guild.id, days * pace.DAY)
        await self.wait(16)
        await self.wait(16)

    async def configure(self, **changes):
        await self.core[Admin].configure(self.guild.id, **changes)

    async def progress(self, **brain):
        return await cores.progress(self.core, self.guild.id, **brain)

    async def games(self, **brain):
        return (await self.progress(**brain)).now.games

    def posted(self, channel=None):
        return [Message(Posted(message)) for message in (channel or self.channel).history()]

    def pinged(self):
        allowed = [(request.json or {}) for request in self.env.http_requests if isinstance(request.json, dict)]
        allowed = [mentions for body in allowed if (mentions := body.get("data", body).get("allowed_mentions"))]
        assert allowed
        assert not any(mentions.get("parse") or mentions.get("roles") for mentions in allowed)
        return [int(user) for mentions in allowed for user in mentions.get("users", ())]


def first_free(position):
    return legal_moves(position, 9)[0]
