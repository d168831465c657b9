"""Which language a message is in: the server's if everyone sees it, and the reader's if only they do."""

from typing import Any, NamedTuple

import discord

from bot.words.catalogue import ENGLISH, Language, closest


class Audience(NamedTuple):
    everyone: Language
    reader: Language


def server_language(chosen: str | None, reported: discord.Locale | None) -> Language:
    return closest(chosen) or closest(reported and reported.value) or ENGLISH


def audience_of(interaction: discord.Interaction[Any], chosen: str | None = None) -> Audience:
    """`chosen` is the language that has been settled on for this server or group DM, if any."""
    own = closest(interaction.locale.value)
    if not interaction.guild_id:
        chosen = chosen or interaction.locale.value
    common = server_language(chosen, interaction.guild_locale)
    return Audience(common, own or common)
