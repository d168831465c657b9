"""A finished board, which has one thing to notice, and the card behind its More button, which has the rest."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.base.match import Match
from bot.base.traits import role_of
from bot.chat import actions
from bot.chat.cards import BLURPLE, GREEN, GREY, Look, Part, Screen, board, button, card, lines, more, row, small_shape
from bot.features.play.screens import next_steps, results
from bot.words import budget, learning, names
from bot.words.budget import Budget
from bot.words.language import _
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
    # The board shows the shape, so its name is the first thing to go.
    result = room.take(_result(look, match), instead_of=brief) or brief
    return card(
        lines(players, terms, result),
        *board(look, match.rules, match.position, match.moves[-1] if match.moves else None, match.ending_squares),
        *under,
        colour=GREY if match.winner is None else BLURPLE if match.winner == match.brain_side else GREEN,
    )


def _aftermath(look: Look, match: Match, room: Budget) -> list[Part]:
    notes, standings = match.notes, results.standings(look, match)
    ratings = [room.take(text) or "" for text in results.standings(look, match, brief=True)[:2]]
    bait = room.take(results.bait(look, match))
    # Why a rating stood still is small print under it, and comes before what was learned.
    ratings = [
        (room.take(full, instead_of=brief) if "\n" in full else None) or brief
        for brief, full in zip(ratings, standings, strict=False)
    ]
    learned, shape = learning.highlights(match, room, _finder(look, match))
    climbs, aside = [room.take(climb) for climb in results.climbs(look, match)], None
    if not (bait or learned or any(climbs)):
        moral = f"💡 {learning.closing_line(match)}"
        unlearned = match.traits.teaches and match.outcome is not None and not match.was_learned
        slip = _turning_point(look, match) if match.judge.slips(match.moves) else None
        aside = room.take((unlearned or match.promises_news) * moral, slip, *standings[2:], bool(notes.change) * moral)
    if placed := room.take(lines(*standings[:2]), instead_of=lines(*ratings)):
        ratings = [placed]
    offer = next_steps.suggested(match)
    pitch = room.take(offer and offer.pitch and f"-# {offer.pitch}")
    sign = "🏅" if notes.milestones or notes.skills else "💡"
    drawing = small_shape(match.rules, shape) if shape else None
    review = button(_("Review"), actions.REVIEW.id(match.id)) if match.moves else None
    return [
        lines(*ratings, *climbs, bait, learned and f"{sign} {learned}", drawing, aside, pitch),
        row(button(_("Rematch"), actions.REMATCH.id(match.id), ButtonStyle.primary), review, more(match)),
        row(offer.button if offer else None),
    ]


def details(look: Look, match: Match) -> Screen:
    look, notes, traits = look._replace(company=match.players), match.notes, match.brain_traits
    result = None if match.traits.solo else _result(look, match)
    room = Budget(budget.CARD, result)
    learned = None if traits.secret else room.take(f"💡 {learning.closing_line(match, _finder(look, match))}")
    shape = notes.change.shape if learned and notes.change else 0
    others = [
        *(own(match) if (own := DETAILS.get(role_of(match.brain))) else ()),
        *results.standings(look, match),
        results.bait(look, match),
        *results.climbs(look, match),
        _turning_point(look, match),
        f"-# {results.terms(match, names.goal(match.rules))}",
    ]
    review = match.moves and not match.traits.public
    return card(
        lines(result, learned, small_shape(match.rules, shape) if shape else None, *map(room.take, others)),
        row(
            button(_("Why?"), actions.WHY.id(match.id)) if notes.decision else None,
            button(_("Review"), actions.REVIEW.id(match.id)) if review and not match.traits.solo else None,
        ),
        row(*(offer.button for offer in next_steps.offers(look, match))) if match.traits.public else None,
    )


def _result(look: Look, match: Match) -> str:
    return results.headline(look, match) + ("" if match.notes.ratings else f" {results.points(match)}".rstrip())


def _turning_point(look: Look, match: Match) -> str | None:
    text = None if match.traits.solo else results.turning_point(look, match)
    return text and f"🔍 {text}"


def _finder(look: Look, match: Match) -> str | None:
    """A private board says "you" instead."""
    finder = match.notes.finder
    return look.who(None if finder is None else match.person_on(finder)) if match.traits.public else None
