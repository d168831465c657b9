"""Rules as people know them: a house game's come with a name, and a mystery's with nothing but a board."""

from dataclasses import dataclass
from functools import lru_cache

from learner.brain import Role
from learner.rules import BUILT_IN, Rules, from_key
from storage.brains import BrainRef

ALIASES = {"7x6": ("connect four", "connect 4", "four in a row", "4 in a row")}
"""What else people may type for a built-in game, in any language."""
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

    @property
    def solvable(self) -> bool:
        return False


def rules_of(brain: BrainRef) -> Rules:
    """All that a screen may know of the game that a brain plays."""
    if brain.season:
        secret = from_key(brain.rules)
        return SecretRules(secret.rows, secret.columns, (), True, brain.season)
    return house_rules(brain.rules, brain.house, brain.title) if brain.house else from_key(brain.rules)


@lru_cache(maxsize=1024)
def house_rules(key: str, house: int, title: str) -> HouseRules:
    rules = from_key(key)
    return HouseRules(rules.rows, rules.columns, rules.shapes, rules.completing_wins, house, title, falls=rules.falls)


def unborn(server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
    """The first generation of a brain for these rules, before anything is stored."""
    ref = BrainRef(0, server, rules.key, method, 1, owner)
    return ref._replace(house=rules.house, title=rules.title) if isinstance(rules, HouseRules) else ref


def role_of(brain: BrainRef) -> Role:
    return Role.PUPIL if brain.owner else Role.RIVAL if brain.season else Role.SHARED


def number_of(rules: Rules) -> int:
    """A built-in or house game, as a button names it."""
    return HOUSE_NUMBERS + rules.house if isinstance(rules, HouseRules) else BUILT_IN.index(rules.name)


def has_a_number(rules: Rules) -> bool:
    """Rules from a file have none."""
    return isinstance(rules, HouseRules) or rules.name in BUILT_IN
