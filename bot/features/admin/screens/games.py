"""The admins' panel for mysteries and house games."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.base.servers import DIRECT_MESSAGES, SEASON_DAYS, Teachers
from bot.chat import actions
from bot.chat.cards import Look, Screen, button, card, confirmation, row
from bot.features.admin.screens.settings import NO_ROLE, TEACHERS, select
from bot.features.mystery.screens.mystery import revelation
from bot.features.mystery.seasons import Season
from bot.words import names
from bot.words.language import N_, _
from bot.words.markup import as_text, moment
from storage.inventions import Invention

# Translators: Under an item of a menu. At most 100 characters.
INVENTORS = TEACHERS | {Teachers.NOBODY: N_("no new games here")}


def panel(look: Look, season: Season | None, games: Sequence[Invention], revealed: Season | None = None) -> Screen:
    chosen = look.settings
    lengths = [
        discord.SelectOption(
            label=_("{n} day", "{n} days", n=days) if days else _("Off"),
            value=str(days),
            default=days == chosen.season_days,
        )
        for days in (*SEASON_DAYS, 0)
    ]
    mysteries = [
        revealed and revelation(look, revealed),
        _("### Mysteries and house games\n**Length of a mystery.** It applies from the next. Off ends this one now."),
        row(ui.Select(custom_id=actions.SET_SEASON_DAYS.id(), options=lengths)),
        season and _("{game} ends {when}.", game=names.game(season.rules), when=moment(season.ends_at)),
        season and row(button(_("End it now"), actions.END_SEASON.id(season.number, False))),
    ]
    if look.viewer.server == DIRECT_MESSAGES:
        return card(*mysteries)
    role = ui.RoleSelect[Any](
        custom_id=actions.SET_INVENTOR_ROLE.id(),
        placeholder=_("Choose the inventors' role"),
        default_values=[discord.Object(chosen.inventor_role)] if chosen.inventor_role else [],
    )
    queue = [game for game in games if game.queued]
    # A queued mystery's name may be a clue, and admins play too.
    removable = [
        discord.SelectOption(
            label=_("Queued mystery {number}", number=queue.index(game) + 1) if game.queued else game.title,
            value=str(game.id),
        )
        for game in games
    ]
    removal = ui.Select[Any](custom_id=actions.ASK_REMOVE_GAME.id(), placeholder=_("Remove a game"), options=removable)
    return card(
        *mysteries,
        _("**Who may invent**"),
        row(select(actions.SET_INVENTORS, {who: _(text) for who, text in INVENTORS.items()}, chosen.inventors)),
        row(role) if chosen.inventors is Teachers.ROLE else None,
        _(NO_ROLE) if chosen.lacks_an_inventor_role else None,
        _("**House games:** {games}\n**Queued mysteries:** {queued}", games=len(games) - len(queue), queued=len(queue)),
        row(removal) if games else None,
    )


def confirm_end(season: Season) -> Screen:
    question = _("**End {game} now?**\nIts answer comes out, and the next begins.", game=names.game(season.rules))
    return confirmation(question, _("End it"), actions.END_SEASON.id(season.number, True))


def confirm_removal(look: Look, game: Invention) -> Screen:
    question = (
        N_("**Remove the mystery that {who} queued?**\nIt will never be played.")
        if game.queued
        else N_("**Remove {game}, by {who}?**\nThis deletes its brain, pupils, leaderboard and matches for good.")
    )
    text = _(question, game=as_text(game.title), who=look.who(game.inventor))
    return confirmation(text, _("Remove"), actions.REMOVE_GAME.id(game.id))
