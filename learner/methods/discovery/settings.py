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
    grows_at: Count = 3000
    """At this age it gets half as many layers and units again, since it has the games to fill them. With 0, never."""
    top_k: Annotated[int, Between(0, 49)] = 8
    """How many of its best moves it rates again, by the position that each leaves. In self-play, half as many."""

    # Q-learning
    learning_rate: Share = 0.008
    learning_rate_half_life: Positive = 3000
    """In games."""
    weight_decay: Share = 0.03
    """The share of each weight that a step takes away, as a multiple of the learning rate."""
    gamma: Share = 0.997
    """The discount: what a result is worth one move earlier."""
    td_lambda: Share = 0.9
    """How far a played move's value goes towards its return, before the move that led to it is valued."""
    tau: Share = 0.01
    """How far the network that plays moves towards the one that studies, each time. It falls after the half-life."""
    batch_size: Annotated[int, Between(1, 256)] = 64
    focus: Annotated[float, Between(0.1, 1)] = 0.5
    """The share of a batch's moves that it learns from. It favours those that it has most wrong."""
    gradient_steps: Annotated[int, Between(0, 200)] = 2
    """For each game."""
    buffer_size: Annotated[int, Between(1, 20_000)] = 12_000
    """In games."""
    opponent_epsilon: Share = 0.02
    """The share of replies that it expects to be made at random."""

    # Self-play
    temperature: Annotated[float, Between(0.001, 10)] = 0.04
    epsilon: Share = 0.01
    random_opening: Annotated[int, Between(0, 49)] = 8
    """For up to this many moves of each game, one side plays mostly at random, as a player with other tastes might."""
    branching: Share = 0.6
    """The share of games that repeat the start of an old one instead, and then make one such move."""
    sparring: Count = 100
    sparring_effort: Annotated[int, Between(1, 20)] = 3
    """Until that age it studies each practice game so many times. On a small board it then starts on its proof."""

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
    studious: bool = False
    """Whether it studies hard after every match and lesson, surprising or not. For a brain with no other teacher."""
    diary: Annotated[int, Between(0, 10_000)] = 1500
    """Until this age it keeps all its games, so that it can live them again without someone's lessons."""
    half_life: Positive = 900
    """Of a habit, in practice games: three wins in a row are still strong after 200, and no habit is after 1,800."""

    def on_a_small_board(self) -> "Settings":
        """With other values for some of those that are at their defaults."""
        return self._replace(**{n: new for n, new in SMALL.items() if getattr(self, n) == getattr(SETTINGS, n)})


SMALL: dict[str, Any] = {
    "layers": 2, "hidden_size": 24, "top_k": 4, "learning_rate_half_life": 60, "batch_size": 160, "focus": 0.33,
    "gamma": 0.99, "opponent_epsilon": 0.07, "branching": 0, "sparring": 150, "sparring_effort": 5, "grows_at": 0,
}  # fmt: skip
"""The exact exam asks about every position, so the network is light. It has little to learn, and must then keep it."""
PUPIL: dict[str, Any] = {
    "studious": True, "learning_rate_half_life": 1000, "gradient_steps": 4, "batch_size": 24, "focus": 1,
    "gamma": 0.9, "opponent_epsilon": 0.3,
}  # fmt: skip
"""A pupil has few games, most of them careless, so it takes more steps and looks less far ahead."""
SETTINGS = Settings()
"""To change one, pass it to the brain: `Brain(rules, tuning={"learning_rate": 0.01})`."""
