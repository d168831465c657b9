"""Every number that could have been chosen otherwise. One set serves all games."""

from typing import NamedTuple


class Tuning(NamedTuple):
    # Shapes
    evidence: int = 4000
    """How many harmless sets of squares it keeps, and how many endings."""
    suspects: int = 300
    """More than a rules file can have shapes."""
    predictions_to_confirm: int = 2

    # Instinct
    first_step: float = 0.5
    last_step: float = 0.01
    step_halves_after: int = 50
    """The share of an error that one update corrects falls from the first to the last, with games."""
    discount: float = 0.9
    """What a result is worth one move earlier."""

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
    noise: float = 0.1
    """On larger boards, the share of random moves in self-play."""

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


TUNING = Tuning()
