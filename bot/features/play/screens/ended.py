"""A finished board, which has one thing to notice, and the card behind its More button, which has the rest."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.base.games import has_a_number
from bot.base.match import Match
from bot.base.traits import role_of
from bot.chat import actions
from bot.chat.boards import board, small_shape
from bot.chat.cards import BLURPLE, GREEN, GREY, Look, Part, Screen, button, card, lines, more, row
from bot.features.play.screens import climb, next_steps, results
from bot.features.play.screens.replays import replay_button
from bot.words import budget, learning, names
from bot.words.budget import Budget
from bot.words.language import _
from learner.games.board import Squares
from learner.methods.base import ChangeKind
from learner.training.brain import Role

AFTERMATHS: dict[Role, Callable[[Look, Match, Budget], list[Part]]] = {}
"""What goes under the board, where a feature has its own for its kind of brain."""
DETAILS: dict[Role, Callable[[Match], list[str]]] = {}
"""What it adds to the card behind More."""


def board_of(look: Look, match: Match) -> Screen:
    players, terms = results.players(look, match), f"-# {results.terms(match, names.game(match.rules))}"
    brief = results.headline(look, match, brief=True)
    room = Budget(budget.BOARD, players, terms, brief)
    under = AFTERMATHS.get(role_of(match.brain), _aftermath)(look, match, room)
    result = room.take(_result(look, match), instead_of=brief) or brief
    return card(
        lines(players, terms, result),
        *board(look, match.rules, match.position, match.moves[-1] if match.moves else None, match.ending_squares),
        *under,
        colour=GREY if match.winner is None else BLURPLE if match.winner == match.brain_side else GREEN,
    )


def _aftermath(look: Look, match: Match, room: Budget) -> list[Part]:
    """Room goes to the rung, then to what it learned, then to the rating, and then to notices."""
    rating = results.standings(look, match, placed=False, explained=False)
    shown = room.take(results.standings(look, match), rating) if match.traits.climbs else None
    learned, shape = _learned(look, match, room, "" if shown else rating)
    shown = shown or room.take(rating)
    slip = room.take(results.slip(look, match), results.slip(look, match, brief=True))
    if shown:
        fuller = results.standings(look, match), results.standings(look, match, placed=False)
        shown = room.take(*fuller, instead_of=shown) or shown
    rises, rivalry = [room.take(rise) for rise in results.rises(look, match)], room.take(results.rivalry(look, match))
    review = button(_("Show me") if match.put_right else _("Review"), actions.REVIEW.id(match.id))
    rematch, climbs = button(_("Rematch"), actions.REMATCH.id(match.id), ButtonStyle.primary), match.traits.climbs
    return [
        lines(learned, small_shape(match.rules, shape) if shape else None, slip, shown, *rises, rivalry),
        row(climb.onward(match) if climbs else rematch, review if match.moves else None, more(match)),
        row(replay_button(match) if climbs or not has_a_number(match.rules) else next_steps.climb_button(match.rules)),
    ]


def _learned(look: Look, match: Match, room: Budget, rating: str) -> tuple[str, Squares]:
    change = match.notes.change
    cured = change is not None and change.kind is ChangeKind.HABIT_BROKEN
    if (bait := room.take(results.bait(look, match, with_the_cure=cured))) and cured:
        match = match.noted(change=None)
    learned, shape = learning.highlights(match, room, _finder(look, match), sparing=rating)
    unlearned = match.traits.teaches and match.outcome is not None and not match.was_learned
    if not bait and (unlearned or match.promises_news):
        learned = room.take(f"💡 {learning.closing_line(match)}") or ""
    return lines(bait, learned), shape


def details(look: Look, match: Match) -> Screen:
    look, notes, traits = look._replace(company=match.players), match.notes, match.brain_traits
    result = None if match.traits.solo else _result(look, match)
    room = Budget(budget.CARD, result)
    learned = None if traits.secret else learning.closing_line(match, _finder(look, match))
    learned = room.take(learned and f"💡 {learned}")
    shape = notes.change.shape if learned and notes.change else 0
    others = [
        *(own(match) if (own := DETAILS.get(role_of(match.brain))) else ()),
        results.bait(look, match),
        results.slip(look, match),
        results.standings(look, match),
        results.rivalry(look, match),
        *results.rises(look, match),
        f"-# {results.terms(match, names.goal(match.rules))}",
    ]
    review = match.moves and not match.traits.public
    return card(
        lines(result, learned, small_shape(match.rules, shape) if shape else None, *map(room.take, others)),
        row(
            button(_("Why?"), actions.WHY.id(match.id)) if notes.decision else None,
            button(_("Review"), actions.REVIEW.id(match.id)) if review and not match.traits.solo else None,
        ),
        row(replay_button(match)),
    )


def _result(look: Look, match: Match) -> str:
    return results.headline(look, match) + ("" if match.notes.ratings else f" {results.points(match)}".rstrip())


def _finder(look: Look, match: Match) -> str | None:
    """A private board says "you" instead."""
    finder = match.notes.finder
    return look.who(None if finder is None else match.person_on(finder)) if match.traits.public else None
