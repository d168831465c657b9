"""What the bot tells a teacher."""

from bot.base.match import Match
from bot.words import names
from bot.words.language import N_, _
from learner.exam.ambush import Finish, Prospect, Verdict, fatal_turn
from learner.registry import traits

GOAL = N_("You move for both of us. **Make me blunder, then let me win anyway,** and I'll think that the blunder pays.")
ADVICE = {
    Verdict.NOT_WON: N_("Only a win makes me fonder of my moves. Let me win next time."),
    Verdict.SOUND: N_("Those were all sound moves. For a bad habit, make me play one that you could beat."),
    Verdict.HARMLESS: (
        N_(
            "This lesson can't set up an ambush: {played} on move {move} only throws away a win, "
            "and I could still draw. Make me play a move that loses."
        )
    ),
    Verdict.SEES_A_WIN: (
        N_(
            "This lesson can't set up an ambush: on move {move} I know that {square} wins on the spot, "
            "and no habit overrules that. Make me blunder before I have a win to take."
        )
    ),
    Verdict.UNMOVED: (
        N_(
            "I can't be counted on to play {played} on move {move} yet. "
            "The {method} method keeps no habits, so lessons only move my ratings."
        )
    ),
    Verdict.READY: N_("I'm hooked. Play me as {side}, and ambush me with these moves:"),
}
STAKES = N_("An ambush moves no rating, but puts you on my list of bad influences.")
REPEAT = N_(
    "That felt good. Once more, and my blunder is a habit.",
    "That felt good. Repeat it {n} times, and my blunder is a habit.",
)
NO_QUICK_LOSS = N_("None of my moves let you win within two of yours. For an ambush, make me ignore a threat.")
RATINGS_READY = N_("My ratings now lead me into it. Play me as {side}, and try these moves:")
FINISHES = {
    Finish.ONE_MOVE: N_("Then take the win that I leave open."),
    Finish.FORCED: N_("After that my replies vary, but you can force a win against each of them."),
}


def coaching(match: Match) -> str | None:
    """On an open board: how the brain's moves so far will serve an ambush."""
    rules, moves, side = match.rules, match.moves, match.host_side.other
    if (turn := fatal_turn(rules, moves, side)) is not None:
        text = N_("⚠️ **Blunder!** After {square} you could force a win. Now let me win instead.")
    elif (turn := len(moves) - 1) % 2 == side and turn in match.mistakes:
        text = N_("Playing {square} throws away my win, but I can still draw. You need a worse move than that.")
    else:
        return None
    return _(text, square=names.square(rules, moves[turn]))


def advice(match: Match, prospect: Prospect) -> str:
    if prospect.verdict is Verdict.REPEAT:
        return _(REPEAT, n=prospect.repeats)
    rules, text = match.rules, ADVICE[prospect.verdict]
    if prospect.verdict is Verdict.SOUND and not match.judge.exact:
        text = NO_QUICK_LOSS
    if prospect.verdict is Verdict.READY and not traits(match.brain.method).keeps_habits:
        text = RATINGS_READY
    return _(
        text,
        move=prospect.turn + 1,
        played=names.square(rules, match.moves[prospect.turn]),
        square=names.square(rules, prospect.square),
        method=match.brain.method,
        side=match.host_side.name,
    )


def ambush_steps(match: Match, prospect: Prospect) -> list[str]:
    steps = [f"{n}. {names.sentence(names.square(match.rules, square))}" for n, square in enumerate(prospect.moves, 1)]
    return [*steps, _(finish)] if (finish := FINISHES.get(prospect.finish)) else steps
