"""The list of a person's unfinished matches."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.base.match import Kind, Match, Status
from bot.base.servers import DIRECT_MESSAGES
from bot.chat import actions
from bot.chat.cards import Look, Screen, card, lines, row
from bot.words import names
from bot.words.language import N_, _
from bot.words.markup import isolated

AT_A_LOSS = "0"
"""It comes before the number of a match, if the menu has said that giving it up is a loss."""


def belongs_here(look: Look, match: Match) -> bool:
    """A duel from a group DM cannot come back to a DM with the bot alone."""
    alone = look.viewer.server == DIRECT_MESSAGES and not look.viewer.in_company
    return match.brain.server == look.viewer.server and not (alone and match.traits.has_guest)


def listing(look: Look, matches: Sequence[Match], remark: str | None = None) -> Screen:
    if not matches:
        return card(lines(remark, _("You have no unfinished match or invitation.")))
    here = [_option(match, _("It's posted again, here.")) for match in matches if belongs_here(look, match)]
    anywhere = [
        _option(m, _("That counts as a loss."), AT_A_LOSS) if m.at_stake else _option(m, _("Nobody loses."))
        for m in matches
    ]
    counted = N_("**You have {n} unfinished board.**", "**You have {n} unfinished boards.**")
    return card(
        lines(
            remark,
            _(counted, n=len(matches)),
            _("-# A board from another server or chat can be brought back only there.")
            if len(here) < len(matches)
            else None,
        ),
        row(ui.Select[Any](custom_id=actions.BRING_BACK.id(), placeholder=_("Bring one back"), options=here))
        if here
        else None,
        row(
            ui.Select[Any](
                custom_id=actions.GIVE_UP.id(), placeholder=_("Call one off, or resign it"), options=anywhere
            )
        ),
    )


def given_up(match: Match) -> str:
    return _("You resigned that one.") if match.status is Status.RESIGNED else _("That one is called off.")


def _option(match: Match, description: str, mark: str = "") -> discord.SelectOption:
    # Translators: An item of a menu. At most 80 characters.
    invitation, lesson, duel, pupil, shared = (
        N_("{game}: an invitation"),
        N_("{game}: a lesson, after {n} move", "{game}: a lesson, after {n} moves"),
        N_("{game}: a duel, after {n} move", "{game}: a duel, after {n} moves"),
        N_("{game}: with your pupil, after {n} move", "{game}: with your pupil, after {n} moves"),
        N_("{game}: against me, after {n} move", "{game}: against me, after {n} moves"),
    )
    begun = {Kind.LESSON: lesson, Kind.DUEL: duel}.get(match.kind, pupil if match.brain_traits.personal else shared)
    game = isolated(names.plain_game(match.rules))
    label = _(invitation if match.status is Status.INVITED else begun, n=len(match.moves), game=game)
    return discord.SelectOption(label=label, value=f"{mark}{match.id}", description=description)
