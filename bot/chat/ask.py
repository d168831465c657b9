"""One command or click, with all that its handler needs."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord
from cachetools import LRUCache
from discord import ui

from bot.base.refusals import NotAmong, Reason, Refusal
from bot.base.servers import Person
from bot.chat import actions
from bot.chat.cards import Look, Screen
from bot.chat.gallery import Gallery
from bot.chat.live import LiveMessages
from bot.chat.reply import Reply
from bot.core import Core


@dataclass
class Ask:
    interaction: discord.Interaction[Any]
    reply: Reply
    core: Core
    look: Look
    live: LiveMessages
    on_screen: LRUCache[object, object]
    """The version of a match that each message is known to show, and the matches known to have been posted."""
    gallery: Gallery
    turn: asyncio.Lock
    """It is held while the handler runs, so that an older board is never drawn over a newer one."""
    afterwards: Callable[[], Awaitable[None]] | None = None
    """What is left to do once the answer has been given, and the message's other clicks may go on."""

    @property
    def person(self) -> Person:
        return self.look.viewer

    @property
    def server(self) -> int:
        return self.look.viewer.server

    @property
    def clicked_in_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def own_channel(self) -> int | None:
        """This channel, if the bot can reach it with no interaction. Where it is only someone's own app, it cannot."""
        return None if self.look.visiting or self.person.in_company else self.interaction.channel_id

    @property
    def is_admin(self) -> bool:
        """Of a server."""
        return self.interaction.permissions.manage_guild or self.interaction.permissions.administrator

    @property
    def values(self) -> list[str]:
        """What was chosen in a select menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def numbers(self) -> list[int]:
        """The same, in a menu of IDs or other numbers."""
        if not all(re.fullmatch("[0-9]{1,19}", value) and int(value) < 2**63 for value in self.values):
            raise Refusal(Reason.UNKNOWN)
        return [int(value) for value in self.values[:25]]

    @property
    def number(self) -> int:
        if len(self.numbers) != 1:
            raise Refusal(Reason.UNKNOWN)
        return self.numbers[0]

    @property
    def typed(self) -> dict[str, str]:
        """The fields of a form."""
        data: Any = self.interaction.data
        fields = [
            field for part in data.get("components", ()) for field in part.get("components") or [part["component"]]
        ]
        return {field["custom_id"]: (field.get("value") or "").strip() for field in fields}

    def require_admin(self) -> None:
        """Checked on every click as well, since a right can be lost while its buttons are on screen."""
        if self.interaction.guild_id:
            if not self.is_admin:
                raise Refusal(Reason.NOT_ADMIN)
            return
        application = self.interaction.client.application
        team = application.team.members if application.team else [application.owner]
        owners = [member for member in team if getattr(member, "role", None) is not discord.TeamMemberRole.read_only]
        if self.person.id not in (owner.id for owner in owners):
            raise Refusal(Reason.NOT_OWNER)

    def require_allowed_channel(self) -> None:
        allowed, channel = self.look.settings.channels, self.interaction.channel
        here = (
            self.interaction.channel_id,
            channel.parent_id if isinstance(channel, discord.Thread) else None,
        )
        if allowed and not any(id in allowed for id in here):
            raise NotAmong(Reason.WRONG_CHANNEL, [f"<#{id}>" for id in allowed[:5]])

    async def show(self, screen: Screen) -> None:
        """Show a card in private. It takes the place of a private one that was clicked, which saves scrolling.

        The home screen stays, since no card leads back to it.
        """
        if self.clicked_in_private and (message := self.interaction.message) and not _is_home(message):
            self.on_screen.pop(message.id, None)
            await self.reply.update(screen)
        else:
            await self.reply.send(screen, private=True)

    async def announce(self, draw: Callable[[], Screen]) -> None:
        """Post a screen for the whole channel, in its language."""
        with self.reply.speaking(private=False):
            await self.illustrate(draw(), private=False)

    async def illustrate(self, screen: Screen, private: bool | None = None) -> None:
        """Send a screen with its picture or, where the bot may not attach one, without."""
        if not self.interaction.guild_id or self.interaction.app_permissions.attach_files:
            await self.gallery.send(self.reply, screen, private)
        else:
            await self.reply.send(screen, private)

    def require_an_audience(self) -> None:
        """Without this right, Discord shows the answers of someone's own app to them alone."""
        if self.look.visiting and not self.interaction.permissions.use_external_apps:
            raise Refusal(Reason.NO_AUDIENCE)

    async def replace(self, draw: Callable[[], Screen]) -> None:
        """Put a screen in the place of the clicked message, in the language of those who see that."""
        with self.reply.speaking(self.clicked_in_private):
            await self.reply.update(draw())


def _is_home(message: discord.Message) -> bool:
    parts = ui.LayoutView.from_message(message, timeout=None).walk_children()
    return any(isinstance(part, ui.Select) and part.custom_id == actions.GO.id() for part in parts)
