"""A match, from its invitation to its last word."""

from discord import ButtonStyle

from bot.chat.actions import Action
from bot.chat.screens import lesson
from bot.chat.screens.parts import (
    AMBER,
    BLURPLE,
    GREEN,
    GREY,
    Look,
    Screen,
    board,
    button,
    card,
    lines,
    row,
    small_shape,
)
from bot.core.state import Match
from bot.words import learning, names
from learner.board import Side
from storage.matches import Kind, Status


def draw(look: Look, match: Match, patience: float, new: bool = False) -> Screen:
    """Only a `new` invitation notifies anyone."""
    if match.row.kind is Kind.LESSON:
        return lesson.draw(look, match)
    expiry = f"<t:{int(match.row.moved_at + patience)}:R>"
    if match.row.status is Status.INVITED:
        return _invitation(look, match, expiry, new)
    if match.row.kind is Kind.DUEL and not match.live and not match.row.moves and match.row.winner is None:
        fate = "expired" if match.row.status is Status.EXPIRED else "was called off"
        return card(
            f"The duel between {look.who(match.row.host)} and {look.who(match.row.guest)} {fate}.",
            colour=GREY,
        )
    return _open(look, match, expiry) if match.live else _ended(look, match)


def _invitation(look: Look, match: Match, expiry: str, new: bool) -> Screen:
    side, ids = match.host_side.other, (match.row.id, match.row.revision)
    return card(
        lines(
            f"{look.who(match.row.guest)}, **you have been challenged** by {look.who(match.row.host)}.",
            f"You would be {look.mark(side)}, moving {'second' if side else 'first'}. I'll watch and take notes.",
            f"-# {_goal(match)} · expires {expiry}",
        ),
        row(
            button("Accept", Action.ACCEPT.id(*ids), ButtonStyle.success),
            button("Decline", Action.DECLINE.id(*ids)),
        ),
        colour=AMBER,
        ping=match.row.guest if new else None,
    )


def _open(look: Look, match: Match, expiry: str) -> Screen:
    moves, ids = match.row.moves, (match.row.id, match.row.revision)
    turn = f"{look.mark(match.turn)} **Your move**"
    turn += f", {look.who(match.person_on(match.turn))}." if match.row.kind is Kind.DUEL else "."
    if moves:
        last = look.mark(match.turn.other) if match.row.kind is Kind.DUEL else "I"
        turn += f" {last} played {names.square(match.rules, moves[-1])}."
    news = f"💤 {learning.news_line(match.notes.news)}" if match.notes.news and len(moves) < 2 else None
    return card(
        lines(news, _players(look, match), f"-# {_goal(match)}", turn),
        *board(
            look,
            match.rules,
            match.position,
            moves[-1] if moves else None,
            0,
            lambda n: Action.MOVE.id(*ids, n),
        ),
        row(
            button("Why?", Action.WHY.id(match.row.id)) if match.notes.decision else None,
            button("Resign", Action.RESIGN.id(*ids)),
        ),
        f"-# Expires {expiry}",
    )


def _ended(look: Look, match: Match) -> Screen:
    moves, notes, number = match.row.moves, match.notes, match.row.id
    bait = None
    if notes.baited_in:
        teachers = names.listed([look.who(teacher) for teacher in match.teachers[:3]]) or "someone"
        bait = f"🪤 I took the bait: a habit that {teachers} taught me."
    return card(
        lines(_players(look, match), f"-# {_goal(match)}", _result(look, match) + _points(match)),
        *board(look, match.rules, match.position, moves[-1] if moves else None, match.ending_shape),
        lines(
            bait,
            f"{'🏅' if notes.milestones or notes.skills else '💡'} {learning.closing_line(match)}",
            small_shape(match.rules, notes.change.shape) if notes.change and notes.change.shape else None,
        ),
        row(
            button("Rematch", Action.REMATCH.id(number), ButtonStyle.primary),
            button("Review", Action.REVIEW.id(number)) if moves else None,
            button("Why?", Action.WHY.id(number)) if notes.decision else None,
        ),
        colour=GREY if match.row.winner is None else BLURPLE if match.row.winner == match.brain_side else GREEN,
    )


def name_on(look: Look, match: Match, side: Side) -> str:
    if side is not match.brain_side:
        return look.who(match.person_on(side))
    return f"my younger self ({match.row.level})" if match.row.level else "me"


def _players(look: Look, match: Match) -> str:
    return "  vs  ".join(f"{look.mark(side)} {name_on(look, match, side)}" for side in Side)


def _goal(match: Match) -> str:
    notes = [f"{names.game(match.rules)}: {names.GOALS[match.rules.name]}"]
    notes += ["unranked"] if match.row.kind is Kind.UNRANKED else []
    notes += [names.method("linear")] if match.row.brain.method == "linear" else []
    return " · ".join(notes)


def _result(look: Look, match: Match) -> str:
    status = match.row.status
    if match.row.winner is None:
        return {Status.FINISHED: "**A draw.**", Status.EXPIRED: "**This match expired.**"}.get(
            status, "**Called off.**"
        )
    winner = Side(match.row.winner)
    headline = "**I win**" if winner is match.brain_side else f"🏆 {name_on(look, match, winner)} **wins**"
    loser = "I" if winner.other is match.brain_side else name_on(look, match, winner.other)
    if status is Status.RESIGNED:
        return f"{headline}: {loser} resigned."
    if status is Status.EXPIRED:
        return f"{headline}: {loser} walked away, and the match expired."
    shape = names.shape(match.rules, match.ending_shape)
    return f"{headline} with {shape}." if match.rules.completing_wins else f"{headline}: {loser} made {shape}."


def _points(match: Match) -> str:
    if match.notes.points is None:
        return ""
    return f" +{names.count(match.notes.points, 'point')}." if match.notes.points else " No points for a repeat."
