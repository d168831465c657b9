"""The hyperparameters. They depend on no game."""

from typing import Annotated, Any, NamedTuple

from learner.methods.settings import Between, Count, Positive, Share

NARROWEST = 20
"""A square's input has this many features."""


class Settings(NamedTuple):
    # The network
    layers: Annotated[int, Between(1, 6)] = 4
    """Rounds of message passing."""
    hidden_size: Annotated[int, Between(NARROWEST, 128)] = 32
    top_k: Annotated[int, Between(0, 49)] = 8
    """How many of its best moves it rates again, by the position that each leaves. In self-play, half as many."""

    # Q-learning
    learning_rate: Share = 0.008
    learning_rate_half_life: Positive = 1000
    """In games."""
    gamma: Share = 0.99
    """The discount: what a result is worth one move earlier."""
    td_lambda: Share = 0.9
    """How far a played move's value goes towards its return, before the move that led to it is valued."""
    tau: Share = 0.01
    """How far the network that plays moves towards the one that studies, after each game."""
    batch_size: Annotated[int, Between(1, 256)] = 64
    gradient_steps: Annotated[int, Between(0, 200)] = 2
    """For each game."""
    buffer_size: Annotated[int, Between(1, 20_000)] = 4000
    """In games."""
    opponent_epsilon: Share = 0.07
    """The share of replies that it expects to be made at random."""

    # Self-play
    temperature: Annotated[float, Between(0.001, 10)] = 0.04
    epsilon: Share = 0.01
    random_opening: Annotated[int, Between(0, 49)] = 8
    """For up to this many moves of each game, one side plays mostly at random, as a player with other tastes might."""
    sparring: Count = 100
    """On a small board it starts on its proof at this age, since a good network keeps the proof small."""

    # Shapes
    generalise: bool = True
    """Whether it guesses that a shape counts wherever it fits, on a board whose rows and columns it is shown."""
    trusts_suspects: bool = False
    """Whether it believes in the smallest shapes that fit its games, without waiting to confirm them."""
    calm_games_per_square: Count = 2
    """It experiments until its suspects have stood unchanged for this many games for each square."""

    # Memory
    cautious: bool = False
    """Whether it keeps to the moves that are proved safe, even where it feels a win."""

    # People
    childhood: Count = 500
    """For this many games people's games train the network. Later, only practice does."""
    studious: bool = False
    """Whether it studies hard after every match and lesson, at any age. For a brain that has no other teacher."""
    diary: Annotated[int, Between(0, 10_000)] = 1500
    """Until this age it keeps all its games, so that it can live them again without someone's lessons."""
    half_life: Positive = 900
    """Of a habit, in practice games: three wins in a row are still strong after 200, and no habit is after 1,800."""

    def on_a_small_board(self) -> "Settings":
        """With other values for some of those that are at their defaults."""
        return self._replace(**{n: new for n, new in SMALL.items() if getattr(self, n) == getattr(SETTINGS, n)})


SMALL: dict[str, Any] = {"layers": 2, "hidden_size": 24, "top_k": 4}
"""The exact exam asks about every position, so the network is light."""
PUPIL: dict[str, Any] = {"studious": True, "gradient_steps": 4, "batch_size": 24, "gamma": 0.9, "opponent_epsilon": 0.3}
"""A pupil has few games, most of them careless, so it takes more steps and looks less far ahead."""
SETTINGS = Settings()
"""To change one, pass it to the brain: `Brain(rules, tuning={"learning_rate": 0.01})`."""
