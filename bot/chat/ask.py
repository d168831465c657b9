"""One command or click, with all that its handler needs."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.live import LiveMessages
from bot.chat.reply import Reply
from bot.chat.screens import match as match_screen
from bot.chat.screens.parts import Look
from bot.core.limits import Recent
from bot.core.refusals import Reason, Refusal
from bot.core.servers import Person
from bot.core.state import Match
from bot.core.wiring import Core


@dataclass
class Ask:
    interaction: discord.Interaction[Any]
    reply: Reply
    core: Core
    look: Look
    live: LiveMessages
    on_screen: Recent[tuple[int, int]]
    """The match and revision that each message is known to show, and the matches known to have been posted."""

    @property
    def person(self) -> Person:
        return self.look.viewer

    @property
    def server(self) -> int:
        return self.look.viewer.server

    @property
    def values(self) -> list[str]:
        """What was chosen in a select menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    def require_admin(self) -> None:
        """Checked on every click as well, since a right can be lost while its buttons are on screen."""
        if self.interaction.guild_id:
            permissions = self.interaction.permissions
            if not (permissions.manage_guild or permissions.administrator):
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
            raise Refusal(Reason.WRONG_CHANNEL, [f"<#{id}>" for id in allowed[:5]])

    async def post(self, match: Match, private: bool = False) -> None:
        await self.reply.send(match_screen.draw(self.look, match, self.core.matches.patience, new=True), private)
        self.on_screen.put(("posted", match.row.id), (match.row.id, match.row.revision))

    def has_posted(self, match: Match) -> bool:
        return self.on_screen.get(("posted", match.row.id)) is not None

    async def redraw(self, match: Match) -> None:
        await self.reply.update(match_screen.draw(self.look, match, self.core.matches.patience))
        if message := self.interaction.message:
            self.on_screen.put(message.id, (match.row.id, match.row.revision))

    def already_shows(self, match: Match) -> bool:
        message = self.interaction.message
        return message is not None and self.on_screen.get(message.id) == (match.row.id, match.row.revision)
