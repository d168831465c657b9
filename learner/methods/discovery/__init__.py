"""The default method: it works out how the game is won, learns what moves are worth, and proves what it can.

Start at `Discovery.learn`, in agent.py. It hands each finished game to:

shapes      which sets of squares end the game. `patterns` guesses that they count wherever they fit
qlearning   instinct: a value for each move. `encoding` is its input, `gnn` its network, `muon` its optimiser
memory      what played games have proved of each position
habits      which moves paid off against people
diary       a young brain's games, for undo

`choice` gives these their say in a move, `curiosity` steers self-play, and `news` tells what a match changed.
"""

from learner.methods.discovery.agent import Discovery

__all__ = ["Discovery"]
