"""Looking back at a match: why the brain moved as it did, and the game move by move."""

from discord import ButtonStyle

from bot.base.match import Match
from bot.base.notes import Decision
from bot.chat import actions
from bot.chat.cards import BLURPLE, RED, Look, Screen, board, button, card, lines, row
from bot.features.play.screens.results import name_on
from bot.words import budget, names, reasons
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.exam.skills import Skill
from learner.games.board import SIDES, to_text
from learner.methods.base import Proof, Rating

BAR_CELLS = 10
PHONE_COLUMNS = 25
"""The characters that fit on one line of a code block on a phone."""
FRAMED_COLUMNS = 3
# Translators: What a move is proved to do, in one square of a grid. At most 4 characters.
PROOFS = {Proof.WINS: N_("win"), Proof.SAFE: N_("safe"), Proof.LOSES: N_("lose")}
# By the result that could have been forced before the move, and after it.
THROWN_AWAY = {
    (1, 0): N_("⚠️ **A chance missed.** Starting with {better}, a win could have been forced."),
    (1, -1): N_("⚠️ **This loses to best play.** Starting with {better}, a win could have been forced."),
    (0, -1): N_("⚠️ **This loses to best play.** Better was {better}."),
}
OVERSIGHTS = {
    Skill.WIN: N_("⚠️ **Missed a win,** with {better}."),
    Skill.BLOCK: N_("⚠️ **Missed a block,** with {better}."),
}


def why(match: Match, decision: Decision) -> Screen:
    rules, thought, chosen = match.rules, decision.thought, match.moves[decision.turn]
    reason = lines(_("**Why {square}?**", square=names.square(rules, chosen)), reasons.reason(thought, chosen))
    if match.brain_traits.secret:
        return card(lines(reason, _("-# My ratings would give my guesses away, so I keep them to myself.")))
    key = [_("\\> marks my move."), *reasons.key(thought)]
    if any(rating.habit and rating.square != chosen for rating in thought.ratings):
        key.append(_("\\* marks a habit."))
    table = _by_column(match, decision) if rules.falls else _by_square(match, decision)
    text = lines(
        reason, f"```\n{table}\n```", f"-# {' '.join(filter(None, map(Budget(budget.CARD, reason).take, key)))}"
    )
    # A card's frame would cut the last column off on a narrow phone.
    return Screen(text=text) if rules.columns > FRAMED_COLUMNS and not rules.falls else card(text)


def _figure(rating: Rating, chosen: int) -> str:
    flag = ">" if rating.square == chosen else "*" * rating.habit
    return flag + (_(PROOFS[rating.proof]) if rating.proof else names.rating(rating.value))


def _by_square(match: Match, decision: Decision) -> str:
    rules = match.rules
    cells = [f"[{mark}]" for mark in to_text(match.positions[decision.turn], rules.size)]
    for rating in decision.thought.ratings:
        cells[rating.square] = _figure(rating, match.moves[decision.turn])
    cells = [cell.rjust(min(7, PHONE_COLUMNS // rules.columns)) for cell in cells]
    return "\n\n".join("".join(cells[start : start + rules.columns]) for start in range(0, rules.size, rules.columns))


def _bar(value: float | None) -> str:
    return " " * BAR_CELLS if value is None else names.meter((value + 1) / 2, BAR_CELLS)


def _by_column(match: Match, decision: Decision) -> str:
    ratings = {match.rules.grid.column(rating.square): rating for rating in decision.thought.ratings}
    return "\n".join(
        f"{column} {_bar(rating.value)} {_figure(rating, match.moves[decision.turn]):>5}"
        for column, rating in sorted(ratings.items())
    )


def review(look: Look, match: Match, move: int, turned: int) -> Screen:
    """The board after that many moves. `turned` is the move at which the brain's opinion did, if any."""
    rules, moves, number = match.rules, match.moves, match.id
    look = look._replace(company=match.players)
    side, mistakes = SIDES[(move - 1) % 2], match.mistakes
    played = N_("I played {square}.") if side is match.brain_side else N_("{who} played {square}.")
    comment = None
    if missed := match.oversights.get(move - 1):
        comment = _(OVERSIGHTS[missed.skill], better=names.squares(rules, missed.better[:3], "or"))
    elif mistake := mistakes.get(move - 1):
        better = names.squares(rules, mistake.better[:3], "or")
        comment = _(THROWN_AWAY[mistake.before, mistake.then], better=better)
    turning = N_("🔄 **The turning point:** from here on, I rate {mark} as winning.")
    marked = sorted({turn + 1 for turn in (*mistakes, *match.oversights)} | {turned} - {0})
    if match.brain_traits.secret:
        summary = _("So I can't mark the mistakes.")
    elif marked:
        moves_marked = names.listed([str(number) for number in marked])
        summary = _("Look at move {moves}.", "Look at moves {moves}.", n=len(marked), moves=moves_marked)
    else:
        summary = _("Nobody made a mistake.") if match.judge.exact else _("I found no move to point out.")
    slips = [other for other in marked if other != move]
    slip = next((later for later in slips if later > move), slips[0]) if slips else None
    return card(
        lines(
            _("**Move {move} of {total}.**", move=move, total=len(moves))
            + f" {look.mark(side)} "
            + _(played, who=name_on(look, match, side), square=names.square(rules, moves[move - 1])),
            comment,
            _(turning, mark=look.mark(match.winner or 0)) if move == turned else None,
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
            button(_("Back"), actions.STEP.id(number, move - 1, 0), disabled=move == 1),
            button(_("Next"), actions.STEP.id(number, move + 1, 1), ButtonStyle.primary, disabled=move == len(moves)),
            button(_("Next mistake") if match.judge.exact else _("Key move"), actions.STEP.id(number, slip, 2))
            if slip
            else None,
        ),
        colour=RED if comment else BLURPLE,
    )
