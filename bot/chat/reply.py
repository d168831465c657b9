"""Answers one interaction correctly at whatever stage it is, and within Discord's three seconds."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.base.servers import DIRECT_MESSAGES
from bot.chat.audience import audience_of
from bot.chat.cards import Screen
from bot.chat.people import People
from bot.words.language import speaking
from storage.boards import Posted

ACKNOWLEDGE_AFTER = 1.5
LAST_TRY_SECONDS = 0.5
"""How long after that a first response may still be on its way, before a plain acknowledgement takes its place."""
CALL_SECONDS = 30
FULL_ROW, PHONE_ROW = 5, 3
LONGEST_TEXT = 2000

ALREADY_ACKNOWLEDGED = 40060
FILE_REFUSED = (40005, 50013, 50045)
CANNOT_EDIT = (10008, 30046, 50083)
"""The message is deleted, too old for more edits, or in an archived thread, which a new post reopens."""


class TooLate(Exception):
    """The moment for an answer has passed."""


UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TooLate)


class Reply:
    def __init__(self, interaction: discord.Interaction[Any], private: bool, people: People) -> None:
        """`private` is for a command's answer. Discord fixes that as soon as we ask for more time."""
        self._interaction, self._private, self._people = interaction, private, people
        self.server, self.audience = interaction.guild_id or DIRECT_MESSAGES, audience_of(interaction)
        self._acknowledged = False
        self._in_doubt = False
        """Whether Discord took a first response without our hearing which."""
        self._placeholder: bool | None = None
        """If a message is waiting to be replaced by the answer: whether it is private."""
        self._followup: discord.WebhookMessage | None = None
        """The latest message that was sent after the first response."""
        self.posted: int | None = None
        """The ID of the message that `send` last posted, if Discord has said."""
        self.kept_private = False
        """Whether Discord has shown to one person a message that was meant for all."""
        self._menu = interaction.message if "values" in (interaction.data or {}) else None
        """The message of the menu that was used. It shows that choice, and won't take it again, until it is redrawn."""
        self._turn = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._running_late)

    def speaking(self, private: bool) -> AbstractContextManager[None]:
        """Inside this, screens are drawn in the language of whoever will see them."""
        return speaking(self.audience.reader if private else self.audience.everyone)

    async def send(self, screen: Screen, private: bool | None = None) -> None:
        """Post a new message."""
        private, screen = self._private if private is None else private, await self._named(screen)
        if self._menu:
            with suppress(discord.HTTPException):
                await self.edit(_as_it_stands(self._menu))
        await _with_or_without_picture(partial(self._send, private=private), screen)

    async def update(self, screen: Screen) -> None:
        """Redraw the message that was clicked or, if it can no longer be edited, post its successor."""
        try:
            await self.edit(screen)
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT or not self._interaction.message:
                raise
            await self.send(screen, private=self._interaction.message.flags.ephemeral)

    async def edit(self, screen: Screen) -> None:
        """Redraw the message that this interaction last posted, or else the one that was clicked."""
        await self._edit(self._followup, screen)

    def editor(self) -> Callable[[Screen], Awaitable[None]]:
        """`edit`, for the message that it would redraw now, whatever is posted later."""
        return partial(self._edit, self._followup)

    async def _edit(self, followup: discord.WebhookMessage | None, screen: Screen) -> None:
        screen, self._menu = await self._named(screen), None
        async with self._calling():
            if followup:
                await followup.edit(**_body(screen, "attachments"))
            elif not await self._respond(self._interaction.response.edit_message, screen, "attachments"):
                await self._interaction.edit_original_response(**_body(screen, "attachments"))

    async def ask_for(self, form: ui.Modal) -> None:
        form.stop()
        async with self._calling():
            if self._acknowledged:
                raise TooLate("a form can only be the first response")
            await self._first(self._interaction.response.send_modal, form)

    async def add(self, screen: Screen, private: bool = True) -> int:
        """A message after the answer, which later edits leave alone. Returns its ID."""
        body = _body(await self._named(screen), "files")
        async with self._calling():
            return (await self._interaction.followup.send(ephemeral=private, wait=True, **body)).id

    def close(self) -> None:
        self._timer.cancel()

    async def _named(self, screen: Screen) -> Screen:
        return await self._people.named(self._interaction.client, self.server, screen)

    async def _send(self, screen: Screen, private: bool) -> None:
        interaction = self._interaction
        async with self._calling():
            if await self._respond(interaction.response.send_message, screen, "files", ephemeral=private):
                return
            if self._in_doubt:
                original = await interaction.original_response()
                clicked = interaction.message and interaction.message.id == original.id
                self._in_doubt, self._placeholder = False, None if clicked else original.flags.ephemeral
            if self._placeholder is None:
                self._followup = await interaction.followup.send(ephemeral=private, wait=True, **_body(screen, "files"))
                self.posted = self._followup.id
                self.kept_private = self._followup.flags.ephemeral and not private
            elif self._placeholder == private:
                self.posted = (await interaction.edit_original_response(**_body(screen, "attachments"))).id
            else:
                # Discord turns the first follow-up into the deferred message, with that message's visibility.
                await interaction.edit_original_response(content="…")
                sent = await interaction.followup.send(ephemeral=private, wait=True, **_body(screen, "files"))
                self.posted = sent.id
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
            self._placeholder = None

    async def _respond(self, respond: Any, screen: Screen, files_field: str, **fields: object) -> bool:
        """Show the screen as the first response. False if an edit or a follow-up has to show it."""
        if self._acknowledged:
            return False
        left = max(0.0, self._timer.when() - asyncio.get_running_loop().time())
        try:
            async with asyncio.timeout(left + LAST_TRY_SECONDS):
                return await self._first(respond, **_body(screen, files_field), **fields)
        except TimeoutError:
            # After a 429 or a second 5xx, discord.py would wait until the interaction is void.
            await self._acknowledge()
            return False

    async def _acknowledge(self) -> None:
        deferred = await self._first(self._interaction.response.defer, ephemeral=self._private)
        if deferred and self._interaction.type is discord.InteractionType.application_command:
            self._placeholder = self._private

    async def _first(self, respond: Any, *arguments: object, **fields: object) -> bool:
        """Make the one first response. False if an attempt that seemed to fail had got through."""
        self._timer.cancel()
        try:
            told = await respond(*arguments, **fields)
            self.posted = told.message_id if told and "ephemeral" in fields else None
            self.kept_private = fields.get("ephemeral") is False and bool(told and told.is_ephemeral())
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._in_doubt = True
        self._acknowledged = True
        return not self._in_doubt

    def _running_late(self) -> None:
        self._deferral = asyncio.create_task(self.defer())

    async def defer(self) -> None:
        """Only tell Discord that it has been heard."""
        # If this fails, so will the answer, and that is where the failure is reported.
        with suppress(*UNDELIVERED):
            async with self._calling():
                if not self._acknowledged:
                    await self._acknowledge()

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        """One call at a time, and none for ever: other clicks on the message are waiting for this one."""
        try:
            async with self._turn, asyncio.timeout(CALL_SECONDS):
                yield
        except TimeoutError:
            raise TooLate(f"Discord took more than {CALL_SECONDS} s") from None


def view_of(card: ui.Container[Any]) -> ui.LayoutView:
    """A view that is stopped before it is sent is never stored; clicks are routed by their IDs instead."""
    view = ui.LayoutView(timeout=None)
    # The card's frame would make a row this long wrap on a narrow phone.
    wide = any(isinstance(part, ui.ActionRow) and len(part.children) == FULL_ROW for part in card.children)
    for part in card.children if wide else [card]:
        view.add_item(part)
    view.stop()
    return view


def _under_text(buttons: Sequence[ui.Item[Any] | None]) -> ui.View:
    view = ui.View(timeout=None)
    for place, button in enumerate(filter(None, buttons)):
        button.row = place // PHONE_ROW if isinstance(button, ui.Button) else -(-place // PHONE_ROW)
        view.add_item(button)
    view.stop()
    return view


async def redraw(message: discord.PartialMessage, screen: Screen) -> None:
    await message.edit(**_body(screen, "attachments"))


async def delete(client: discord.Client, posted: Posted) -> None:
    """One that is gone already, or out of reach, is left."""
    try:
        async with asyncio.timeout(CALL_SECONDS):
            await client.get_partial_messageable(posted.channel).get_partial_message(posted.message).delete()
    except (TimeoutError, discord.RateLimited):
        raise TooLate("Discord took too long to delete a message") from None
    except discord.HTTPException as error:
        if not is_for_good(error):
            raise


async def post(channel: discord.abc.Messageable, screen: Screen, nonce: str | None = None) -> None:
    """A message that answers no interaction. Sent again within minutes with the same `nonce`, it appears once."""

    async def send(shown: Screen) -> None:
        fields: dict[str, Any] = {"nonce": nonce, **_body(shown, "files")}
        await channel.send(**fields)

    await _with_or_without_picture(send, screen)


def is_for_good(error: Exception) -> bool:
    """Whether Discord has refused a call, so that it would be no use to make it again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status not in (408, 429)


def fitted(text: str) -> str:
    """With long names in a wordy language, the fullest screens have no room for all their small print."""
    lines = text.split("\n")
    for line in sorted((line for line in lines if line.startswith("-# ")), key=len, reverse=True):
        if len("\n".join(lines)) > LONGEST_TEXT:
            lines.remove(line)
    return "\n".join(lines)


def _as_it_stands(message: discord.Message) -> Screen:
    if not message.flags.components_v2:
        return Screen(text=message.content, buttons=ui.View.from_message(message, timeout=None).children)
    parts = ui.LayoutView.from_message(message, timeout=None).children
    return Screen(parts[0] if isinstance(parts[0], ui.Container) else ui.Container(*parts))


async def _with_or_without_picture(send: Callable[[Screen], Awaitable[None]], screen: Screen) -> None:
    try:
        await send(screen)
    except discord.HTTPException as error:
        if not (screen.picture and screen.picture.data and (error.code in FILE_REFUSED or error.status == 413)):
            raise
        await send(screen.showing(b""))


def _body(screen: Screen, files_field: str) -> dict[str, Any]:
    users = [discord.Object(screen.ping)] if screen.ping else False
    body: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    }
    body |= {"view": view_of(screen.card)} if screen.card else {"content": fitted(screen.full_text)}
    if any(screen.buttons):
        body["view"] = _under_text(screen.buttons)
    if (picture := screen.picture) and picture.data:
        body[files_field] = [discord.File(io.BytesIO(picture.data), picture.name, description=picture.description)]
    return body
