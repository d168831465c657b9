"""What the bot tells a teacher."""

from bot.core.play.state import Match
from bot.words import names
from learner.ambush import Finish, Prospect, Verdict, fatal_turn
from learner.registry import traits

GOAL = "You move for both of us. **Make me blunder, then let me win anyway,** and I'll think that the blunder pays."
ADVICE = {
    Verdict.NOT_WON: "Only a win makes me fonder of my moves. Let me win next time.",
    Verdict.SOUND: "Those were all sound moves. For a bad habit, make me play one that you could beat.",
    Verdict.HARMLESS: (
        "This lesson can't set up an ambush: {played} on move {move} only throws away a win, and I could still draw. "
        "Make me play a move that loses."
    ),
    Verdict.SEES_A_WIN: (
        "This lesson can't set up an ambush: on move {move} I know that {square} wins on the spot, "
        "and no habit overrules that. Make me blunder before I have a win to take."
    ),
    Verdict.UNMOVED: (
        "I can't be counted on to play {played} on move {move} yet. "
        "The {method} method keeps no habits, so lessons only move my ratings."
    ),
    Verdict.READY: "I'm hooked. Play me as {side}, and ambush me with these moves:",
}
NO_QUICK_LOSS = "None of my moves let you win within two of yours. For an ambush, make me ignore a threat."
RATINGS_READY = "My ratings now lead me into it. Play me as {side}, and try these moves:"
FINISHES = {
    Finish.NOTHING: "",
    Finish.ONE_MOVE: "Then take the win that I leave open.",
    Finish.FORCED: "After that my replies vary, but you can force a win against each of them.",
}


def coaching(match: Match) -> str | None:
    """On an open board: how the brain's moves so far will serve an ambush."""
    rules, moves, side = match.rules, match.moves, match.host_side.other
    if (turn := fatal_turn(rules, moves, side)) is not None:
        text = "⚠️ **Blunder!** After {square} you could force a win. Now let me win instead."
    elif (turn := len(moves) - 1) % 2 == side and turn in match.mistakes:
        text = "Playing {square} throws away my win, but I can still draw. You need a worse move than that."
    else:
        return None
    return text.format(square=names.square(rules, moves[turn]))


def advice(match: Match, prospect: Prospect) -> str:
    rules, text = match.rules, ADVICE.get(prospect.verdict, "")
    if prospect.verdict is Verdict.REPEAT:
        one = "That felt good. Once more, and my blunder is a habit."
        return names.plural(prospect.repeats, one, "That felt good. Repeat it {n} times, and my blunder is a habit.")
    if prospect.verdict is Verdict.SOUND and not rules.solvable:
        text = NO_QUICK_LOSS
    if prospect.verdict is Verdict.READY and not traits(match.brain.method).keeps_habits:
        text = RATINGS_READY
    return text.format(
        move=prospect.turn + 1,
        played=names.square(rules, match.moves[prospect.turn]),
        square=names.square(rules, prospect.square),
        method=match.brain.method,
        side=match.host_side.name,
    )


def ambush_steps(match: Match, prospect: Prospect) -> list[str]:
    steps = [f"{n}. {names.sentence(names.square(match.rules, square))}" for n, square in enumerate(prospect.moves, 1)]
    return [*steps, finish] if (finish := FINISHES[prospect.finish]) else steps
