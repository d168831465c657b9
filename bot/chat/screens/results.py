"""The sentences on a finished board: who won, what it was worth, and where the game turned."""

from bot.chat.screens.parts import Look
from bot.core.play.scores import SCORING_DRAWS
from bot.core.play.state import Kind, Match, Status, Unscored
from bot.words import names
from learner.board import Side
from learner.levels import SLIPS

NO_WINNER = {Status.FINISHED: "**A draw.**", Status.EXPIRED: "**This match expired.**"}
CALLED_OFF = "**Called off.** Nobody loses."
# By how the game ended: when the brain won, and when a person did.
WINS = {
    "shape": ("**I win** with {shape}.", "🏆 {winner} **wins** with {shape}."),
    "forced": ("**I win**: {loser} made {shape}.", "🏆 {winner} **wins**: {loser} made {shape}."),
    "secret": ("**I win.**", "🏆 {winner} **wins.**"),
    Status.RESIGNED: ("**I win**: {loser} resigned.", "🏆 {winner} **wins**: {loser} resigned."),
    Status.EXPIRED: (
        "**I win**: {loser} walked away, and the match expired.",
        "🏆 {winner} **wins**: {loser} walked away, and the match expired.",
    ),
}
UNSCORED = {
    Unscored.REPEAT: "No points for a repeat.",
    Unscored.OWN_BAIT: "No points for springing your own trap.",
    Unscored.DRAWS: "Only your first {draws} draws in a month score.",
}


def name_on(look: Look, match: Match, side: Side) -> str:
    if side is not match.brain_side:
        return look.who(match.person_on(side))
    if match.brain.owner:
        return names.pupil(match.brain)
    if match.level in SLIPS:
        return f"me ({match.level})"
    return f"my younger self ({match.level})" if match.level else "me"


def headline(look: Look, match: Match) -> str:
    rules, status = match.rules, match.status
    if match.winner is None:
        return NO_WINNER.get(status, CALLED_OFF)
    winner = match.winner
    how = "secret" if match.brain.season else "shape" if rules.completing_wins else "forced"
    shapes = [names.shape(rules, shape) for shape in rules.ending_shapes(match.position)]
    mine, theirs = WINS.get(status) or WINS[how]
    return (mine if winner is match.brain_side else theirs).format(
        winner=name_on(look, match, winner),
        loser="I" if winner.other is match.brain_side else name_on(look, match, winner.other),
        shape="the pattern" if match.brain.house else names.listed(list(dict.fromkeys(shapes))),
    )


def points(match: Match) -> str:
    if not (scored := match.notes.points):
        return "" if scored is None else UNSCORED[match.notes.unscored].format(draws=SCORING_DRAWS)
    return names.plural(scored, "+{n} point.", "+{n} points.")


def standings(look: Look, match: Match) -> list[str]:
    """After a duel."""
    ratings, record, people = match.notes.ratings, match.notes.record, (match.host, match.guest)
    if not ratings or not record:
        return []
    rated = [
        "{who} is now rated **{rating:,}** ({change:+}).".format(who=look.who(person), **rating._asdict())
        for person, rating in zip(people, ratings, strict=True)
    ]
    rivalry = "Head to head: {host} {won:,}, {guest} {lost:,}, and {drawn:,} drawn."
    return [
        f"📈 {' '.join(rated)}",
        "⚔️ " + rivalry.format(host=look.who(people[0]), guest=look.who(people[1]), **record._asdict()),
    ]


def turning_point(look: Look, match: Match) -> str | None:
    """The last mistake, which is the one that settled the result. None on a board that is too large to solve."""
    rules = match.rules
    if not rules.solvable or match.status is not Status.FINISHED:
        return None
    if not match.mistakes:
        return "Nobody put a foot wrong."
    turn, mistake = max(match.mistakes.items())
    side = Side(turn % 2)
    if side is match.brain_side:
        lost, missed = (
            "I went wrong on move {move}: {better} would have held.",
            "I missed a win on move {move}, with {better}.",
        )
    else:
        lost, missed = (
            "{who} went wrong on move {move}: {better} would have held.",
            "{who} missed a win on move {move}, with {better}.",
        )
    better = names.squares(rules, mistake.better[:1] if mistake.before > 0 else mistake.better[:2], "or")
    text = missed if mistake.before > 0 else lost
    return text.format(who=name_on(look, match, side), move=turn + 1, better=better)


def bait(look: Look, match: Match) -> str | None:
    if match.kind is not Kind.RANKED or not match.notes.baited_in:
        return None
    teachers = names.listed([look.who(teacher) for teacher in match.teachers[:3]]) or "someone"
    return f"🪤 I took the bait: a habit that {teachers} taught me."
