"""The `game` option. Fixed choices would be the same in every server, so it is filled in as people type."""

import logging
from operator import eq
from typing import Any

import discord
from discord.app_commands import Choice

from bot.base.games import ALIASES, HouseRules
from bot.base.naming import roughly, same
from bot.base.refusals import Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person, Servers
from bot.chat.audience import Audience, audience_of
from bot.words import names
from bot.words.catalogue import ENGLISH
from bot.words.language import _, speaking, spoken
from learner.games.rules import BUILT_IN, Rules, built_in
from storage.errors import StorageError

log = logging.getLogger(__name__)


def choice(rules: Rules) -> Choice[str]:
    if isinstance(rules, HouseRules):
        return Choice(name=rules.title, value=rules.title)
    name = names.plain_game(rules) if spoken().file or rules.falls else rules.name
    return Choice(name=names.labelled(name, _(names.GOALS[rules.name])), value=rules.name)


async def suggest(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
    core, server, chosen = interaction.client.core, interaction.guild_id or DIRECT_MESSAGES, None
    try:
        games, chosen = await core.servers.games(server), (await core.servers.settings(server)).language
    except StorageError as error:
        log.error("Storage failed: %s", error)
        games = map(built_in, BUILT_IN)
    with speaking(audience_of(interaction, chosen).reader):
        return [choice(rules) for rules in games if any(roughly(typed) in roughly(name) for name in _names(rules))]


async def resolve(servers: Servers, person: Person, audience: Audience, typed: str | None) -> Rules:
    """Discord sends whatever was typed, which may be a suggestion's label in place of its value."""
    if typed is None:
        return await servers.last_game(person.server, person.id)
    if typed in BUILT_IN:
        return built_in(typed)
    # House games first, since one may have had its name before a built-in game came to be known by it.
    games, known = (await servers.games(person.server))[::-1], []
    for language in ENGLISH, *audience:
        with speaking(language):
            known += [(name, rules) for rules in games for name in _names(rules)]
    for fits in eq, same, lambda name, other: roughly(name) == roughly(other):
        if found := [rules for name, rules in known if fits(name, typed)]:
            return min(found, key=games.index)
    raise Refusal(Reason.NO_SUCH_GAME)


def _names(rules: Rules) -> list[str]:
    offered = choice(rules)
    aliases = () if isinstance(rules, HouseRules) else ALIASES.get(rules.name, ())
    return [offered.value, offered.name, names.plain_game(rules), *aliases]
