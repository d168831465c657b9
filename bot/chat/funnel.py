"""Every interaction passes through here, and every one is answered, whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.chat.ask import Ask
from bot.chat.live import LiveMessages
from bot.chat.reply import Reply
from bot.chat.screens.parts import Look, Screen
from bot.core.limits import Locks, RateLimit, Recent
from bot.core.refusals import Refusal
from bot.core.servers import DIRECT_MESSAGES, Person
from bot.core.state import Outdated
from bot.core.wiring import Core
from bot.inputs import InputError
from bot.words import refusals
from storage.errors import StorageError

log = logging.getLogger(__name__)

Handler = Callable[[Ask], Awaitable[None]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError)
UNREACHABLE = (10003, 10015, 10062, 50027)
"""The channel or the token is gone, so there is no way left to answer."""
INVALID_BODY = 50035

NOT_SAVED = "I couldn't reach my storage, so nothing has changed. Try again soon; if it lasts, tell my operator."
NOT_SHOWN = "Discord wouldn't let me show that. Nothing is lost: click again to see how things stand."
LOST_MARK = "Discord won't take one of this server's marks, so I'm back to the usual two. Try that again."
OUR_FAULT = "Something went wrong on my side, and my operator's log has the details. Please try again."


class Funnel:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._commands = RateLimit(core.settings.commands_per_minute, 60, core.clock)
        self._clicks = RateLimit(core.settings.clicks_per_minute, 60, core.clock)
        self._on_screen: Recent[tuple[int, int]] = Recent(5000)
        self._messages = Locks()
        self.live = LiveMessages()
        self.in_flight: set[asyncio.Task[Any]] = set()

    async def answer(self, interaction: discord.Interaction[Any], handler: Handler, private: bool = False) -> None:
        reply, task = Reply(interaction, private), asyncio.current_task()
        if task:
            self.in_flight.add(task)
            task.add_done_callback(self.in_flight.discard)
        try:
            if apology := await self._attempt(interaction, reply, handler):
                await reply.send(Screen(text=apology), private=True)
        except (*UNDELIVERED, StorageError) as error:
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        finally:
            reply.close()

    async def _attempt(self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler) -> str | None:
        """Returns what to tell the person in private, if anything."""
        try:
            await self._handle(interaction, reply, handler)
        except Refusal as refusal:
            return refusals.explain(refusal)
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
                await self._core.servers.change(interaction.guild_id or DIRECT_MESSAGES, marks=None)
                return LOST_MARK
            log.warning("Discord did not take the answer to interaction %s: %s", interaction.id, error)
            return NOT_SHOWN
        except Exception:
            log.exception("Interaction %s failed in server %s", interaction.id, interaction.guild_id)
            return OUR_FAULT
        return None

    async def _handle(self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler) -> None:
        user, message = interaction.user, interaction.message
        (self._clicks if message else self._commands).spend(user.id)
        server = interaction.guild_id or DIRECT_MESSAGES
        settings = await self._core.servers.settings(server)
        role = settings.teacher_role
        has_role = role is not None and isinstance(user, discord.Member) and user.get_role(role) is not None
        look = Look(Person(user.id, server, [role] if role and has_role else []), settings)
        ask = Ask(interaction, reply, self._core, look, self.live, self._on_screen)
        # Clicks on one message are answered in turn, so that an older board is never drawn over a newer one.
        async with self._messages[message.id if message else interaction.id]:
            try:
                await handler(ask)
            except Outdated as outdated:
                if not ask.already_shows(outdated.match):
                    await ask.redraw(outdated.match)
                raise
