"""The `game` option. Fixed choices would be the same in every server, so it is filled in as people type."""

import logging
from typing import Any

import discord
from discord.app_commands import Choice

from bot.chat.incoming.ask import Ask
from bot.core.games import HouseRules
from bot.core.refusals import Reason, Refusal
from bot.core.servers import DIRECT_MESSAGES
from bot.inputs import plain
from bot.words import names
from learner.rules import BUILT_IN, Rules, built_in
from storage.errors import StorageError

log = logging.getLogger(__name__)


def choice(rules: Rules) -> Choice[str]:
    if isinstance(rules, HouseRules):
        return Choice(name=rules.title, value=rules.title)
    return Choice(name=f"{rules.name}: {names.GOALS[rules.name]}", value=rules.name)


async def suggest(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
    try:
        games = await interaction.client.core.house.games(interaction.guild_id or DIRECT_MESSAGES)
    except StorageError as error:
        log.error("Storage failed: %s", error)
        games = map(built_in, BUILT_IN)
    return [option for option in map(choice, games) if plain(typed) in plain(option.name)]


async def resolve(ask: Ask, typed: str) -> Rules:
    """Discord sends whatever was typed, which may be a suggestion's label in place of its value."""
    if typed in BUILT_IN:
        return built_in(typed)
    for rules in await ask.core.house.games(ask.server):
        if plain(typed) in (plain(choice(rules).value), plain(choice(rules).name)):
            return rules
    raise Refusal(Reason.NO_SUCH_GAME)
