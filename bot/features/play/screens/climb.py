"""What a board says of the self that plays on it, and of where a climb has led."""

from typing import Any

from discord import ButtonStyle, ui

from bot.base.games import CLASSIC
from bot.base.match import Match
from bot.chat import actions
from bot.chat.cards import button, lines
from bot.features.play.screens.next_steps import FOUR, climb_button
from bot.words import names
from bot.words.language import N_, Message, _
from learner.exam.skills import Skill
from learner.training.brain import Milestone
from storage.selves import ITSELF, Rung

# Translators: "It" is the bot when it was younger.
KNEW: dict[str, Message] = {
    Milestone.FIRST_SHAPE: N_("It had just found its first real shape."),
    Milestone.ALL_SHAPES: N_("It had just found the last of the shapes."),
    Milestone.UNBEATABLE: N_("It had just become unbeatable."),
    Milestone.OWN_PROOF: N_("It had just proved that it need never lose."),
    Milestone.FLAWLESS: N_("It had just become flawless."),
    Skill.WIN: N_("It had just learned to take a win."),
    Skill.BLOCK: N_("It had just learned to block."),
    Skill.FORK: N_("It had just learned to make a fork."),
    Skill.STOP_FORK: N_("It had just learned to stop a fork."),
    Skill.STAY_CLEAR: N_("It had just learned not to play under your winning square."),
    Skill.DODGE: N_("It had just learned to dodge a losing move."),
    Skill.CORNER: N_("It had just learned to spring a trap."),
    Skill.ESCAPE: N_("It had just learned to see a trap coming."),
}
# By the way that they went.
MOVES = {
    1: N_("Up to **rung {rung}** of {top}."),
    0: N_("Still **rung {rung}** of {top}."),
    -1: N_("Down to **rung {rung}** of {top}."),
}


def title(faced: Rung) -> str:
    if not faced.games:
        return _("Noughty as a newborn")
    return _("Noughty at {n} game old", "Noughty at {n} games old", n=faced.games)


def introduction(match: Match) -> str | None:
    if not (faced := match.notes.faced):
        return None
    if not match.traits.climbs:
        return _knew(faced)
    place = _("🧗 **Rung {rung}** of {top}.", rung=match.notes.rung, top=match.notes.top)
    return lines(f"{place} {_knew(faced)}", _("-# Here a draw counts as a win.") if faced.unbeatable else None)


def _knew(faced: Rung) -> str:
    if faced.name == ITSELF:
        return _("This is me today, at {n} game old.", "This is me today, at {n} games old.", n=faced.games)
    if faced.feat:
        return _(KNEW[faced.feat])
    if faced.score:
        return _("It scores {share} against the rung below.", share=names.share(faced.score))
    return _("It knew only where a mark may go.")


def outcome(match: Match, explained: bool) -> str:
    notes = match.notes
    assert notes.reached
    if _has_topped(match):
        told, more = _("🏔️ **You have climbed every rung.**"), _("Four in a row is next.") if _moves_on(match) else ""
    else:
        told = "🧗 " + _(MOVES[notes.reached - notes.rung], rung=notes.reached, top=notes.top)
        is_held = match.host_score == 0 and not notes.cleared and notes.rung < notes.top
        more = _("A new best!") if notes.new_best else _("Another draw moves you up.") if is_held else ""
    return f"{told} {more}".rstrip() if explained else told


def onward(match: Match) -> ui.Button[Any]:
    if _moves_on(match):
        return button(names.plain_game(FOUR), actions.CLIMB.id(FOUR), ButtonStyle.primary)
    return climb_button(match.rules, ButtonStyle.primary)


def _has_topped(match: Match) -> bool:
    return match.notes.cleared and match.notes.reached == match.notes.rung


def _moves_on(match: Match) -> bool:
    return _has_topped(match) and match.rules == CLASSIC
