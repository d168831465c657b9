"""Gives Discord the commands' descriptions and choices in each of its languages. Their names stay as they are."""

from typing import Any

import discord
from discord import app_commands

from bot.words.catalogue import closest
from bot.words.language import Message, _, speaking


def localised(text: str | Message, **blanks: object) -> app_commands.locale_str:
    return app_commands.locale_str(_(text, **blanks), text=text, blanks=blanks)


class Translator(app_commands.Translator):
    async def translate(self, string: app_commands.locale_str, locale: discord.Locale, context: Any) -> str | None:
        language = closest(locale.value)
        if not language or not language.file or "text" not in string.extras:
            return None
        with speaking(language):
            return _(string.extras["text"], **string.extras["blanks"])
