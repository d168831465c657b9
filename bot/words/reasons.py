"""What a move did, and why the brain made it. Each reason is read off the ratings that are shown beside it."""

from collections.abc import Collection

from bot.words import names
from bot.words.language import N_, Message, _
from learner.exam.judges import Claim, Deed, Slip, judge_for
from learner.games.board import Position, Side, after, marks, squares_in
from learner.games.rules import Rules
from learner.methods.base import Basis, Proof, Thought

# Translators: "It" is a move.
DEEDS = {
    Deed.COMPLETES: N_("It made {shape}."),
    Deed.MISSES: N_("It missed a win on the spot."),
    Deed.BLOCKS: N_("It blocked a win."),
    Deed.FORKS: N_("It made two threats at once."),
    Deed.THREATENS: N_("It threatened to win."),
}
ONLY_MOVE = N_("It was the only square left.")
HABIT = N_("A **habit** decided: it has paid off before, so I didn't stop to think.")
CHANCE = N_("**Chance** decided: I make some of my moves at random, whatever I think of them.")
HOPELESS = N_("It made no difference: my games have proved that every move loses.")
PROVED = {
    Proof.WINS: N_("**Memory** decided: my games have proved that this move wins."),
    Proof.SAFE: N_("**Memory** decided: my games have proved that I need not lose after this move."),
}
RULED_OUT = N_("**Memory** ruled out the moves that I have proved to lose.")
NO_IDEA = N_("It was a **guess**: I had no idea which move is good.")
SCORES = N_("**Memory** decided: of the moves that I had seen played here, none had scored better.")
ALIKE = N_("All the moves looked alike to me.")
BEST = N_("**Instinct** decided: it looked best.")
AS_GOOD = N_("**Instinct** decided: no move looked better.")
EQUAL_CHOICES = N_("I had {n} equal choice, and picked one.", "I had {n} equal choices, and picked one.")
# Translators: The bold word is the one on the grid above, which has room for 4 letters.
PROOF_KEY = {
    Proof.WINS: N_("**win** is a move that I have proved to win."),
    Proof.SAFE: N_("**safe** is a move that I have proved not to lose."),
    Proof.LOSES: N_("**lose** is a move that I have proved to lose."),
}
# Translators: The colour of a disc.
DISC_NAMES = N_("red"), N_("yellow")
DISC_WINS = N_("Red wins."), N_("Yellow wins.")
SLIPS = {
    Claim.SAVES: N_("Move {move} lost the game."),
    Claim.HOLDS: N_("Move {move} let in a forced win."),
    Claim.WINS: N_("Move {move} let a win go."),
}


def deed(rules: Rules, position: Position, square: int) -> str | None:
    """What a move did, by the rules."""
    if not (done := judge_for(rules).deed(position, square)):
        return None
    shape = rules.ending_shape(after(position, square))
    return _(DEEDS[done], shape=names.ending(rules, shape) if shape else "")


def reason(thought: Thought, square: int) -> str:
    if len(thought.ratings) == 1:
        return _(ONLY_MOVE)
    cause, choices = _cause(thought, square), len(thought.options)
    if choices <= 1 or cause in (CHANCE, NO_IDEA):
        return _(cause)
    return f"{_(cause)} {_(EQUAL_CHOICES, n=choices)}"


def _cause(thought: Thought, square: int) -> Message:
    [own] = [rating for rating in thought.ratings if rating.square == square]
    figures = [names.rating(rating.value) for rating in thought.ratings]
    losers = sum(rating.proof is Proof.LOSES for rating in thought.ratings)
    any_would_do = len(thought.options) == len(figures)
    if thought.basis is Basis.HABIT:
        return HABIT
    # Release 1.0 stored a random move as a guess.
    if thought.basis is Basis.CHANCE or (thought.basis is Basis.GUESS and any_would_do and _differ(thought)):
        return CHANCE
    if losers == len(figures):
        return HOPELESS
    if thought.basis is Basis.MEMORY and own.proof in PROVED:
        return PROVED[own.proof]
    if losers and (thought.basis is Basis.MEMORY or own.value is None):
        return RULED_OUT
    if own.value is None:
        return NO_IDEA
    if thought.basis is Basis.MEMORY:
        return SCORES
    if any_would_do:
        return ALIKE
    return BEST if figures.count(names.rating(own.value)) == 1 else AS_GOOD


def _differ(thought: Thought) -> bool:
    return len({names.rating(rating.value) for rating in thought.ratings if not rating.proof}) > 1


def key(thought: Thought) -> list[str]:
    """What the ratings mean, a sentence for each kind that occurs."""
    ratings = thought.ratings
    sentences = [_(text) for proof, text in PROOF_KEY.items() if any(rating.proof is proof for rating in ratings)]
    if any(not rating.proof and rating.value is not None for rating in ratings):
        sentences.append(_("Ratings run from -99, hopeless, to +99, winning."))
    if any(rating.value is None for rating in ratings):
        sentences.append(_("**?** is a move that I can't rate yet."))
    return sentences


def result(rules: Rules, winner: Side | None) -> str:
    """Of a game in a picture, whose marks are discs where they fall."""
    if winner is None:
        return _("It is a draw.")
    return _(DISC_WINS[winner]) if rules.falls else _("{side} wins.", side=winner.name)


def slipped(slip: Slip) -> str:
    return _(SLIPS[slip.claim], move=slip.turn + 1)


def stacks(rules: Rules, position: Position) -> str:
    """A board where marks fall, for those who cannot see its picture."""
    discs = {n: _(DISC_NAMES[side]) for side in Side for n in squares_in(marks(position, side))}
    columns = [range(rules.size - rules.columns + column, -1, -rules.columns) for column in range(rules.columns)]
    held = {names.square(rules, squares[0]): [discs[n] for n in squares if n in discs] for squares in columns}
    told = "; ".join(names.labelled(column, ", ".join(stack)) for column, stack in held.items() if stack)
    return _("The discs, from the bottom up: {columns}.", columns=told)


def choice(rules: Rules, thought: Thought, answers: Collection[int]) -> str:
    """Under a picture of its ratings."""
    if len(thought.options) == len(thought.ratings):
        return _("I would play anywhere.")
    if len(thought.options) > 1:
        return _("I like {n} move best.", "I like {n} moves best.", n=len(thought.options))
    sign = "" if not answers else " ✓" if thought.options[0] in answers else " ✗"
    return _("I would play {square}.", square=names.square(rules, thought.options[0])) + sign
