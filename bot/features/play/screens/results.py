"""The sentences on a finished board: who won, what it was worth, and where the game turned."""

from collections.abc import Sequence

from bot.base.match import Match, Status
from bot.base.notes import Climb
from bot.chat.cards import Look, lines, versus
from bot.words import ladder, learning, names
from bot.words.language import N_, Message, _
from learner.exam.skills import Skill
from learner.games.board import Side
from learner.registry import traits
from learner.training.levels import SLIPS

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
# By what was missed: when the brain missed it, and when a person did.
OVERSIGHTS = {
    Skill.WIN: (
        N_("I missed a win on move {move}, with {better}."),
        N_("{who} missed a win on move {move}, with {better}."),
    ),
    Skill.BLOCK: (
        N_("I missed a block on move {move}, with {better}."),
        N_("{who} missed a block on move {move}, with {better}."),
    ),
}
WENT_WRONG = (
    N_("I went wrong on move {move}: {better} would have held."),
    N_("{who} went wrong on move {move}: {better} would have held."),
)
LET_SLIP = (
    N_("I could have forced a win from move {move}, starting with {better}."),
    N_("{who} could have forced a win from move {move}, starting with {better}."),
)
PASSED_NAMED = 5


def name_on(look: Look, match: Match, side: Side) -> str:
    if side is not match.brain_side:
        return look.who(match.person_on(side))
    if match.brain_traits.personal:
        return names.pupil(match.brain)
    if match.level in SLIPS:
        return _("me ({level})", level=names.level(match.level))
    # Translators: The bot, in the line that names the two players.
    return _("my younger self ({level})", level=names.level(match.level)) if match.level else _("me")


def headline(look: Look, match: Match, brief: bool = False) -> str:
    """A `brief` one names no shape."""
    rules, status = match.rules, match.status
    if match.winner is None:
        return _(NO_WINNER.get(status, CALLED_OFF))
    winner = match.winner
    how = "secret" if brief or match.brain_traits.secret else "shape" if rules.completing_wins else "forced"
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
    """Only for a match from before there was a ladder."""
    return _("+{n} point.", "+{n} points.", n=match.notes.points) if match.notes.points else ""


def standings(look: Look, match: Match, brief: bool = False) -> list[str]:
    """How the result moved its people on the ladder. A `brief` line has only the rating."""
    ratings, record, people = match.notes.ratings, match.notes.record, (match.host, match.guest)
    if not ratings or not record:
        return []
    duel, moved = match.traits.has_guest, []
    for person, rated in zip(people, ratings if duel else ratings[:1], strict=False):
        standing, limit = (
            ladder.standing(rated._replace(place=0) if brief else rated),
            not brief and ladder.limit(rated),
        )
        standing = names.labelled(look.who(person), standing) if duel else standing
        moved.append(lines(f"{'📉' if rated.change < 0 else '📈'} {standing}", f"-# {limit}" if limit else None))
    if not duel:
        return moved
    rivalry = N_("Head to head: {host} {won}, {guest} {lost}, and {drawn} drawn.")
    return [*moved, "⚔️ " + _(rivalry, host=look.who(people[0]), guest=look.who(people[1]), **record._asdict())]


def players(look: Look, match: Match) -> str:
    return versus(look, *(name_on(look, match, side) for side in Side))


def terms(match: Match, game: str) -> str:
    """The game, by its name or its goal, and whatever is unusual about the match."""
    notes = [game] + [_("unranked")] * (not match.traits.teaches)
    notes += [names.method(method)] if traits(method := match.brain.method).told_the_shapes else []
    return " · ".join(notes)


def climbs(look: Look, match: Match) -> list[str]:
    first = [f"👑 {_(learning.FEATS[Climb.FIRST])}"] * (Climb.FIRST in match.notes.climbs)
    return [passing(look, match.passed)] * bool(match.passed) + first


def passing(look: Look, passed: Sequence[int]) -> str:
    people = look.some_of(passed, PASSED_NAMED)
    # Translators: The blank holds one name or several.
    return "🪜 " + _("I have passed {people} on the ladder.", people=names.listed(people))


def turning_point(look: Look, match: Match) -> str | None:
    """The slip that settled the result: the loser's last or, in a draw, the last of all."""
    if match.status is not Status.FINISHED:
        return None
    slips = [turn for turn in match.judge.slips(match.moves) if turn % 2 != match.winner]
    if not slips:
        return _("Nobody put a foot wrong.") if match.judge.exact and not match.mistakes else None
    if missed := match.oversights.get(turn := max(slips)):
        texts, better = OVERSIGHTS[missed.skill], missed.better
    else:
        mistake = match.mistakes[turn]
        texts, better = LET_SLIP if mistake.before > 0 else WENT_WRONG, mistake.better
    side, squares = Side(turn % 2), names.squares(match.rules, better[:2], "or")
    return _(texts[side is not match.brain_side], who=name_on(look, match, side), move=turn + 1, better=squares)


def bait(look: Look, match: Match) -> str | None:
    if not match.traits.scores or not match.notes.baited_in:
        return None
    teachers = names.listed([look.who(teacher) for teacher in match.teachers[:3]]) or _("someone")
    # Translators: The blank holds one name or several.
    return _("🪤 I took the bait: a habit that {people} taught me.", people=teachers)
