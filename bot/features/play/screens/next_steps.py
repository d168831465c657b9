"""What a finished board offers next, to suit the brain and the person."""

from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from bot.base.match import Match
from bot.base.notes import Suggestion
from bot.chat import actions
from bot.chat.cards import Look, button, start_button
from bot.features.play import suggesting
from bot.words import names
from bot.words.language import N_, _
from learner.games.board import Side
from learner.games.rules import Rules, built_in
from learner.training.levels import SLIPS

LEVELS = tuple(SLIPS)
# Translators: A button. At most 32 characters.
LEVEL_LABELS = {"easy": N_("Play easy"), "medium": N_("Play medium"), "hard": N_("Play hard")}
MOST_OFFERED = 3
FOUR = built_in("7x6")
PITCHES = {
    Suggestion.EASIER: N_("Fancy a win? I can go easier on you."),
    Suggestion.RANKED: N_("Can you beat me as I am today?"),
    Suggestion.LESSON: N_("Teach me a bad habit, then ambush me."),
    Suggestion.LARGER: N_("Try me on a larger board."),
    Suggestion.FOUR: N_("Try me at Four in a row."),
    Suggestion.DUEL: N_("Duels count on the ladder too."),
    Suggestion.PUPIL: N_("Missed my childhood? Raise a newborn of your own."),
    Suggestion.MYSTERY: N_("Work out secret rules before I do."),
    Suggestion.PUZZLE: N_("There is a new puzzle every day."),
}


class Offer(NamedTuple):
    pitch: str
    button: ui.Button[Any] | None


def offers(look: Look, match: Match) -> list[Offer]:
    """The best first."""
    fits = suggesting.fitting(match, look.settings, look.viewer)
    return [_offer(match, suggestion) for suggestion in fits[:MOST_OFFERED]]


def suggested(match: Match) -> Offer | None:
    """After a match at a level, the level that suits comes with no words."""
    if match.level not in LEVELS:
        return _offer(match, match.notes.suggestion) if match.notes.suggestion else None
    rung = max(0, LEVELS.index(match.level) + (match.host_score or 0))
    if rung == len(LEVELS):
        return Offer("", _offer(match, Suggestion.RANKED).button)
    return Offer("", level_button(match.rules, LEVELS[rung])) if LEVELS[rung] != match.level else None


def _offer(match: Match, suggestion: Suggestion) -> Offer:
    rules, record = match.rules, match.notes.record
    larger = built_in(suggesting.LARGER.get(rules.name, "5x5"))
    level = "easy" if match.host_score != 0 and not (record and record.won) else "medium"
    buttons = {
        Suggestion.EASIER: level_button(rules, level),
        Suggestion.RANKED: start_button(_("Play ranked"), actions.PLAY, rules, Side.X, primary=False),
        Suggestion.LESSON: teach_button(rules),
        Suggestion.LARGER: start_button(_("Play {game}", game=names.game(larger)), actions.PLAY, larger, Side.X, False),
        Suggestion.FOUR: four_button(),
        Suggestion.DUEL: duel_button(rules),
        Suggestion.PUPIL: pupil_button(rules),
        Suggestion.MYSTERY: mystery_button(),
        Suggestion.PUZZLE: puzzle_button(),
    }
    return Offer(_(PITCHES[suggestion]) if buttons[suggestion] else "", buttons[suggestion])


def puzzle_button(style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
    return button(_("Today's puzzle"), actions.PUZZLE.id(), style)


def mystery_button() -> ui.Button[Any]:
    return button(_("Mystery"), actions.MYSTERY.id())


def teach_button(rules: Rules) -> ui.Button[Any]:
    return start_button(_("Teach me"), actions.TEACH, rules, Side.O, primary=False)


def duel_button(rules: Rules) -> ui.Button[Any]:
    return start_button(_("Duel anyone"), actions.DUEL, rules, Side.X, primary=False)


def pupil_button(rules: Rules) -> ui.Button[Any] | None:
    return button(_("Raise a pupil"), actions.PUPIL.id(rules)) if actions.PUPIL.handler else None


def four_button() -> ui.Button[Any]:
    return start_button(names.plain_game(FOUR), actions.PLAY, FOUR, Side.X, primary=False)


def level_button(rules: Rules, level: str) -> ui.Button[Any]:
    return button(_(LEVEL_LABELS[level]), actions.LEVEL.id(rules, Side.X, LEVELS.index(level)))
