"""Choosing a pupil's rival, and their bout."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.actions import Action
from bot.chat.screens import practice
from bot.chat.screens import pupil as pupils
from bot.chat.screens.parts import AMBER, Look, Screen, button, card, lines, row
from bot.core.games import number_of, rules_of
from bot.core.newborns.bouts import GAMES, Bout
from bot.words import names
from learner.board import SIDES
from storage.brains import BrainRef

TERMS = "A bout is {games} games, with each side in turn and openings drawn by lot. Nobody learns from it."
VERDICTS = {
    1: "🏆 {pupil} **takes the bout,** {won} to {lost}.",
    0: "**The bout is level,** {won} to {lost}.",
    -1: "🏆 {rival} **takes the bout,** {lost} to {won}.",
}
I_WIN = "**I take the bout,** {lost} to {won}."


def rivals(pupil: BrainRef, classmates: Sequence[BrainRef]) -> Screen:
    rules = rules_of(pupil)
    game = number_of(rules)
    options = [discord.SelectOption(label=other.name, value=str(other.owner)) for other in classmates if other.name]
    by_name = ui.Select[Any](custom_id=Action.BOUT.id(game, 1), placeholder="A pupil, by its name", options=options)
    by_owner = ui.UserSelect[Any](custom_id=Action.BOUT.id(game, 2), placeholder="A member's pupil")
    return card(
        lines(
            f"🥊 **Whom shall {names.pupil(pupil)} take on?**",
            f"-# {TERMS.format(games=GAMES)} The whole channel sees it.",
        ),
        row(by_name) if options else None,
        row(by_owner) if classmates else None,
        row(button("Noughty itself", Action.BOUT.id(game, 0), ButtonStyle.primary), pupils.back(rules)),
        colour=AMBER,
    )


def draw(look: Look, bout: Bout, move: int) -> Screen:
    """The game that is shown, after that many moves."""
    rules, game, tally = rules_of(bout.pupil), bout.games[bout.shown], bout.tally
    pupil, rival = pupils.title(look, bout.pupil), pupils.title(look, bout.rival) if bout.rival.owner else "me"
    seats = "  vs  ".join(f"{look.mark(side)} {pupil if side is game.side else rival}" for side in SIDES)
    heading = lines(f"🥊 **A bout: game {bout.shown + 1} of {len(bout.games)}**", seats, f"-# {names.goal(rules)}")
    text = I_WIN if bout.verdict < 0 and bout.rival.shared else VERDICTS[bout.verdict]
    verdict = text.format(pupil=pupil, rival=rival, **tally._asdict())
    draws = names.plural(tally.drawn, "One game was drawn.", "{n} games were drawn.") if tally.drawn else ""
    ending = lines(f"{verdict} {draws}".strip(), f"-# {TERMS.format(games=GAMES)} Raise your own with `/ttt pupil`.")
    return practice.frame(look, rules, game, move, heading, ending)
