"""Answers one interaction correctly at whatever stage it is, and within Discord's three seconds."""

import asyncio
import io
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import ui

from bot.chat.screens.parts import Screen

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.5
ALREADY_ACKNOWLEDGED = 40060
FILE_REFUSED = (40005, 50013, 50045)


class Reply:
    def __init__(self, interaction: discord.Interaction[Any], private: bool = False) -> None:
        """`private` is for a command's answer. Discord fixes that as soon as we ask for more time."""
        self._interaction, self._private = interaction, private
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._acknowledged = False
        self._placeholder = False
        """Whether Discord is showing that the bot is thinking."""
        self._turn = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(ACKNOWLEDGE_AFTER, self._running_late)

    async def send(self, screen: Screen, private: bool | None = None) -> None:
        """Post a new message."""
        private = self._private if private is None else private
        try:
            await self._send(screen, private)
        except discord.HTTPException as error:
            if not screen.picture or (error.code not in FILE_REFUSED and error.status != 413):
                raise
            await self._send(Screen(text=screen.text), private)

    async def update(self, screen: Screen) -> None:
        """Redraw the message that was clicked, or that this interaction posted."""
        async with self._turn:
            if not await self._respond(self._interaction.response.edit_message, **_body(screen, "attachments")):
                await self._interaction.edit_original_response(**_body(screen, "attachments"))

    async def ask_for(self, form: ui.Modal) -> None:
        form.stop()
        async with self._turn:
            await self._respond(self._interaction.response.send_modal, form)

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, screen: Screen, private: bool) -> None:
        interaction = self._interaction
        async with self._turn:
            if not self._acknowledged:
                if await self._respond(interaction.response.send_message, ephemeral=private, **_body(screen, "files")):
                    return
                self._placeholder = self._is_command
            if self._placeholder and private == self._private:
                await interaction.edit_original_response(**_body(screen, "attachments"))
            elif self._placeholder:
                # The first follow-up would take the placeholder's place, in public.
                await interaction.edit_original_response(content="…")
                await interaction.followup.send(ephemeral=private, **_body(screen, "files"))
                await interaction.delete_original_response()
            else:
                await interaction.followup.send(ephemeral=private, **_body(screen, "files"))
            self._placeholder = False

    async def _respond(self, respond: Any, *arguments: object, **fields: object) -> bool:
        """Make the one first response. False if it has been made, and an edit or a follow-up is needed."""
        if self._acknowledged:
            return False
        self._timer.cancel()
        try:
            await respond(*arguments, **fields)
        except discord.HTTPException as error:
            # discord.py retries after a 5xx, and the first attempt may have got through.
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged = True
        return True

    def _running_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._turn:
            # If this fails, so will the answer, and that is where the failure is reported.
            with suppress(discord.HTTPException, OSError):
                if not self._acknowledged:
                    await self._respond(self._interaction.response.defer, ephemeral=self._private)
                    self._placeholder = self._is_command


def view_of(card: ui.Container[Any]) -> ui.LayoutView:
    """A view that is stopped before it is sent is never stored; clicks are routed by their IDs instead."""
    view = ui.LayoutView(timeout=None).add_item(card)
    view.stop()
    return view


def _body(screen: Screen, files_field: str) -> dict[str, Any]:
    users = [discord.Object(screen.ping)] if screen.ping else False
    body: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    }
    body |= {"view": view_of(screen.card)} if screen.card else {"content": screen.text}
    if picture := screen.picture:
        body[files_field] = [discord.File(io.BytesIO(picture.png), picture.name, description=picture.description)]
    return body
