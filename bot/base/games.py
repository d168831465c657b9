"""Rules as people know them: a house game's come with a name, and a mystery's with nothing but a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.base.traits import MATCHES, traits_of
from learner.games.board import SIDES, Game, Outcome
from learner.games.patterns import alike
from learner.games.rules import BUILT_IN, Rules, built_in, from_key
from learner.methods.base import Belief
from storage.brains import BrainRef
from storage.inventions import Invention
from storage.matches import Logged, MatchRow

ALIASES = {"7x6": ("connect four", "connect 4", "four in a row", "4 in a row")}
"""What else people may type for a built-in game, in any language."""
CLASSIC = built_in("classic")
HOUSE_NUMBERS = 100
"""On buttons, house games are numbered from here. The built-in games come before."""


@dataclass(frozen=True, eq=False)
class HouseRules(Rules):
    house: int
    title: str


@dataclass(frozen=True, eq=False)
class SecretRules(Rules):
    """They have no shapes, so whatever is drawn from them gives nothing away."""

    season: int


def rules_of(brain: BrainRef) -> Rules:
    """All that a screen may know of the game that a brain plays."""
    if traits_of(brain).secret:
        board = from_key(brain.rules)
        return SecretRules(board.rows, board.columns, (), True, brain.season)
    return house_rules(brain.rules, brain.house, brain.title) if brain.house else from_key(brain.rules)


def concealed(brain: BrainRef) -> BrainRef:
    """As it leaves the core. A mystery's names only the board, and `Brains` looks the secret up when it needs it."""
    return brain._replace(rules=rules_of(brain).key) if traits_of(brain).secret else brain


@lru_cache(maxsize=1024)
def house_rules(key: str, house: int, title: str) -> HouseRules:
    rules = from_key(key)
    return HouseRules(rules.rows, rules.columns, rules.shapes, rules.completing_wins, house, title, falls=rules.falls)


def unborn(server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
    """The first generation of a brain for these rules, before anything is stored."""
    ref = BrainRef(0, server, rules.key, method, 1, owner)
    return ref._replace(house=rules.house, title=rules.title) if isinstance(rules, HouseRules) else ref


def number_of(rules: Rules) -> int:
    """A built-in or house game, as a button names it."""
    return HOUSE_NUMBERS + rules.house if isinstance(rules, HouseRules) else BUILT_IN.index(rules.name)


def has_a_number(rules: Rules) -> bool:
    """Rules from a file have none."""
    return isinstance(rules, HouseRules) or rules.name in BUILT_IN


def pooled(rules: Rules, beliefs: Iterable[Belief]) -> list[Belief]:
    """With one in the place of all that are `alike`, if it believes in them all."""
    by_shape = {belief.shape: belief for belief in beliefs}
    kinds = {shape: alike(rules, shape) for shape in by_shape}
    return [by_shape[s] for s, kind in kinds.items() if s == kind[0] or not by_shape.keys() >= set(kind)]


def game_of(match: Logged | MatchRow) -> Game:
    """A finished match as a learner is told it."""
    outcome = Outcome.DRAW if match.winner is None else Outcome.win_for(SIDES[match.winner])
    side = None if MATCHES[match.kind].watched else SIDES[match.host_side].other
    return Game(tuple(match.moves), outcome, side, match.id)


def rules_in(game: Invention) -> HouseRules:
    return house_rules(game.rules, game.id, game.title)
