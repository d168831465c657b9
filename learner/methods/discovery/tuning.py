"""Every number that could have been chosen otherwise. They depend on the size of the board, and on no game."""

from typing import NamedTuple


class Study(NamedTuple):
    """How instinct is built and trained."""

    rounds: int
    width: int
    steps: int
    """Steps of gradient descent after a practice game. Its very first games get more."""
    match_steps: int
    """The same after a match that it lost."""
    rate: float
    rate_halves_after: int
    """In games."""
    averaging: float
    """How far the network that plays moves towards the one that studies, after each game."""
    discount: float
    """What a result is worth one move earlier."""
    carelessness: float
    """The share of replies that it expects to be made at random."""
    replay: int
    """How many moves it keeps to study."""
    book: int = 0
    """How many entries the book has room for."""
    tolerance: float = 0.1
    """A move gets an entry if the network is off by more than this."""
    shyness: float = 0.0
    """What a move loses in value for each point by which its habit's score is below zero."""
    settling: int = 10
    """In its first games the network that plays moves further: half of the way at this age."""
    candidates: int = 0
    """How many of its best moves it rates again, by the position that each leaves."""
    rematches: int = 0
    """How often the steady side must survive a line that it lost in self-play, before it moves on."""
    batch: int = 32
    least_priority: float = 0.05
    """Added to each error when moves are drawn, so that what it knows is not forgotten."""


class Tuning(NamedTuple):
    # Shapes
    evidence: int = 4000
    """How many harmless sets of squares it keeps, and how many endings."""
    suspects: int = 300
    """More than a rules file can have shapes."""
    predictions_to_confirm: int = 2

    # The stand-in
    first_step: float = 0.5
    last_step: float = 0.01
    step_halves_after: int = 50
    """The share of an error that one update corrects falls from the first to the last, with games."""
    discount: float = 0.9

    # Memory
    positions: int = 40_000
    """Seven times as many as 3x3 has."""
    haste: float = 0.99
    """What a careless opponent's slip is worth one move earlier, so that quick wins come first."""

    # Curiosity
    calm_games_per_square: int = 2
    """It experiments until its suspects have stood unchanged for this many games for each square."""
    small_board: int = 9
    """It sets out to prove a board of up to this many squares."""
    noise: float = 0.02
    """The share of random moves by the wild side in sparring, after the opening."""

    # Habits
    journal: int = 1000
    """How many matches it keeps."""
    recency: float = 0.875
    """After each match with a move in it: score = recency * score + the reward below."""
    win: float = 1.0
    draw: float = -0.1
    loss: float = -3.0
    strong: float = 2.0
    """Wins in a row give 1, 1.9, 2.6 and never 8, from where two losses give 4 and 0.5."""
    faint: float = 0.05
    """A record closer to zero than this no longer breaks ties."""
    half_life: int = 900
    """In practice games: 2.6 is still strong after 200, and 8 no longer after 1,800."""
    shyest: float = -10.0
    """Scores below this make it no shyer of a move, so that no number of losses stops it from blocking."""

    # Beliefs
    beliefs: int = 60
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
    infancy: int = 8
    """For this many games it studies hard after every match. Later, only after one that it lost."""
    childhood: int = 500
    """For this many games people's games train the network. Later, only practice does."""
    diary: int = 1500
    """Until this age it keeps all its games, so that it can live them again without someone's lessons."""

    # Sparring and proving
    sparring: int = 100
    """On a small board it spars until this age, since a good instinct keeps the proof small."""
    loyalty: float = 0.02
    """When it is proving, how much better a move must feel to be tried before one that it has begun to prove."""
    opening: int = 5
    opening_noise: float = 0.12
    """The wild side's share of random moves in that many first moves."""
    margin: float = 0.35
    """The wild side plays any move that is worth at most this much less than the best."""

    # Large boards
    large_positions: int = 8000
    """Memory there holds only people's games."""
    apprenticeship: int = 2000
    """The games that the network studies before it is tried against the stand-in."""
    trial_every: int = 4
    trial_games: int = 200

    studious: bool = False
    """Whether it studies hard after every match and lesson, at any age. For a brain that has no other teacher."""

    def study(self, size: int) -> Study:
        return self.small if size <= self.small_board else self.large


TUNING = Tuning()
