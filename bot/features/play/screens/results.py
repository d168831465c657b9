"""The sentences on a finished board: who won, what it was worth, and where it was lost."""

from collections.abc import Sequence

from bot.base.match import Match, Status
from bot.base.notes import Rise
from bot.chat.cards import Look, lines, versus
from bot.features.play.screens import climb
from bot.words import ladder, learning, names
from bot.words.language import N_, Message, _
from learner.exam.judges import Claim
from learner.games.board import Side
from learner.registry import traits

NO_WINNER = {Status.FINISHED: N_("**A draw.**"), Status.EXPIRED: N_("**This match expired.**")}
CALLED_OFF = N_("**Called off.** Nobody loses.")
# By how the game ended: when the brain won, and when a person did.
WINS: dict[str | Status, tuple[Message, Message]] = {
    "shape": (N_("**I win** with {shape}."), N_("🏆 {winner} **wins** with {shape}.")),
    "forced": (N_("**I win**: {loser} made {shape}."), N_("🏆 {winner} **wins**: {loser} made {shape}.")),
    "secret": (N_("**I win.**"), N_("🏆 {winner} **wins.**")),
    Status.RESIGNED: (N_("**I win**: {loser} resigned."), N_("🏆 {winner} **wins**: {loser} resigned.")),
    Status.EXPIRED: (
        N_("**I win on time**: {loser} didn't move."),
        N_("🏆 {winner} **wins on time**: {loser} didn't move."),
    ),
}
I_WAS_FORCED = N_("🏆 {winner} **wins**: I made {shape}.")
# When the slip was the brain's, and when a person's. They give no answer away, since Review asks for it.
COULD_HAVE = {
    Claim.SAVES: (
        N_("I could have saved the game on move {move}."),
        N_("{who} could have saved the game on move {move}."),
    ),
    Claim.HOLDS: (N_("I could have held out on move {move}."), N_("{who} could have held out on move {move}.")),
    Claim.WINS: (N_("I could have forced a win on move {move}."), N_("{who} could have forced a win on move {move}.")),
}
SIGNS = {1: "📈", 0: "🪜", -1: "📉"}
"""By the way that a rating went."""
PASSED_NAMED = 5


def name_on(look: Look, match: Match, side: Side) -> str:
    if side is not match.brain_side:
        return look.who(match.person_on(side))
    if match.brain_traits.personal:
        return names.pupil(match.brain)
    # Translators: The bot, in the line that names the two players.
    return "Noughty" if match.level else _("me")


def headline(look: Look, match: Match, brief: bool = False) -> str:
    """A `brief` one names only one shape."""
    rules, status = match.rules, match.status
    if match.winner is None:
        return _(NO_WINNER.get(status, CALLED_OFF))
    winner = match.winner
    how = "secret" if match.brain_traits.secret else "shape" if rules.completing_wins else "forced"
    shapes = [names.ending(rules, shape) for shape in rules.ending_shapes(match.position)[: 1 if brief else None]]
    mine, theirs = WINS[ending := status if status in WINS else how]
    if ending == "forced" and winner.other is match.own_side:
        theirs = I_WAS_FORCED
    return _(
        mine if winner is match.own_side else theirs,
        winner=name_on(look, match, winner),
        loser=name_on(look, match, winner.other),
        shape=names.listed(list(dict.fromkeys(shapes))),
    )


def points(match: Match) -> str:
    """Only for a match from before there was a ladder."""
    return _("+{n} point.", "+{n} points.", n=match.notes.points) if match.notes.points else ""


def standings(look: Look, match: Match, placed: bool = True, explained: bool = True) -> str:
    """How the result moved its people on the ladder or the rungs. It may give their places, and the reasons."""
    if match.notes.reached:
        return climb.outcome(match, explained)
    ratings, duel, moved = match.notes.ratings or (), match.traits.has_guest, []
    for person, rated in zip((match.host, match.guest), ratings if duel else ratings[:1], strict=False):
        standing = ladder.standing(rated if placed else rated._replace(place=0, provisional=False))
        standing = names.labelled(look.who(person), standing) if duel else standing
        limit = ladder.limit(rated) if explained else None
        moved.append(lines(f"{SIGNS[max(-1, min(1, rated.change))]} {standing}", limit and f"-# {limit}"))
    return lines(*moved)


def rivalry(look: Look, match: Match) -> str | None:
    if not (match.traits.has_guest and match.notes.ratings and (record := match.notes.record)):
        return None
    text = N_("Head to head: {host} {won}, {guest} {lost}, and {drawn} drawn.")
    return "⚔️ " + _(text, host=look.who(match.host), guest=look.who(match.guest), **record._asdict())


def players(look: Look, match: Match) -> str:
    named = {side: name_on(look, match, side) for side in Side}
    if match.level and match.notes.faced:
        named[match.host_side.other] = climb.title(match.notes.faced)
    return versus(look, match.rules, *named.values())


def terms(match: Match, game: str) -> str:
    """The game, by its name or its goal, and whatever is unusual about the match."""
    notes = [game] + [_("unranked")] * (not match.traits.teaches)
    notes += [names.method(method)] if traits(method := match.brain.method).told_the_shapes else []
    return " · ".join(notes)


def rises(look: Look, match: Match) -> list[str]:
    first = [f"👑 {_(learning.FEATS[Rise.FIRST])}"] * (Rise.FIRST in match.notes.climbs)
    return [passing(look, match.passed)] * bool(match.passed) + first


def passing(look: Look, passed: Sequence[int]) -> str:
    people = look.some_of(passed, PASSED_NAMED)
    # Translators: The blank holds one name or several.
    return "🪜 " + _("I have passed {people} on the ladder.", people=names.listed(people))


def slip(look: Look, match: Match, brief: bool = False) -> str | None:
    """Unless the brain tells of it as a catch, or as bait."""
    if not (found := match.notes.slip):
        perfect = match.status is Status.FINISHED and match.judge.exact and not match.mistakes
        return f"🔍 {_('Nobody put a foot wrong.')}" if perfect and not match.traits.solo else None
    text = COULD_HAVE[found.claim][found.side is not match.own_side]
    who = names.sentence(name_on(look, match, found.side))
    told = look_at([found.turn + 1]) if brief else _(text, who=who, move=found.turn + 1)
    return None if match.catch or match.notes.baited_in else f"🔍 {told}"


def look_at(moves: Sequence[int]) -> str:
    return _("Look at move {moves}.", "Look at moves {moves}.", n=len(moves), moves=names.listed([*map(str, moves)]))


def bait(look: Look, match: Match, with_the_cure: bool = False) -> str | None:
    if not match.traits.scores or not match.notes.baited_in:
        return None
    teachers = names.listed([look.who(teacher) for teacher in match.teachers[:3]]) or _("someone")
    # Translators: The blank holds one name or several.
    texts = (
        N_("🪤 I took the bait: a habit that {people} taught me."),
        N_("🪤 I took the bait from {people}. That cures the habit."),
    )
    return _(texts[with_the_cure], people=teachers)
