"""The default method: it works out how the game is won, and then proves that it cannot lose.

shapes      which sets of squares end the game, guessed from how games ended
instinct    a learned value for moves of which nothing is proved. It is made of:
  graph       a board as squares joined to believed shapes
  network     the neural network over that graph, and its gradients
  adam        its optimiser
  replay      the moves that it studies
  book        on large boards, the values that the network gets wrong
  symmetry    which squares its beliefs make alike
memory      what played games have proved of each position
habits      which moves paid off against people
choice      the order in which these get a say in a move
curiosity   self-play that tests shapes and builds the proof
sparring    self-play that trains instinct
news        what a match changed
diary       a young brain's games, for undo
stand_in    the instinct of brains from snapshot format 1
method      the class that joins them, and which games each part learns from
tuning      the hyperparameters
"""

from learner.methods.discovery.method import Discovery

__all__ = ["Discovery"]
