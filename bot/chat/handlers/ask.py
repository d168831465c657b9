"""One command or click, with all that its handler needs."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache

from bot.base.match import Match, Status
from bot.base.refusals import NotAmong, Reason, Refusal
from bot.base.servers import Person
from bot.chat.outgoing.gallery import Gallery, Subject
from bot.chat.outgoing.live import LiveMessages
from bot.chat.outgoing.reply import Reply
from bot.chat.screens import match as match_screen
from bot.chat.screens.parts import Look, Screen
from bot.core.play.matches import Matches
from bot.core.wiring import Core
from learner.games.rules import Rules
from storage import boards
from storage.boards import Posted
from storage.errors import StorageError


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

    async def game(self, number: int) -> Rules:
        return await self.core.servers.game(self.server, number)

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

    async def post(self, match: Match, private: bool = False) -> None:
        self.on_screen["posted", match.id] = True  # Before it is, so that a click which races this one leaves it.
        try:
            with self.reply.speaking(private):
                await self.reply.send(self._board(match), private)
        except BaseException:
            self.on_screen.pop(("posted", match.id), None)
            raise
        if self.reply.kept_private and match.status is Status.INVITED:
            await self.reply.edit(self._board(await self.core[Matches].decline(self.person, match.id, match.revision)))
            raise Refusal(Reason.NO_AUDIENCE)
        if self.reply.posted:
            await self._note_shown(match, self.reply.posted, private or self.reply.kept_private)

    def _board(self, match: Match) -> Screen:
        return match_screen.draw(self.look, match, self.core[Matches].patience_for(match))

    async def _note_shown(self, match: Match, message: int, private: bool) -> None:
        """So that the board can be redrawn when the brain has learned from it, or if its time runs out."""
        known, self.on_screen[message] = message in self.on_screen, match.version
        if match.notes.studying and not match.brain_traits.secret:
            self.afterwards = partial(self._add_the_note, match, message, private, self.reply.editor())
        if match.live and match.traits.public and not (private or known) and self.own_channel:
            with suppress(StorageError):  # The board is shown, and its next click will still find the truth.
                if await self.core.db.look_up(boards.of_match, match.id) != (
                    board := Posted(self.own_channel, message)
                ):
                    await self.core.db.write(boards.note, match.id, board)

    async def _add_the_note(
        self, shown: Match, message: int, private: bool, edit: Callable[[Screen], Awaitable[None]]
    ) -> None:
        match = await self.core.school.studied(shown)
        async with self.turn:
            if self.on_screen.get(message) == shown.version != match.version:
                if shown.promises_news or match.notes.has_news:
                    with self.reply.speaking(private):
                        await edit(self._board(match))
                self.on_screen[message] = match.version

    async def show(self, screen: Screen) -> None:
        """Show a card in private. It takes the place of a private one that was clicked, which saves scrolling."""
        if self.clicked_in_private and (message := self.interaction.message):
            self.on_screen.pop(message.id, None)
            await self.reply.update(screen)
        else:
            await self.reply.send(screen, private=True)

    async def announce(self, draw: Callable[[], Screen]) -> None:
        """Post a screen for the whole channel, in its language."""
        with self.reply.speaking(private=False):
            await self.reply.send(draw(), private=False)

    async def show_board(self, match: Match) -> None:
        await self.show(self._board(match))

    async def illustrate(
        self,
        draw: Callable[[Subject], bytes],
        subject: Subject,
        screen: Callable[[Subject, bytes | None], Screen],
        private: bool | None = None,
    ) -> None:
        """Send a screen with its picture or, where the bot may not attach one, without."""
        if not self.interaction.guild_id or self.interaction.app_permissions.attach_files:
            await self.gallery.send(self.reply, draw, subject, partial(screen, subject), private)
        else:
            await self.reply.send(screen(subject, None), private)

    def require_an_audience(self) -> None:
        """Without this right, Discord shows the answers of someone's own app to them alone."""
        if self.look.visiting and not self.interaction.permissions.use_external_apps:
            raise Refusal(Reason.NO_AUDIENCE)

    def has_posted(self, match: Match) -> bool:
        return ("posted", match.id) in self.on_screen

    async def replace(self, draw: Callable[[], Screen]) -> None:
        """Put a screen in the place of the clicked message, in the language of those who see that."""
        with self.reply.speaking(self.clicked_in_private):
            await self.reply.update(draw())

    async def redraw(self, match: Match) -> None:
        await self.replace(partial(self._board, match))
        if message := self.interaction.message:
            await self._note_shown(match, self.reply.posted or message.id, message.flags.ephemeral)

    def already_shows(self, match: Match) -> bool:
        message = self.interaction.message
        return message is not None and self.on_screen.get(message.id) == match.version
