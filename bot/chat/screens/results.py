"""The sentences on a finished board: who won, what it was worth, and where the game turned."""

from bot.chat.screens.parts import Look
from bot.core.play.scores import SCORING_DRAWS
from bot.core.play.state import Kind, Match, Status, Unscored
from bot.words import names
from bot.words.language import N_, Message, _
from learner.board import Side
from learner.levels import SLIPS

NO_WINNER = {Status.FINISHED: N_("**A draw.**"), Status.EXPIRED: N_("**This match expired.**")}
CALLED_OFF = N_("**Called off.** Nobody loses.")
# By how the game ended: when the brain won, and when a person did.
WINS: dict[str | Status, tuple[Message, Message]] = {
    "shape": (N_("**I win** with {shape}."), N_("🏆 {winner} **wins** with {shape}.")),
    "forced": (N_("**I win**: {loser} made {shape}."), N_("🏆 {winner} **wins**: {loser} made {shape}.")),
    "secret": (N_("**I win.**"), N_("🏆 {winner} **wins.**")),
    Status.RESIGNED: (N_("**I win**: {loser} resigned."), N_("🏆 {winner} **wins**: {loser} resigned.")),
    Status.EXPIRED: (
        N_("**I win**: {loser} walked away, and the match expired."),
        N_("🏆 {winner} **wins**: {loser} walked away, and the match expired."),
    ),
}
I_WAS_FORCED = N_("🏆 {winner} **wins**: I made {shape}.")
UNSCORED = {
    Unscored.REPEAT: N_("No points for a repeat."),
    Unscored.OWN_BAIT: N_("No points for springing your own trap."),
    Unscored.DRAWS: N_("Only your first {draws} draws in a month score."),
}


def name_on(look: Look, match: Match, side: Side) -> str:
    if side is not match.brain_side:
        return look.who(match.person_on(side))
    if match.brain.owner:
        return names.pupil(match.brain)
    if match.level in SLIPS:
        return _("me ({level})", level=names.level(match.level))
    # Translators: The bot, in the line that names the two players.
    return _("my younger self ({level})", level=names.level(match.level)) if match.level else _("me")


def headline(look: Look, match: Match) -> str:
    rules, status = match.rules, match.status
    if match.winner is None:
        return _(NO_WINNER.get(status, CALLED_OFF))
    winner = match.winner
    how = "secret" if match.brain.season else "shape" if rules.completing_wins else "forced"
    shapes = [names.shape(rules, shape) for shape in rules.ending_shapes(match.position)]
    mine, theirs = WINS[ending := status if status in WINS else how]
    if ending == "forced" and winner.other is match.brain_side:
        theirs = I_WAS_FORCED
    return _(
        mine if winner is match.brain_side else theirs,
        winner=name_on(look, match, winner),
        loser=name_on(look, match, winner.other),
        shape=_("the pattern") if match.brain.house else names.listed(list(dict.fromkeys(shapes))),
    )


def points(match: Match) -> str:
    if not (scored := match.notes.points):
        return "" if scored is None else _(UNSCORED[match.notes.unscored], draws=SCORING_DRAWS)
    return _("+{n} point.", "+{n} points.", n=scored)


def standings(look: Look, match: Match) -> list[str]:
    """After a duel."""
    ratings, record, people = match.notes.ratings, match.notes.record, (match.host, match.guest)
    if not ratings or not record:
        return []
    rated = [
        _(
            "{who} is now rated **{rating}** ({change}).",
            who=look.who(person),
            rating=rating.rating,
            change=f"{rating.change:+}",
        )
        for person, rating in zip(people, ratings, strict=True)
    ]
    rivalry = N_("Head to head: {host} {won}, {guest} {lost}, and {drawn} drawn.")
    return [
        f"📈 {' '.join(rated)}",
        "⚔️ " + _(rivalry, host=look.who(people[0]), guest=look.who(people[1]), **record._asdict()),
    ]


def turning_point(look: Look, match: Match) -> str | None:
    """The last mistake, which is the one that settled the result. None on a board that is too large to solve."""
    rules = match.rules
    if not rules.solvable or match.status is not Status.FINISHED:
        return None
    if not match.mistakes:
        return _("Nobody put a foot wrong.")
    turn, mistake = max(match.mistakes.items())
    side = Side(turn % 2)
    if side is match.brain_side:
        lost, missed = (
            N_("I went wrong on move {move}: {better} would have held."),
            N_("I missed a win on move {move}, with {better}."),
        )
    else:
        lost, missed = (
            N_("{who} went wrong on move {move}: {better} would have held."),
            N_("{who} missed a win on move {move}, with {better}."),
        )
    better = names.squares(rules, mistake.better[:1] if mistake.before > 0 else mistake.better[:2], "or")
    text = missed if mistake.before > 0 else lost
    return _(text, who=name_on(look, match, side), move=turn + 1, better=better)


def bait(look: Look, match: Match) -> str | None:
    if match.kind is not Kind.RANKED or not match.notes.baited_in:
        return None
    teachers = names.listed([look.who(teacher) for teacher in match.teachers[:3]]) or _("someone")
    # Translators: The blank holds one name or several.
    return _("🪤 I took the bait: a habit that {people} taught me.", people=teachers)
