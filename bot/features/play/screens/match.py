"""A match, from its invitation to its last word."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.base.match import Match, Status
from bot.base.notes import Answer
from bot.base.refusals import Reason, Refusal
from bot.base.traits import role_of
from bot.chat import actions
from bot.chat.boards import board
from bot.chat.cards import AMBER, GREY, Look, Part, Screen, button, card, lines, method_missing, news, row
from bot.chat.drawings import pattern_of
from bot.features.play.screens import climb, ended, lesson, results
from bot.words import names, refusals
from bot.words.language import N_, _
from bot.words.markup import moment
from learner.games.board import Side
from learner.training.brain import Role

LESSONS: dict[Role, Callable[[Look, Match], Screen]] = {}
"""Where a feature has its own board for a lesson with its kind of brain."""

INVITATIONS = (
    N_("{guest}, **you have been challenged** by {host}."),
    N_("{host} **challenges anyone** to a duel. The first to accept plays."),
)
STARTS = (
    N_("You would be {mark}, moving first. It counts on the ladder."),
    N_("You would be {mark}, moving second. It counts on the ladder."),
)
# By whether both sides have moved.
DEADLINES = N_("-# Expires {when}"), N_("-# Without a move, it is lost on time {when}.")
# By whether it expired, and whether it had a guest.
UNPLAYED = {
    (True, True): N_("The duel between {host} and {guest} expired."),
    (False, True): N_("The duel between {host} and {guest} was called off."),
    (True, False): N_("The challenge from {host} expired."),
    (False, False): N_("The challenge from {host} was called off."),
}
DECLINED = N_("{guest} declined the challenge from {host}.")


def draw(look: Look, match: Match, patience: float) -> Screen:
    look = look._replace(company=match.players)
    if match.traits.solo:
        return LESSONS.get(role_of(match.brain), lesson.draw)(look, match)
    expiry = moment(match.moved_at + patience)
    if match.status is Status.INVITED:
        return _invitation(look, match, expiry)
    if match.traits.has_guest and not match.live and not match.moves and match.winner is None:
        text = UNPLAYED[match.status is Status.EXPIRED, match.guest is not None]
        text = DECLINED if match.notes.answer is Answer.DECLINED else text
        return card(_(text, host=look.who(match.host), guest=look.who(match.guest)), colour=GREY)
    if not match.live:
        return ended.board_of(look, match)
    why = button(_("Why?"), actions.WHY.id(match.id)) if match.notes.decision else None
    resign = button(_("Resign"), actions.RESIGN.id(match.id, match.revision))
    return card(*_in_play(look, match), row(why, resign), _(DEADLINES[match.begun], when=expiry))


def confirm_resigning(look: Look, match: Match, side: Side) -> Screen:
    """The question takes the place of Resign, so a second slip of the finger lands on no button."""
    look, ids = look._replace(company=match.players), (match.id, match.revision)
    question = _("🏳️ {who}, **resign?** It counts as a loss on the ladder.", who=look.who(match.person_on(side)))
    play_on = button(_("Play on"), actions.PLAY_ON.id(*ids), ButtonStyle.primary)
    resign = button(_("Yes, resign"), actions.REALLY_RESIGN.id(*ids, side), ButtonStyle.danger)
    return card(*_in_play(look, match), question, row(play_on, resign))


def ping(look: Look, match: Match, side: Side) -> Screen:
    """Plain text, which a phone's notification shows."""
    if match.status is Status.INVITED:
        text = N_("{who}, {rival} challenges you to {game}.")
    elif not match.live:
        text = N_("{who}, your duel with {rival} is over.")
    elif match.moves:
        text = N_("{who}, it's your move against {rival}.")
    else:
        text = N_("{who}, {rival} has accepted your challenge.")
    look, told = look._replace(company=match.players), match.person_on(side)
    people = {"who": look.who(told), "rival": look.who(match.person_on(side.other))}
    return Screen(text=_(text, game=names.game(match.rules), **people), ping=told)


def _invitation(look: Look, match: Match, expiry: str) -> Screen:
    side, ids = match.host_side.other, (match.id, match.revision)
    return card(
        lines(
            _(INVITATIONS[match.open_to_all], host=look.who(match.host), guest=look.who(match.guest)),
            _(STARTS[side], mark=look.mark(match.rules, side)),
            f"-# {_goal(match)} · " + _("expires {when}", when=expiry),
            pattern_of(match.rules),
        ),
        row(
            button(_("Accept"), actions.ACCEPT.id(*ids), ButtonStyle.success),
            button(_("Withdraw") if match.open_to_all else _("Decline"), actions.DECLINE.id(*ids)),
        ),
        colour=AMBER,
    )


def _in_play(look: Look, match: Match) -> list[Part]:
    moves, ids, duel = match.moves, (match.id, match.revision), match.traits.has_guest
    prompt = _("**Your move**, {who}.", who=look.who(match.person_on(match.turn))) if duel else _("**Your move**.")
    turn = f"{look.mark(match.rules, match.turn)} {prompt}"
    if moves:
        played = N_("{mark} played {square}.") if match.own_side is None else N_("I played {square}.")
        turn += " " + _(
            played, mark=look.mark(match.rules, match.turn.other), square=names.square(match.rules, moves[-1])
        )
    heading = lines(
        results.players(look, match), f"-# {_goal(match)}", pattern_of(match.rules), climb.introduction(match), turn
    )
    return [
        lines(_stand_in(look, match), news(match), heading),
        *board(look, match.rules, match.position, moves[-1] if moves else None, 0, lambda n: actions.MOVE.id(*ids, n)),
    ]


def timed_out(look: Look, match: Match) -> Screen:
    """For someone who clicks too late."""
    look = look._replace(company=match.players)
    return Screen(text=lines(results.headline(look, match), results.standings(look, match)))


def gone(refusal: Refusal, private: bool) -> Screen:
    """It takes the place of a message whose game or brain has been deleted."""
    if refusal.reason is Reason.NO_SUCH_GAME:
        return card(_("This game has been removed. `/ttt challenge` offers the others."), colour=GREY)
    text = N_("This board is gone, with its pupil, game or mystery. Go on with `/ttt pupil` or `/ttt challenge`.")
    return card(_(text) if private else refusals.explain(refusal), colour=GREY)


def moved_on() -> Screen:
    """It takes the place of an invitation that was answered with Rematch."""
    return card(_("Both players asked for this rematch, so it began in a new message."), colour=GREY)


def _stand_in(look: Look, match: Match) -> str | None:
    starting = match.brain_side is not None and match.brain_traits.public and not match.begun
    return method_missing(look.settings) if starting else None


def _goal(match: Match) -> str:
    return results.terms(match, names.goal(match.rules))
