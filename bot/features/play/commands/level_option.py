"""The `level` option, which offers only the levels that this brain has."""

from typing import Any

import discord
from discord.app_commands import Choice

from bot.base.naming import roughly
from bot.base.refusals import Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.chat import game_option
from bot.chat.ask import Ask
from bot.chat.audience import audience_of
from bot.features.play.lobby import Lobby
from bot.words import names
from bot.words.catalogue import ENGLISH
from bot.words.language import speaking
from storage.errors import StorageError


async def suggest(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
    core, person = interaction.client.core, Person(interaction.user.id, interaction.guild_id or DIRECT_MESSAGES)
    try:
        audience = audience_of(interaction, (await core.servers.settings(person.server)).language)
        rules = await game_option.resolve(core.servers, person, audience, interaction.namespace.game or None)
        levels = await core[Lobby].levels(person.server, rules)
    except (Refusal, StorageError):  # The command itself says what is wrong.
        return []
    with speaking(audience.reader):
        choices = [Choice(name=names.level(level), value=level) for level in levels]
    return [choice for choice in choices if roughly(typed) in roughly(choice.name + choice.value)]


def resolve(ask: Ask, typed: str) -> str:
    """By its name in English, or in a language that is spoken there. Any other is refused by the lobby."""
    for language in ENGLISH, *ask.reply.audience:
        with speaking(language):
            if found := [level for level in names.LEVELS if roughly(names.level(level)) == roughly(typed)]:
                return found[0]
    return typed
