"""Looking back at a match: a puzzle from the move that lost it, and the game move by move."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import ui

from bot.base.match import Match
from bot.chat import actions
from bot.chat.boards import board
from bot.chat.cards import AMBER, BLURPLE, GREEN, RED, Look, Screen, button, card, lines, row
from bot.chat.stepping import last_move, stepper
from bot.features.play.screens.results import look_at
from bot.words import names
from bot.words.language import N_, _
from learner.exam.judges import Claim, Slip
from learner.games.board import after

# By what is proved of the answers, and whether marks fall.
TASKS = {
    (Claim.SAVES, True): N_("**One column saves you.** Find it.", "**{n} columns save you.** Find one."),
    (Claim.SAVES, False): N_("**One square saves you.** Find it.", "**{n} squares save you.** Find one."),
    (Claim.HOLDS, True): N_("**One column holds out.** Find it.", "**{n} columns hold out.** Find one."),
    (Claim.HOLDS, False): N_("**One square holds out.** Find it.", "**{n} squares hold out.** Find one."),
    (Claim.WINS, True): N_(
        "**One column forces a quick win.** Find it.", "**{n} columns force a quick win.** Find one."
    ),
    (Claim.WINS, False): N_(
        "**One square forces a quick win.** Find it.", "**{n} squares force a quick win.** Find one."
    ),
}
ANSWERS = {
    Claim.SAVES: N_("**Playing {square} saves the game.**"),
    Claim.HOLDS: N_("**Playing {square} holds out.**"),
    Claim.WINS: N_("**Playing {square} forces a win.**"),
}
# By the result that could have been forced before the move, and after it.
THROWN_AWAY = {
    (1, 0): N_("⚠️ **A chance missed.** Starting with {better}, a win could have been forced."),
    (1, -1): N_("⚠️ **This loses to best play.** Starting with {better}, a win could have been forced."),
    (0, -1): N_("⚠️ **This loses to best play.** Better was {better}."),
}
MISSED = {
    Claim.SAVES: N_("⚠️ **This is the move that lost.** Playing {better} would have saved the game."),
    Claim.HOLDS: N_("⚠️ **This lets in a forced win.** Playing {better} would have held out."),
    Claim.WINS: THROWN_AWAY[1, 0],
}
NAMED = 3


def opening(look: Look, match: Match) -> Screen:
    """Whoever slipped gets the puzzle, and anyone else the answer."""
    if not (slip := match.notes.slip):
        return step(look, match, 1)
    if slip.side is not match.brain_side and match.person_on(slip.side) == look.viewer.id:
        return question(look, match, slip)
    return _put_right(look, match, slip) if match.put_right else step(look, match, slip.turn + 1)


def question(look: Look, match: Match, slip: Slip, wrong: int | None = None) -> Screen:
    rules, last = match.rules, match.moves[slip.turn - 1] if slip.turn else None
    return card(
        lines(
            _("🔍 Back to move {move}. You are {mark}.", move=slip.turn + 1, mark=look.mark(rules, slip.side)),
            None if wrong is None else _("❌ Playing {square} forces no quick win.", square=names.square(rules, wrong)),
            _(TASKS[slip.claim, rules.falls], n=len(slip.better)),
        ),
        *board(look, rules, match.positions[slip.turn], last, move_id=lambda n: actions.TRY.id(match.id, n, 2)),
        row(_the_game(match, slip)),
        colour=AMBER,
    )


def solved(look: Look, match: Match, slip: Slip, square: int) -> Screen:
    rules, position = match.rules, after(match.positions[slip.turn], square)
    played = _("In the game, it was {square}.", square=names.square(rules, match.moves[slip.turn]))
    return card(
        f"✅ {_(ANSWERS[slip.claim], square=names.square(rules, square))} {played}",
        *board(look, rules, position, square, rules.ending_squares(position)),
        row(_the_game(match, slip)),
        colour=GREEN,
    )


def punished(look: Look, match: Match, slip: Slip, line: Sequence[int], shown: int) -> Screen:
    """The `line` starts with their wrong answer."""
    rules, start, square = match.rules, match.moves[: slip.turn], line[0]
    return card(
        lines(
            _("❌ **Playing {square} loses.** Here is how.", square=names.square(rules, square)),
            last_move(look, rules, [*start, *line[:shown]]),
        ),
        *stepper(look, rules, start, line, shown, partial(actions.TRY.id, match.id, square)),
        row(button(_("Try again"), actions.TRY.id(match.id, rules.size, 0)), _the_game(match, slip)),
        colour=RED,
    )


def _put_right(look: Look, match: Match, slip: Slip) -> Screen:
    rules, square = match.rules, match.notes.instead[0]
    played = names.square(rules, match.moves[slip.turn])
    return card(
        lines(
            _("💡 On move {move} I played {square}, and lost. Now I see 👉.", move=slip.turn + 1, square=played),
            _(ANSWERS[slip.claim], square=names.square(rules, square)),
        ),
        *board(look, rules, match.positions[slip.turn], match.moves[slip.turn - 1] if slip.turn else None, hint=square),
        row(_the_game(match, slip)),
        colour=GREEN,
    )


def _the_game(match: Match, slip: Slip) -> ui.Button[Any]:
    return button(_("See the game"), actions.STEP.id(match.id, slip.turn + 1, 2))


def step(look: Look, match: Match, move: int) -> Screen:
    """The board after that many moves."""
    rules, moves, comments = match.rules, match.moves, _comments(match)
    if match.brain_traits.secret:
        summary = _("So I can't mark the mistakes.")
    elif comments:
        summary = look_at(list(comments))
    else:
        summary = _("Nobody made a mistake.") if match.judge.exact else _("I found no move to point out.")
    others = sorted(comments.keys() - {move}, key=lambda other: (other < move, other))
    label = _("Next mistake") if match.judge.exact else _("Key move")
    return card(
        lines(
            f"{_('**Move {move} of {total}.**', move=move, total=len(moves))} {last_move(look, rules, moves[:move])}",
            comments.get(move),
            f"-# {names.goal(rules)}. {summary}",
        ),
        *stepper(look, rules, (), moves, move, lambda shown: actions.STEP.id(match.id, shown, 0)),
        row(button(label, actions.STEP.id(match.id, others[0], 2)) if others else None),
        colour=RED if move in comments else BLURPLE,
    )


def _comments(match: Match) -> dict[int, str]:
    """By move, from 1."""
    found = {turn: (THROWN_AWAY[before, then], better) for turn, (before, then, better) in match.mistakes.items()}
    if slip := match.notes.slip:
        found[slip.turn] = MISSED[slip.claim], list(slip.better)
    return {
        turn + 1: _(text, better=names.squares(match.rules, better[:NAMED], "or"))
        for turn, (text, better) in sorted(found.items())
    }
