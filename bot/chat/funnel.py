"""Every interaction passes through here, and every one is answered, whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.base.inputs import InputError, NotAChoice
from bot.base.limits import RateLimit
from bot.base.refusals import Refusal, for_method
from bot.base.servers import DIRECT_MESSAGES
from bot.chat.ask import Ask
from bot.chat.audience import Audience, audience_of
from bot.chat.cards import Look, Screen
from bot.chat.gallery import Gallery
from bot.chat.live import LiveMessages
from bot.chat.people import People
from bot.chat.place import look_of
from bot.chat.reply import UNDELIVERED, Reply
from bot.chat.routing import WRAPPERS, Handler
from bot.core import Core
from bot.words import refusals
from bot.words.language import N_, Message, _
from learner.guard import MethodError
from storage.errors import StorageError

log = logging.getLogger(__name__)

Trouble = Message | Refusal | InputError

UNREACHABLE = (10003, 10015, 10062, 50027)
"""The channel or the token is gone, so there is no way left to answer."""
INVALID_BODY = 50035
FINISH_SECONDS, APOLOGY_SECONDS = 1.0, 0.5
"""What the answers that are under way get when the bot stops."""

NOT_SAVED = N_("I couldn't reach my storage, so nothing has changed. Try again soon; if it lasts, tell my operator.")
NOT_SHOWN = N_("Discord wouldn't let me show that. Nothing is lost: click again to see how things stand.")
LOST_MARK = N_("Discord won't take one of this server's marks, so I'm back to the usual two. Try that again.")
RESTARTING = N_("I'm being switched off just now. Your matches are saved: try again when I'm back.")
OUR_FAULT = N_("Something went wrong on my side, and my operator's log has the details. Please try again.")


class Interrupted(Exception):
    """The bot is stopping, and cannot wait for this answer."""


def shard_of(server: int, client: discord.Client) -> int:
    return (server >> 22) % (client.shard_count or 1)


class Funnel:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._commands = RateLimit(core.settings.commands_per_minute, 60, core.clock)
        self._clicks = RateLimit(core.settings.clicks_per_minute, 60, core.clock)
        self.on_screen: LRUCache[object, object] = LRUCache(5000)
        self._seen: LRUCache[int, bool] = LRUCache(5000)
        self._group_languages: LRUCache[int | None, str] = LRUCache(5000)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """One lock for each message, which exists only while someone holds it or waits for it."""
        self._pressed: set[Hashable] = set()
        self.live = LiveMessages()
        self.gallery = Gallery(core.pool)
        self.people = People(core.clock)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._following: set[asyncio.Task[None]] = set()
        self._deadlines: set[asyncio.Timeout] = set()
        self._closes_at: float | None = None
        self._closed = False

    async def answer(self, interaction: discord.Interaction[Any], handler: Handler[[]], private: bool = False) -> None:
        # The gateway may deliver an event twice.
        if self._closed or self._seen.get(interaction.id):
            return
        self._seen[interaction.id] = True
        reply, task = Reply(interaction, private, self.people), asyncio.current_task()
        if task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        if (press := _press_in(interaction)) in self._pressed:
            await reply.defer()
            return
        self._pressed.add(press)
        try:
            if trouble := await self._attempt(interaction, reply, handler, private):
                with reply.speaking(private=True):
                    await reply.send(Screen(text=_in_words(trouble)), private=True)
        except UNDELIVERED as error:
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        finally:
            self._pressed.remove(press)
            reply.close()

    def _follow_up(self, ask: Ask) -> None:
        async def follow_up(afterwards: Callable[[], Awaitable[None]]) -> None:
            try:
                await afterwards()
            except (*UNDELIVERED, StorageError) as error:
                log.warning("The answer to interaction %s could not be completed: %s", ask.interaction.id, error)
            except Exception:
                log.exception("Interaction %s failed in server %s", ask.interaction.id, ask.server)

        if ask.afterwards:
            self._following.add(task := asyncio.create_task(follow_up(ask.afterwards)))
            task.add_done_callback(self._following.discard)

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
        for task in *self._in_flight, *self._following:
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

    async def _attempt(
        self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler[[]], private: bool
    ) -> Trouble | None:
        """Returns what to tell the person in private, if anything."""
        try:
            async with self._until_closing():
                await self._handle(interaction, reply, handler, private)
        except Interrupted:
            return RESTARTING
        except Refusal as refusal:
            return refusal
        except MethodError as error:
            return for_method(error)
        except InputError as error:
            return error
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

    async def _drop_marks(self, server: int) -> Message:
        try:
            await self._core.servers.change(server, marks=None)
        except StorageError as error:
            log.error("Storage failed: %s", error)
            return NOT_SHOWN
        return LOST_MARK

    async def _handle(
        self, interaction: discord.Interaction[Any], reply: Reply, handler: Handler[[]], private: bool
    ) -> None:
        user, message = interaction.user, interaction.message
        try:
            (self._clicks if message else self._commands).spend(user.id)
        except Refusal:
            await self._look_around(interaction, reply)
            raise
        # Clicks on one message are answered in turn, so that an older board is never drawn over a newer one.
        # One person's commands are answered in turn too, so that nobody can queue many charts ahead of others.
        async with (turn := self._turns.setdefault(message.id if message else user.id, asyncio.Lock())):
            look = await self._look_around(interaction, reply)
            ask = Ask(interaction, reply, self._core, look, self.live, self.on_screen, self.gallery, turn)
            for wrapper in WRAPPERS:
                handler = partial(wrapper, handler)
            try:
                # What a click brings up is mostly private. A handler that answers in public says so.
                with reply.speaking(private or message is not None):
                    await handler(ask)
            finally:
                self._follow_up(ask)

    async def _look_around(self, interaction: discord.Interaction[Any], reply: Reply) -> Look:
        """Also tells the reply which languages are spoken here."""
        server = interaction.guild_id or DIRECT_MESSAGES
        # A resumed session delivers what was missed before it says that it is back.
        await self._core.timekeeper.regain_touch(shard_of(server, interaction.client))
        self.people.meet(server, interaction.user)
        look = look_of(interaction, await self._core.servers.settings(server))
        reply.audience = self._audience(interaction, look)
        return look

    def _audience(self, interaction: discord.Interaction[Any], look: Look) -> Audience:
        if interaction.guild_id:
            audience = audience_of(interaction, look.settings.language)
            # Without this right, Discord shows the answers of someone's own app to them alone.
            shared = interaction.message and not interaction.message.flags.ephemeral
            alone = look.visiting and not interaction.permissions.use_external_apps and not shared
            return audience._replace(everyone=audience.reader) if alone else audience
        if not look.viewer.in_company:
            return audience_of(interaction)
        # Discord reports no language for a group DM, so it keeps that of whoever first used the bot there.
        first = self._group_languages.setdefault(interaction.channel_id, interaction.locale.value)
        return audience_of(interaction, first)


def _press_in(interaction: discord.Interaction[Any]) -> Hashable:
    """A person's second press of a button, on any card that has it, does nothing until the first is answered."""
    data: Any = interaction.data
    if not interaction.message:
        return interaction.id
    return (
        interaction.user.id,
        interaction.channel_id,
        repr([data.get(key) for key in ("custom_id", "values", "components")]),
    )


def _in_words(trouble: Trouble) -> str:
    if isinstance(trouble, Refusal):
        return refusals.explain(trouble)
    if not isinstance(trouble, InputError):
        return _(trouble)
    text = f"The {trouble}."
    if isinstance(trouble, NotAChoice):
        choices = ", ".join(trouble.choices)
        text = _(
            "The {option} must be one of {choices}; not {typed}.",
            option=trouble.what,
            choices=choices,
            typed=trouble.typed,
        )
    return discord.utils.escape_markdown(text, ignore_links=False)
