"""Every interaction passes through here, and every one is answered, whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.chat.incoming.ask import Ask
from bot.chat.incoming.place import look_of
from bot.chat.outgoing.gallery import Gallery
from bot.chat.outgoing.live import LiveMessages
from bot.chat.outgoing.people import People
from bot.chat.outgoing.reply import UNDELIVERED, Reply
from bot.chat.screens.parts import Screen
from bot.core.limits import Locks, RateLimit, Recent
from bot.core.play.state import Outdated
from bot.core.refusals import Refusal, for_method
from bot.core.servers import DIRECT_MESSAGES
from bot.core.wiring import Core
from bot.inputs import InputError
from bot.words import refusals
from learner.guard import MethodError
from storage.errors import StorageError

log = logging.getLogger(__name__)

Handler = Callable[[Ask], Awaitable[None]]

UNREACHABLE = (10003, 10015, 10062, 50027)
"""The channel or the token is gone, so there is no way left to answer."""
INVALID_BODY = 50035
FINISH_SECONDS, APOLOGY_SECONDS = 1.0, 0.5
"""What the answers that are under way get when the bot stops."""

NOT_SAVED = "I couldn't reach my storage, so nothing has changed. Try again soon; if it lasts, tell my operator."
NOT_SHOWN = "Discord wouldn't let me show that. Nothing is lost: click again to see how things stand."
LOST_MARK = "Discord won't take one of this server's marks, so I'm back to the usual two. Try that again."
RESTARTING = "I'm being switched off just now. Your matches are saved: try again when I'm back."
OUR_FAULT = "Something went wrong on my side, and my operator's log has the details. Please try again."


class Interrupted(Exception):
    """The bot is stopping, and cannot wait for this answer."""


class Funnel:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._commands = RateLimit(core.settings.commands_per_minute, 60, core.clock)
        self._clicks = RateLimit(core.settings.clicks_per_minute, 60, core.clock)
        self._on_screen: Recent[tuple[int, int]] = Recent(5000)
        self._seen: Recent[bool] = Recent(5000)
        self._turns = Locks()
        self.live = LiveMessages()
        self.gallery = Gallery(core.desk)
        self.people = People(core.clock)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._deadlines: set[asyncio.Timeout] = set()
        self._closes_at: float | None = None
        self._closed = False

    async def answer(self, interaction: discord.Interaction[Any], handler: Handler, private: bool = False) -> None:
        # The gateway may deliver an event twice.
        if self._closed or self._seen.get(interaction.id):
            return
        self._seen.put(interaction.id, True)
        reply, task = Reply(interaction, private, self.people), asyncio.current_task()
        if task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        try:
            if apology := await self._attempt(interaction, reply, handler):
                await reply.send(Screen(text=apology), private=True)
        except UNDELIVERED as error:
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        finally:
            reply.close()

    async def close(self) -> None:
        """Let the answers that are under way finish. Whoever would have to wait longer is told so."""
        if self._closes_at is None:
            self._closes_at = asyncio.get_running_loop().time() + FINISH_SECONDS
            for deadline in self._deadlines:
                deadline.reschedule(self._closes_at)
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=FINISH_SECONDS + APOLOGY_SECONDS)
        self._closed = True
        self.people.close()
        for task in self._in_flight:
            task.cancel()

    @asynccontextmanager
    async def _until_closing(self) -> AsyncIterator[None]:
        deadline = asyncio.timeout_at(self._closes_at)
        self._deadlines.add(deadline)
        try:
            async with deadline:
                yield
        except TimeoutError:
            if deadline.expired():
                raise Interrupted from None
            raise
        finally:
            self._deadlines.discard(deadline)

    async def _attempt(self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler) -> str | None:
        """Returns what to tell the person in private, if anything."""
        try:
            async with self._until_closing():
                await self._handle(interaction, reply, handler)
        except Interrupted:
            return RESTARTING
        except Refusal as refusal:
            return refusals.explain(refusal)
        except MethodError as error:
            return refusals.explain(for_method(error))
        except InputError as error:
            return discord.utils.escape_markdown(f"The {error}.", ignore_links=False)
        except StorageError as error:
            log.error("Storage failed: %s", error)
            return NOT_SAVED
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if code in UNREACHABLE:
                raise
            if code == INVALID_BODY and "emoji" in str(error).lower():
                return await self._drop_marks(interaction.guild_id or DIRECT_MESSAGES)
            log.warning("Discord did not take the answer to interaction %s: %s", interaction.id, error)
            return NOT_SHOWN
        except Exception:
            log.exception("Interaction %s failed in server %s", interaction.id, interaction.guild_id)
            return OUR_FAULT
        return None

    async def _drop_marks(self, server: int) -> str:
        try:
            await self._core.servers.change(server, marks=None)
        except StorageError as error:
            log.error("Storage failed: %s", error)
            return NOT_SHOWN
        return LOST_MARK

    async def _handle(self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler) -> None:
        user, message = interaction.user, interaction.message
        (self._clicks if message else self._commands).spend(user.id)
        server = interaction.guild_id or DIRECT_MESSAGES
        self.people.meet(server, user)
        look = look_of(interaction, await self._core.servers.settings(server))
        ask = Ask(interaction, reply, self._core, look, self.live, self._on_screen, self.gallery)
        # Clicks on one message are answered in turn, so that an older board is never drawn over a newer one.
        # One person's commands are answered in turn too, so that nobody can queue many charts ahead of others.
        async with self._turns[message.id if message else user.id]:
            try:
                await handler(ask)
            except Outdated as outdated:
                if not ask.already_shows(outdated.match):
                    await ask.redraw(outdated.match)
                raise
