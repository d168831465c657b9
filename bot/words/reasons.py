"""Why the brain made a move. Each reason is read off the ratings that are shown beside it."""

from bot.words import names
from learner.methods.base import Basis, Proof, Thought

ONLY_MOVE = "It was the only square left."
HABIT = "A **habit** decided: it has paid off before, so I didn't stop to think."
CHANCE = "**Chance** decided: I make some of my moves at random, whatever I think of them."
HOPELESS = "It made no difference: my games have proved that every move loses."
PROVED = {
    Proof.WINS: "**Memory** decided: my games have proved that this move wins.",
    Proof.SAFE: "**Memory** decided: my games have proved that I need not lose after this move.",
}
RULED_OUT = "**Memory** ruled out the moves that I have proved to lose."
NO_IDEA = "It was a **guess**: I had no idea which move is good."
SCORES = "**Memory** decided: of the moves that I had seen played here, none had scored better."
ALIKE = "All the moves looked alike to me."
BEST = "**Instinct** decided: it looked best."
AS_GOOD = "**Instinct** decided: no move looked better."
PROOF_KEY = {
    Proof.WINS: "**win** is a move that I have proved to win.",
    Proof.SAFE: "**safe** is a move that I have proved not to lose.",
    Proof.LOSES: "**lose** is a move that I have proved to lose.",
}


def reason(thought: Thought, square: int) -> str:
    if len(thought.ratings) == 1:
        return ONLY_MOVE
    text, choices = _cause(thought, square), len(thought.options)
    if choices > 1 and text not in (CHANCE, NO_IDEA):
        text += names.plural(choices, "", " I had {n} equal choices, and picked one.")
    return text


def _cause(thought: Thought, square: int) -> str:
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
    sentences = [text for proof, text in PROOF_KEY.items() if any(rating.proof is proof for rating in ratings)]
    if any(not rating.proof and rating.value is not None for rating in ratings):
        sentences.append("Ratings run from -99, hopeless, to +99, winning.")
    if any(rating.value is None for rating in ratings):
        sentences.append("**?** is a move that I can't rate yet.")
    return sentences
