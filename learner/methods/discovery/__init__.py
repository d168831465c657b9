"""The default method: it works out how the game is won, and then proves that it cannot lose.

shapes      which sets of squares end the game, guessed from how games ended
instinct    a linear function of those shapes, for positions that it knows nothing about
memory      what played games have proved of each position
habits      which moves paid off against people
curiosity   how it steers both sides in self-play
method      the class that joins them, and the order in which they get a say
"""

from learner.methods.discovery.method import Discovery

__all__ = ["Discovery"]
