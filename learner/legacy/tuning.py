"""The settings of released brains."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, TypeAlias

from learner.methods.discovery.settings import NARROWEST, SETTINGS
from learner.methods.settings import Between, Count, Positive, Share, Value, flat

Score: TypeAlias = Annotated[float, Between(-100, 100)]

RENAMED = {
    "rounds": "layers",
    "width": "hidden_size",
    "steps": "gradient_steps",
    "rate": "learning_rate",
    "rate_halves_after": "learning_rate_half_life",
    "averaging": "tau",
    "discount": "gamma",
    "carelessness": "opponent_epsilon",
    "candidates": "top_k",
    "batch": "batch_size",
}
"""The fields of `Study` that today's settings have a counterpart of."""


class Study(NamedTuple):
    """How instinct is built and trained."""

    rounds: Annotated[int, Between(1, 6)]
    width: Annotated[int, Between(1, 128)]
    steps: Annotated[int, Between(0, 200)]
    """Steps of gradient descent after a practice game. Its very first games get more."""
    match_steps: Annotated[int, Between(0, 200)]
    """The same after a match that it lost."""
    rate: Share
    rate_halves_after: Positive
    """In games."""
    averaging: Share
    """How far the network that plays moves towards the one that studies, after each game."""
    discount: Share
    """What a result is worth one move earlier."""
    carelessness: Share
    """The share of replies that it expects to be made at random."""
    replay: Annotated[int, Between(1, 200_000)]
    """How many moves it keeps to study."""
    book: Annotated[int, Between(0, 200_000)] = 0
    """How many entries the book has room for."""
    tolerance: Annotated[float, Between(0, 2)] = 0.1
    """A move gets an entry if the network is off by more than this."""
    shyness: Share = 0.0
    """What a move loses in value for each point by which its habit's score is below zero."""
    settling: Positive = 10
    """In its first games the network that plays moves further: half of the way at this age."""
    candidates: Annotated[int, Between(0, 25)] = 0
    """How many of its best moves it rates again, by the position that each leaves."""
    rematches: Annotated[int, Between(0, 100)] = 0
    """How often the steady side must survive a line that it lost in self-play, before it moves on."""
    batch: Annotated[int, Between(1, 256)] = 32
    least_priority: Annotated[float, Between(0.001, 10)] = 0.05
    """Added to each error when moves are drawn, so that what it knows is not forgotten."""


class Tuning(NamedTuple):
    # Shapes
    evidence: Annotated[int, Between(1, 20_000)] = 4000
    """How many harmless sets of squares it keeps, and how many endings."""
    suspects: Annotated[int, Between(1, 1000)] = 300
    """More than a rules file can have shapes."""
    predictions_to_confirm: Count = 2

    # The stand-in
    first_step: Share = 0.5
    last_step: Share = 0.01
    step_halves_after: Positive = 50
    """The share of an error that one update corrects falls from the first to the last, with games."""
    discount: Share = 0.9

    # Memory
    positions: Annotated[int, Between(1000, 200_000)] = 40_000
    """Seven times as many as 3x3 has."""
    haste: Share = 0.99
    """What a careless opponent's slip is worth one move earlier, so that quick wins come first."""

    # Curiosity
    calm_games_per_square: Count = 2
    """It experiments until its suspects have stood unchanged for this many games for each square."""
    small_board: Annotated[int, Between(0, 9)] = 9
    """It sets out to prove a board of up to this many squares."""
    noise: Share = 0.02
    """The share of random moves by the wild side in sparring, after the opening."""

    # Habits
    journal: Annotated[int, Between(10, 10_000)] = 1000
    """How many matches it keeps."""
    recency: Share = 0.875
    """After each match with a move in it: score = recency * score + the reward below."""
    win: Score = 1.0
    draw: Score = -0.1
    loss: Score = -3.0
    strong: Annotated[float, Between(0.01, 100)] = 2.0
    """Wins in a row give 1, 1.9, 2.6 and never 8, from where two losses give 4 and 0.5."""
    faint: Annotated[float, Between(0, 100)] = 0.05
    """A record closer to zero than this no longer breaks ties."""
    half_life: Positive = 900
    """In practice games: 2.6 is still strong after 200, and 8 no longer after 1,800."""
    shyest: Score = -10.0
    """Scores below this make it no shyer of a move, so that no number of losses stops it from blocking."""

    # Beliefs
    beliefs: Annotated[int, Between(0, 300)] = 60
    """How many unconfirmed shapes it believes in at once. The smallest come first."""
    specific: bool = True
    """Whether it believes the most specific shape. If not, it believes its suspects."""

    # Instinct
    small: Study = Study(
        rounds=3,
        width=16,
        steps=3,
        match_steps=20,
        rate=0.01,
        rate_halves_after=300,
        averaging=0.1,
        discount=0.9,
        carelessness=0.3,
        replay=8000,
        candidates=3,
    )
    large: Study = Study(
        rounds=3,
        width=24,
        steps=2,
        match_steps=20,
        rate=0.006,
        rate_halves_after=800,
        averaging=0.001,
        settling=20,
        discount=0.98,
        carelessness=0.07,
        replay=50_000,
        book=8000,
        shyness=0.02,
        candidates=5,
        rematches=4,
    )
    symmetry: bool = True
    """Whether the book files symmetrical positions together."""
    infancy: Count = 8
    """For this many games it studies hard after every match. Later, only after one that it lost."""
    childhood: Count = 500
    """For this many games people's games train the network. Later, only practice does."""
    diary: Annotated[int, Between(0, 10_000)] = 1500
    """Until this age it keeps all its games, so that it can live them again without someone's lessons."""

    # Sparring and proving
    sparring: Count = 100
    """On a small board it spars until this age, since a good instinct keeps the proof small."""
    loyalty: Share = 0.02
    """When it is proving, how much better a move must feel to be tried before one that it has begun to prove."""
    opening: Count = 5
    opening_noise: Share = 0.12
    """The wild side's share of random moves in that many first moves."""
    margin: Annotated[float, Between(0, 2)] = 0.35
    """The wild side plays any move that is worth at most this much less than the best."""

    # Large boards
    large_positions: Annotated[int, Between(1000, 200_000)] = 8000
    """Memory there holds only people's games."""
    apprenticeship: Count = 2000
    """The games that the network studies before it is tried against the stand-in."""
    trial_every: Positive = 4
    trial_games: Annotated[int, Between(1, 10_000)] = 200

    studious: bool = False
    """Whether it studies hard after every match and lesson, at any age. For a brain that has no other teacher."""

    def study(self, size: int) -> Study:
        return self.small if size <= self.small_board else self.large

    def __getattr__(self, name: str) -> Any:
        """So that today's `Discovery` can be handed one."""
        changed = {setting: value for setting, value in flat(self).items() if value != flat(TUNING)[setting]}
        return (renamed(changed, 25) | renamed(changed, 9)).get(name, getattr(SETTINGS, name))


TUNING = Tuning()


def renamed(settings: Mapping[str, Value], size: int) -> dict[str, Value]:
    """Those that have a counterpart on a board of this size, under today's names."""
    prefix = "small." if size <= TUNING.small_board else "large."
    today = {new: settings[prefix + old] for old, new in RENAMED.items() if prefix + old in settings}
    return {name: max(int(value), NARROWEST) if name == "hidden_size" else value for name, value in today.items()}
