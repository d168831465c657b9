"""The list of a person's unfinished matches."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.chat.actions import Action
from bot.chat.screens.parts import Look, Screen, card, lines, row
from bot.core.play.state import Kind, Match, Status
from bot.core.servers import DIRECT_MESSAGES
from bot.words import names


def belongs_here(look: Look, match: Match) -> bool:
    """A duel from a group DM cannot come back to a DM with the bot alone."""
    alone = look.viewer.server == DIRECT_MESSAGES and not look.viewer.in_company
    return match.brain.server == look.viewer.server and not (alone and match.kind is Kind.DUEL)


def listing(look: Look, matches: Sequence[Match], remark: str | None = None) -> Screen:
    if not matches:
        return card(lines(remark, "You have no unfinished match or invitation."))
    here = [_option(match, "It's posted again, here.") for match in matches if belongs_here(look, match)]
    anywhere = [_option(m, "That counts as a loss." if m.begun else "Nobody loses.") for m in matches]
    one, many = "**You have {n} unfinished board.**", "**You have {n} unfinished boards.**"
    return card(
        lines(
            remark,
            names.plural(len(matches), one, many),
            "-# A board from another server or chat can be brought back only there."
            if len(here) < len(matches)
            else None,
        ),
        row(ui.Select[Any](custom_id=Action.BRING_BACK.id(), placeholder="Bring one back", options=here))
        if here
        else None,
        row(ui.Select[Any](custom_id=Action.GIVE_UP.id(), placeholder="Call one off, or resign it", options=anywhere)),
    )


def given_up(match: Match) -> str:
    return "You resigned that one." if match.status is Status.RESIGNED else "That one is called off."


def _option(match: Match, description: str) -> discord.SelectOption:
    if match.status is Status.INVITED:
        one = many = "{game}: an invitation"
    elif match.kind is Kind.DUEL:
        one, many = "{game}: a duel, after {n} move", "{game}: a duel, after {n} moves"
    elif match.brain.owner:
        one, many = "{game}: with your pupil, after {n} move", "{game}: with your pupil, after {n} moves"
    else:
        one, many = "{game}: against me, after {n} move", "{game}: against me, after {n} moves"
    label = names.plural(len(match.moves), one, many, game=names.plain_game(match.rules))
    return discord.SelectOption(label=label, value=str(match.id), description=description)
