"""Choosing a pupil's rival, and their bout."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.base.games import rules_of
from bot.base.traits import traits_of
from bot.chat import actions
from bot.chat.cards import AMBER, Look, Screen, button, card, lines, row, versus
from bot.features.play.screens import replays
from bot.features.pupil.bouts import GAMES, Bout
from bot.features.pupil.screens import pupil as pupils
from bot.school.commentary import Replay
from bot.words import names
from bot.words.language import N_, _
from learner.games.board import SIDES
from storage.brains import BrainRef

TERMS = N_(
    "A bout is {n} game, with each side in turn and openings drawn by lot. Nobody learns from it.",
    "A bout is {n} games, with each side in turn and openings drawn by lot. Nobody learns from it.",
)
VERDICTS = {
    1: N_("🏆 {pupil} **takes the bout,** {won} to {lost}."),
    0: N_("**The bout is level,** {won} to {lost}."),
    -1: N_("🏆 {rival} **takes the bout,** {lost} to {won}."),
}
I_WIN = N_("**I take the bout,** {lost} to {won}.")


def rivals(pupil: BrainRef, classmates: Sequence[BrainRef]) -> Screen:
    rules = rules_of(pupil)
    options = [discord.SelectOption(label=other.name, value=str(other.owner)) for other in classmates if other.name]
    by_name = ui.Select[Any](
        custom_id=actions.BOUT.id(rules, 1), placeholder=_("A pupil, by its name"), options=options
    )
    by_owner = ui.UserSelect[Any](custom_id=actions.BOUT.id(rules, 2), placeholder=_("A member's pupil"))
    return card(
        lines(
            _(
                N_("🥊 **Whom shall {name} take on?**") if pupil.name else N_("🥊 **Whom shall your pupil take on?**"),
                name=names.pupil(pupil),
            ),
            f"-# {_(TERMS, n=GAMES)} " + _("The whole channel sees it."),
        ),
        row(by_name) if options else None,
        row(by_owner) if classmates else None,
        row(button(_("Noughty itself"), actions.BOUT.id(rules, 0), ButtonStyle.primary), pupils.back(rules)),
        colour=AMBER,
    )


def draw(look: Look, bout: Bout, shown: Replay) -> Screen:
    look = look.as_painted
    rules, game, tally = rules_of(bout.pupil), bout.games[bout.shown], bout.tally
    against_me = not traits_of(bout.rival).personal
    pupil, rival = pupils.title(look, bout.pupil), _("me") if against_me else pupils.title(look, bout.rival)
    seats = versus(look, rules, *(pupil if side is game.side else rival for side in SIDES))
    heading = lines(
        _("🥊 **A bout: game {number} of {total}**", number=bout.shown + 1, total=len(bout.games)),
        seats,
    )
    text = I_WIN if bout.verdict < 0 and against_me else VERDICTS[bout.verdict]
    verdict = _(text, pupil=pupil, rival=rival, **tally._asdict())
    draws = _("One game was drawn.", "{n} games were drawn.", n=tally.drawn) if tally.drawn else ""
    bars = replays.whose_bars(names.pupil(bout.pupil))
    ending = lines(f"{verdict} {draws}".strip(), f"-# {bars} " + _("Raise your own with `/ttt pupil`."))
    return replays.screen(look, shown, heading, ending)
