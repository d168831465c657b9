"""The default method: it works out how the game is won, and then proves that it cannot lose.

shapes      which sets of squares end the game, guessed from how games ended
features    the board after a move, in terms of those shapes
instinct    a linear function of the features, for moves of which nothing is proved
memory      what played games have proved of each position
habits      which moves paid off against people
choice      the order in which these get a say in a move
curiosity   how it steers both sides in self-play
news        what a match changed
method      the class that joins them, and which games each part learns from
tuning      the hyperparameters
"""

from learner.methods.discovery.method import Discovery

__all__ = ["Discovery"]
