"""The `/ttt` command as Discord sees it. Rights are checked by the handlers, at run time."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.chat import game_option
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.routing import Handler, P, needs
from bot.words import names
from bot.words.catalogue import closest
from bot.words.language import Message, _, speaking


class Command(NamedTuple):
    handler: Handler[...]
    description: app_commands.locale_str
    private: bool
    need: Need | None
    in_demo_only: bool


COMMANDS: dict[str, Command] = {}


def localised(text: str | Message, **blanks: object) -> app_commands.locale_str:
    return app_commands.locale_str(_(text, **blanks), text=text, blanks=blanks)


class Translator(app_commands.Translator):
    """Gives Discord the descriptions and choices in each of its languages. The names stay as they are."""

    async def translate(self, string: app_commands.locale_str, locale: discord.Locale, context: Any) -> str | None:
        language = closest(locale.value)
        if not language or not language.file or "text" not in string.extras:
            return None
        with speaking(language):
            return _(string.extras["text"], **string.extras["blanks"])


def choices_of(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Sides, methods and `minimax` have the same name in every language."""
    words = names.OPPONENTS
    return [app_commands.Choice(name=localised(words[v]) if v in words else v, value=v) for v in values]


def command(
    name: str,
    description: app_commands.locale_str,
    private: bool = False,
    need: Need | None = Need.CHANNEL,
    in_demo_only: bool = False,
) -> Callable[[Handler[P]], Handler[P]]:
    """Its options are the handler's parameters. One called `game` is optional text, and arrives as its rules."""

    def register(handler: Handler[P]) -> Handler[P]:
        COMMANDS[name] = Command(handler, description, private, need, in_demo_only)
        return handler

    return register


def group(in_demo: bool = False) -> app_commands.Group:
    """With the commands of the features that have been loaded."""
    ttt = app_commands.Group(
        name="ttt",
        description=localised("Tic-tac-toe with a bot that learns it from you"),
        # Who may install it is left to the Developer Portal: Discord refuses a command that offers more.
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
    )
    about = localised("Look after this server's brains (Manage Server)")
    groups = {"": ttt, "admin": app_commands.Group(name="admin", description=about)}
    for path, listed in COMMANDS.items():
        if in_demo or not listed.in_demo_only:
            within, _space, name = path.rpartition(" ")
            groups[within].command(name=name, description=listed.description)(_callback(listed))
    if groups["admin"].commands:
        ttt.add_command(groups["admin"])
    return ttt


def _callback(listed: Command) -> Any:
    """discord.py reads the options from its signature."""

    @needs(listed.need)
    async def handle(ask: Ask, options: dict[str, Any]) -> None:
        if "game" in options:
            options["game"] = await game_option.resolve(
                ask.core.servers, ask.person, ask.reply.audience, options["game"]
            )
        await listed.handler(ask, **options)

    @wraps(listed.handler)
    async def callback(interaction: discord.Interaction[Any], **options: Any) -> None:
        await interaction.client.funnel.answer(interaction, partial(handle, options=options), listed.private)

    parameters = dict(inspect.signature(listed.handler).parameters)
    if game := parameters.get("game"):
        parameters["game"] = game.replace(annotation=str | None, default=None)
        app_commands.autocomplete(game=game_option.suggest)(callback)
        app_commands.describe(game=localised("Which game (the one that you last played if you don't say)"))(callback)
    vars(callback)["__signature__"] = inspect.Signature(list(parameters.values()))
    return callback
