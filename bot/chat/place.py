"""What an interaction says of where it comes from. The bot may be a member there, or only someone's own app."""

from typing import Any

import discord

from bot.base.servers import DIRECT_MESSAGES, Person, ServerSettings
from bot.chat.cards import Look

USER_INSTALL = 1


def look_of(interaction: discord.Interaction[Any], settings: ServerSettings) -> Look:
    user, server = interaction.user, interaction.guild_id or DIRECT_MESSAGES
    # The public ways to a member's roles go through the server's cache, which a visiting bot does not have.
    roles = tuple(user._roles) if isinstance(user, discord.Member) else ()
    person = Person(user.id, server, roles, in_company=interaction.context.private_channel)
    guild = interaction.client.get_guild(server)
    # `is_user_integration` is true only for whoever installed it, though others press its buttons too.
    own_app = USER_INSTALL in interaction._integration_owners
    visiting = bool(interaction.guild_id) and own_app and not interaction.is_guild_integration()
    return Look(
        person, _without_the_deleted(settings, guild) if guild and not guild.unavailable else settings, visiting
    )


def may_post(interaction: discord.Interaction[Any], channel: int | None) -> bool | None:
    """Whether the bot may post there unasked. None if it is no member of the server."""
    if not (guild := interaction.client.get_guild(interaction.guild_id or 0)):
        return None
    there = guild.get_channel(channel or 0)
    return not there or there.permissions_for(guild.me) >= discord.Permissions(view_channel=True, send_messages=True)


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
