"""The private board on which a teacher moves for both sides."""

from typing import Any

from discord import ButtonStyle, ui

from bot.base.match import Match
from bot.base.notes import Trained
from bot.chat import actions
from bot.chat.boards import board
from bot.chat.cards import AMBER, GREY, Look, Screen, button, card, lines, news, row, start_button
from bot.chat.drawings import pattern_of
from bot.features.play.screens.replays import replay_button
from bot.words import budget, learning, lessons, names
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.exam.ambush import Verdict

MOVES_SHOWN = 5
RESULTS = {1: N_("That was a win for me."), 0: N_("That was a draw for me."), -1: N_("That was a loss for me.")}


def draw(look: Look, match: Match) -> Screen:
    side = match.host_side.other
    heading = _("🎓 **A lesson.** I am {mark}.", mark=look.mark(match.rules, side))
    if match.live:
        style = ButtonStyle.secondary if match.moves or match.notes.plan else ButtonStyle.primary
        suggest = button(_("Suggest"), actions.SUGGEST.id(match.id, match.revision), style)
        return under_way(look, match, heading, lessons.coaching(match) or _(lessons.GOAL), suggest)
    title = lines(heading, f"-# {names.goal(match.rules)}")
    another = start_button(_("New lesson"), actions.TEACH, match.rules, side, primary=False)
    if not match.outcome:
        return card(
            lines(title, _("This lesson was left unfinished, so it taught me nothing.")), row(another), colour=GREY
        )

    notes, prospect = match.notes, match.notes.prospect
    verdict = prospect and prospect.verdict
    shown = sorted(sorted(_telling(match), key=lambda move: not move.mistake)[:MOVES_SHOWN])
    has_news = notes.milestones or notes.skills or (notes.change and notes.change.shape)
    worth_repeating = verdict in (Verdict.REPEAT, Verdict.UNMOVED)
    advice = (
        lines(f"**{lessons.advice(match, prospect)}**", *lessons.ambush_steps(match, prospect)) if prospect else None
    )
    room = Budget(budget.CARD, brief := f"{heading} {_(RESULTS[match.outcome.score(side)])}", advice)
    trained = [f"-# {learning.trained_heading(match)}"] * bool(shown) + [
        learning.trained_line(match, move) for move in shown
    ]
    meters = room.take(*(lines(*trained[:count]) for count in range(len(trained), 1, -1)))
    learned = learning.highlights(match, room)[0] if has_news else None
    if notes.studying or notes.method_failed:
        learned = f"💡 {learning.closing_line(match)}"
    stakes = room.take(f"-# {_(lessons.STAKES)}" if verdict is Verdict.READY else None)
    return card(
        lines(brief, room.take(f"-# {names.game(match.rules)}")),
        *board(look, match.rules, match.position, match.moves[-1], match.ending_squares),
        lines(meters, learned, advice),
        stakes,
        row(
            button(
                _("Repeat"),
                actions.REPEAT.id(match.id),
                ButtonStyle.primary if worth_repeating else ButtonStyle.secondary,
            ),
            start_button(_("Play me"), actions.PLAY, match.rules, match.host_side, primary=verdict is Verdict.READY),
            another,
        ),
        row(replay_button(match)),
        colour=AMBER,
    )


def _telling(match: Match) -> list[Trained]:
    """Of habits: the blunder, and any move on the way to it that lags behind. Of ratings: all."""
    trained, prospect = match.notes.trained, match.notes.prospect
    if not prospect or all(move.strength is None for move in trained):
        return list(trained)
    if prospect.verdict not in (Verdict.REPEAT, Verdict.READY):
        return []
    *way, blunder = (move for move in trained if move.turn <= prospect.turn)
    return [*(move for move in way if (move.strength or 0) < min(1, blunder.strength or 0)), blunder]


def under_way(look: Look, match: Match, heading: str, goal: str, help_or_exit: ui.Button[Any]) -> Screen:
    title = lines(heading, f"-# {names.goal(match.rules)}", pattern_of(match.rules))
    moves, plan, ids = match.moves, match.notes.plan, (match.id, match.revision)
    hint = plan[len(moves)] if plan[: len(moves)] == tuple(moves) and len(plan) > len(moves) else None
    turn = f"{look.mark(match.rules, match.turn)} " + (
        _("**Make your move.**") if match.turn is match.host_side else _("**Make my move.**")
    )
    if hint is not None:
        turn += " " + _("Press 👉, {square}.", square=names.square(match.rules, hint))
    last = moves[-1] if moves else None
    return card(
        lines(Budget(budget.CARD, title, goal, turn).take(news(match)), title, goal, turn),
        *board(look, match.rules, match.position, last, 0, lambda square: actions.MOVE.id(*ids, square), hint),
        row(button(_("Undo"), actions.UNDO.id(*ids), disabled=not moves), help_or_exit),
        colour=AMBER,
    )
