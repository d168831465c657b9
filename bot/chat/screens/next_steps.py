"""What a finished board offers next, to suit the brain and the person."""

from typing import Any, NamedTuple

from discord import ui

from bot.chat import actions
from bot.chat.screens.parts import Look, button, start_button
from bot.core.games import has_a_number
from bot.core.notes import Stage
from bot.core.play.state import Match
from bot.core.servers import DIRECT_MESSAGES
from bot.words import names
from bot.words.language import N_, _
from learner.games.board import Side
from learner.games.rules import Rules, built_in
from learner.registry import traits
from learner.training.levels import SLIPS

LEVELS = tuple(SLIPS)
# Translators: A button. At most 32 characters.
LEVEL_LABELS = {"easy": N_("Play easy"), "medium": N_("Play medium"), "hard": N_("Play hard")}
LARGER = {"classic": "4x4", "misere": "4x4", "4x4": "5x5"}
MOST_OFFERED = 2
FOUR = built_in("7x6")
INVITATION = N_("I have grown up at this game. Come and play Four in a row: I have much more to learn there.")


class Offer(NamedTuple):
    pitch: str
    button: ui.Button[Any] | None


def offers(look: Look, match: Match) -> list[Offer]:
    """The best first."""
    rules, score, stage = match.rules, match.host_score, match.notes.stage
    if not has_a_number(rules):
        return []
    found: list[Offer | None]
    if match.traits.has_guest:
        found = [_duel(look, rules), _the_real_me(rules, _("Think you can beat me too?"))]
    elif match.level in LEVELS:
        found = [_after_a_level(match, LEVELS.index(match.level)), _larger(rules)]
    elif match.level:
        found = [_the_real_me(rules, _("Ready for me as I am today?")), _larger(rules)]
    elif stage is Stage.SEEKING and not look.settings.frozen:
        invitation = Offer(_("I still lack some shapes. Show me a new one, and the credit is yours."), None)
        found = [invitation, _duel(look, rules) if score == 1 else _easier(match)]
    elif score == 1:
        found = [_larger(rules), _duel(look, rules)]
    elif score == 0 and stage is Stage.GROWN and match.notes.record and match.notes.record.games > 1:
        found = [_lesson(look, match), _larger(rules), _easier(match)]
    else:
        found = [_easier(match), _lesson(look, match), _larger(rules)]
    if stage is Stage.GROWN and match.traits.scores and rules.name == "classic":
        found = [Offer(_(INVITATION), four_button()), *found[score == 1 :]]
    best = [offer for offer in found if offer][:MOST_OFFERED] or [_easier(match)]
    if stage is Stage.GROWN and match.traits.scores and rules.small and not look.settings.frozen:
        best.append(Offer(_("Missed my childhood? Raise a newborn of your own."), pupil_button(rules)))
    return best


def pupil_button(rules: Rules) -> ui.Button[Any]:
    return button(_("Raise a pupil"), actions.PUPIL.id(rules))


def four_button() -> ui.Button[Any]:
    return start_button(names.plain_game(FOUR), actions.PLAY, FOUR, Side.X, primary=False)


def level_button(rules: Rules, level: str) -> ui.Button[Any]:
    return button(_(LEVEL_LABELS[level]), actions.LEVEL.id(rules, Side.X, LEVELS.index(level)))


def _easier(match: Match) -> Offer:
    never_won = not match.notes.record or not match.notes.record.won
    level = "easy" if match.host_score != 0 and never_won else "medium"
    return Offer(_("Fancy a win? I can go easier on you."), level_button(match.rules, level))


def _after_a_level(match: Match, rung: int) -> Offer:
    rules, score = match.rules, match.host_score
    if score is None:
        return Offer(_("Start again when you're ready."), level_button(rules, LEVELS[rung]))
    if score == 1 and rung == len(LEVELS) - 1:
        return _the_real_me(rules, _("That was my hardest level. Ready for the real me?"))
    if score == 1:
        return Offer(_("Too easy? Go up a level."), level_button(rules, LEVELS[rung + 1]))
    if rung:
        return Offer(_("Too hard? Go down a level."), level_button(rules, LEVELS[rung - 1]))
    advice = {Side.X: N_("Try again, and make two threats at once."), Side.O: N_("Try again as X: moving first helps.")}
    return Offer(_(advice[match.host_side]) if rules.completing_wins else _("Try again."), level_button(rules, "easy"))


def _the_real_me(rules: Rules, pitch: str) -> Offer:
    return Offer(pitch, start_button(_("Play ranked"), actions.PLAY, rules, Side.X, primary=False))


def _lesson(look: Look, match: Match) -> Offer | None:
    if not look.may_teach or not traits(look.settings.method_in_use).keeps_habits:
        return None
    teach = start_button(_("Teach me"), actions.TEACH, match.rules, Side.O, primary=False)
    return Offer(_("Teach me a bad habit, then ambush me. It wins fame, but no rating."), teach)


def _larger(rules: Rules) -> Offer | None:
    if rules.name not in LARGER:
        return None
    larger = built_in(LARGER[rules.name])
    pitch = N_("Try {game}. I have a separate brain for it, and never claim to have mastered it.")
    play = start_button(_("Play {game}", game=names.game(larger)), actions.PLAY, larger, Side.X, primary=False)
    return Offer(_(pitch, game=names.game(larger)), play)


def _duel(look: Look, rules: Rules) -> Offer | None:
    if look.viewer.server == DIRECT_MESSAGES and not look.viewer.in_company:
        return None
    duel = start_button(_("Duel anyone"), actions.DUEL, rules, Side.X, primary=False)
    return Offer(_("Post an open challenge, and climb the ladder."), duel)
