"""Why the brain moved as it did."""

from bot.base.match import Match
from bot.base.notes import Decision
from bot.chat.cards import Screen, card, lines
from bot.words import budget, names, reasons
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.games.board import to_text
from learner.methods.base import Proof, Rating

BAR_CELLS = 10
PHONE_COLUMNS = 25
"""The characters that fit on one line of a code block on a phone."""
FRAMED_COLUMNS = 3
# Translators: What a move is proved to do, in one square of a grid. At most 4 characters.
PROOFS = {Proof.WINS: N_("win"), Proof.SAFE: N_("safe"), Proof.LOSES: N_("lose")}


def why(match: Match, decision: Decision) -> Screen:
    rules, thought, chosen = match.rules, decision.thought, match.moves[decision.turn]
    deed = reasons.deed(rules, match.positions[decision.turn], chosen)
    reason = lines(_("**Why {square}?**", square=names.square(rules, chosen)), deed, reasons.reason(thought, chosen))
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
