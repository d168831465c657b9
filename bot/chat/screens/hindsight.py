"""Looking back at a match: why the brain moved as it did, and the game move by move."""

from discord import ButtonStyle

from bot.chat.actions import Action
from bot.chat.screens.parts import BLURPLE, RED, Look, Screen, board, button, card, lines, row
from bot.chat.screens.results import name_on
from bot.core.play.state import Decision, Match
from bot.words import names, reasons
from bot.words.language import N_, _
from learner.board import SIDES, to_text
from learner.methods.base import Proof

PHONE_COLUMNS = 25
"""The characters that fit on one line of a code block on a phone."""
# Translators: What a move is proved to do, in one square of a grid. At most 4 characters.
PROOFS = {Proof.WINS: N_("win"), Proof.SAFE: N_("safe"), Proof.LOSES: N_("lose")}
# By the result that could have been forced before the move, and after it.
THROWN_AWAY = {
    (1, 0): N_("⚠️ **Thrown away:** a win became a draw. Better was {better}."),
    (1, -1): N_("⚠️ **Thrown away:** a win became a loss. Better was {better}."),
    (0, -1): N_("⚠️ **Thrown away:** a draw became a loss. Better was {better}."),
}


def why(match: Match, decision: Decision) -> Screen:
    rules, thought, chosen = match.rules, decision.thought, match.moves[decision.turn]
    reason = lines(_("**Why {square}?**", square=names.square(rules, chosen)), reasons.reason(thought, chosen))
    if match.brain.season:
        return card(lines(reason, _("-# My ratings would give my guesses away, so I keep them to myself.")))
    cells = [f"[{mark}]" for mark in to_text(match.positions[decision.turn], rules.size)]
    for rating in thought.ratings:
        flag = ">" if rating.square == chosen else "*" * rating.habit
        cells[rating.square] = flag + (_(PROOFS[rating.proof]) if rating.proof else names.rating(rating.value))
    width = min(7, PHONE_COLUMNS // rules.columns)
    cells = [cell.rjust(width) for cell in cells]
    grid = ["".join(cells[start : start + rules.columns]) for start in range(0, rules.size, rules.columns)]
    key = [_("\\> marks my move."), *reasons.key(thought)]
    if any(rating.habit and rating.square != chosen for rating in thought.ratings):
        key.append(_("\\* marks a habit."))
    return card(
        lines(
            reason,
            "```\n" + "\n\n".join(grid) + "\n```",
            f"-# {' '.join(key)}",
        )
    )


def review(look: Look, match: Match, move: int) -> Screen:
    """The board after that many moves."""
    rules, moves, number = match.rules, match.moves, match.id
    look = look._replace(company=match.players)
    side, mistakes = SIDES[(move - 1) % 2], match.mistakes
    played = N_("I played {square}.") if side is match.brain_side else N_("{who} played {square}.")
    comment = None
    if mistake := mistakes.get(move - 1):
        better = names.squares(rules, mistake.better[:3], "or")
        comment = _(THROWN_AWAY[mistake.before, mistake.then], better=better)
    if match.brain.season:
        summary = _("So I can't mark the mistakes.")
    elif not rules.solvable:
        summary = _("This board is too large for me to mark the mistakes.")
    elif mistakes:
        moves_lost = names.listed([str(turn + 1) for turn in mistakes])
        summary = _("Thrown away at move {moves}.", "Thrown away at moves {moves}.", n=len(mistakes), moves=moves_lost)
    else:
        summary = _("Nobody made a mistake.")
    slips = [turn + 1 for turn in mistakes if turn + 1 != move]
    slip = next((later for later in slips if later > move), slips[0]) if slips else None
    return card(
        lines(
            _("**Move {move} of {total}.**", move=move, total=len(moves))
            + f" {look.mark(side)} "
            + _(played, who=name_on(look, match, side), square=names.square(rules, moves[move - 1])),
            comment,
            f"-# {names.goal(rules)}. {summary}",
        ),
        *board(
            look,
            rules,
            match.positions[move],
            moves[move - 1],
            rules.ending_squares(match.positions[move]),
        ),
        row(
            button(_("Back"), Action.STEP.id(number, move - 1, 0), disabled=move == 1),
            button(_("Next"), Action.STEP.id(number, move + 1, 1), ButtonStyle.primary, disabled=move == len(moves)),
            button(_("Next mistake"), Action.STEP.id(number, slip, 2)) if slip else None,
        ),
        colour=RED if mistake else BLURPLE,
    )
