"""What an interaction says of where it comes from. The bot may be a member there, or only someone's own app."""

from typing import Any

import discord

from bot.chat.screens.parts import Look
from bot.core.servers import DIRECT_MESSAGES, Person, ServerSettings


def look_of(interaction: discord.Interaction[Any], settings: ServerSettings) -> Look:
    user, server = interaction.user, interaction.guild_id or DIRECT_MESSAGES
    # The public ways to a member's roles go through the server's cache, which a visiting bot does not have.
    roles = tuple(user._roles) if isinstance(user, discord.Member) else ()
    person = Person(user.id, server, roles, in_company=interaction.context.private_channel)
    guild = interaction.client.get_guild(server)
    visiting = (
        bool(interaction.guild_id) and interaction.is_user_integration() and not interaction.is_guild_integration()
    )
    return Look(
        person, _without_the_deleted(settings, guild) if guild and not guild.unavailable else settings, visiting
    )


def _without_the_deleted(settings: ServerSettings, guild: discord.Guild) -> ServerSettings:
    """As the panel shows them: Discord leaves out a channel or a role that is gone."""
    gone: dict[str, object] = {
        name: None
        for name, exists in (
            ("announcements", guild.get_channel),
            ("teacher_role", guild.get_role),
            ("inventor_role", guild.get_role),
        )
        if (chosen := getattr(settings, name)) and not exists(chosen)
    }
    if (channels := tuple(filter(guild.get_channel, settings.channels))) != settings.channels:
        gone["channels"] = channels
    return settings.model_copy(update=gone) if gone else settings
