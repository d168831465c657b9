"""Names for games, squares, shapes and numbers."""

from collections.abc import Iterable, Sequence

from bot.core.games import HouseRules, SecretRules
from bot.words.markup import as_text
from learner import opponents, registry
from learner.board import Squares, squares_in
from learner.brain import Milestone
from learner.methods.base import Learner
from learner.patterns import forms_of, turnings
from learner.rules import Rules
from learner.skills import Skill
from storage.brains import BrainRef
from storage.records import Tally

GAMES = {"classic": "Classic", "misere": "Misère", "4x4": "4×4", "5x5": "5×5", "custom": "Custom rules"}
GOALS = {
    "classic": "three in a line wins",
    "misere": "three in a line loses",
    "4x4": "four in a line or a 2×2 block wins",
    "5x5": "four in a line wins",
}
PATTERN_GOALS = {
    (True, "any way"): "{game}: its pattern wins anywhere, also turned or mirrored",
    (True, "one way"): "{game}: its pattern wins anywhere, but only this way up",
    (True, "symmetrical"): "{game}: its pattern wins anywhere",
    (False, "any way"): "{game}: its pattern loses anywhere, also turned or mirrored",
    (False, "one way"): "{game}: its pattern loses anywhere, but only this way up",
    (False, "symmetrical"): "{game}: its pattern loses anywhere",
}
METHODS = {name: kind.summary for name, kind in registry.BUILT_IN.items()}
MILESTONES = {
    Milestone.FIRST_SHAPE: "First shape",
    Milestone.ALL_SHAPES: "All shapes",
    Milestone.UNBEATABLE: "Unbeatable",
    Milestone.OWN_PROOF: "My own proof",
    Milestone.FLAWLESS: "Flawless",
}
SKILLS = {
    Skill.WIN: "Takes a win",
    Skill.BLOCK: "Blocks",
    Skill.FORK: "Makes a fork",
    Skill.STOP_FORK: "Stops a fork",
    Skill.DODGE: "Dodges a loss",
    Skill.CORNER: "Springs a trap",
    Skill.ESCAPE: "Sees a trap",
}
RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
_NUMBERS = ("none", "one", "two", "three", "four", "five")
_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")


def game(rules: Rules) -> str:
    """For a message. `plain_game` is for where there is no markup."""
    return as_text(rules.title) if isinstance(rules, HouseRules) else plain_game(rules)


def plain_game(rules: Rules) -> str:
    if isinstance(rules, SecretRules):
        return f"Mystery {rules.season:,}"
    return rules.title if isinstance(rules, HouseRules) else GAMES[rules.name]


def goal(rules: Rules) -> str:
    if isinstance(rules, SecretRules):
        return f"{game(rules)}: the rules are a secret"
    if isinstance(rules, HouseRules):
        return PATTERN_GOALS[rules.completing_wins, lie(rules)].format(game=game(rules))
    custom = "completing a shape wins" if rules.completing_wins else "completing a shape loses"
    return f"{game(rules)}: {GOALS.get(rules.name, custom)}"


def lie(rules: Rules) -> str:
    """How the pattern behind these rules may lie."""
    forms = forms_of(rules)
    return "any way" if len(forms) > 1 else "one way" if len(turnings(forms[0])) > 1 else "symmetrical"


def pupil(brain: BrainRef) -> str:
    return as_text(brain.name) if brain.name else "your pupil"


def command(name: str, rules: Rules) -> str:
    """What to type, so that it applies to this game."""
    if isinstance(rules, HouseRules):  # Nothing can be escaped between backticks.
        return f"`/ttt {name} game:`{game(rules)}"
    return f"`/ttt {name}`" if rules.name == "classic" else f"`/ttt {name} game:{rules.name}`"


def plural(number: int, one: str, many: str, **blanks: object) -> str:
    """The sentence that fits the number, which fills the blank `n`."""
    return (one if number == 1 else many).format(n=f"{number:,}", **blanks)


def method(name: str) -> str:
    """One that is an exception to the learning rule says so wherever it is named."""
    return f"{name} method" + (": I was told the shapes" if registry.traits(name).told_the_shapes else "")


def summary(name: str) -> str:
    """What a method does, to follow its name."""
    kind = registry.traits(name)
    return "cannot be loaded" if kind is Learner else str(kind.summary) or "was added by my operator"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def share(fraction: float) -> str:
    """A percentage that never rounds a few to none, or most to all."""
    text = f"{fraction:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text) if 1e-9 < fraction < 1 - 1e-9 else text


def rating(value: float | None) -> str:
    """From -99 to +99. Zero has a sign too, or it would read as an O."""
    if value is None:
        return "?"
    return f"{round(value * 99):+}" if round(value * 99) else "±0"


def meter(fraction: float, cells: int) -> str:
    filled = min(cells, max(0, int(fraction * cells)))
    return "▰" * filled + "▱" * (cells - filled)


def opponent(name: str, rules: Rules) -> str:
    if name == "self":
        return "myself"
    return opponents.title(name, rules) if name in opponents.OPPONENTS else f"the {name} method"


def tally(results: Tally) -> str:
    return f"{results.won:,} won, {results.drawn:,} drawn, {results.lost:,} lost"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def square(rules: Rules, number: int) -> str:
    row, column = divmod(number, rules.columns)
    if (rules.rows, rules.columns) != (3, 3):
        return f"row {row + 1} column {column + 1}"
    return "the centre" if number == 4 else f"the {_ROWS[row]} {_COLUMNS[column]}"


def squares(rules: Rules, numbers: Iterable[int], last: str = "and") -> str:
    return listed([square(rules, number) for number in numbers], last)


def shape(rules: Rules, squares: Squares) -> str:
    """Always a singular noun. Only a whole line or block gets a name, since a part could be any of several."""
    numbers = squares_in(squares)
    cells = [divmod(number, rules.columns) for number in numbers]
    (row, column), size, start = cells[0], len(cells), square(rules, numbers[0])
    small = (rules.rows, rules.columns) == (3, 3)

    def runs(down: int, across: int) -> bool:
        return cells == [(row + down * n, column + across * n) for n in range(size)]

    if size == 1:
        return f"{start} alone"
    if size == 2:
        return f"the pair of {start} and {square(rules, numbers[1])}"
    if runs(0, 1):
        return f"three across the {_ROWS[row]}" if small else f"{_NUMBERS[size]} across from {start}"
    if runs(1, 0):
        return f"three down the {_COLUMNS[column]}" if small else f"{_NUMBERS[size]} down from {start}"
    if runs(1, 1):
        return "three on the falling diagonal" if small else f"{_NUMBERS[size]} down to the right from {start}"
    if runs(1, -1):
        return "three on the rising diagonal" if small else f"{_NUMBERS[size]} down to the left from {start}"
    if cells == [(row + down, column + across) for down in (0, 1) for across in (0, 1)]:
        return f"the 2×2 block from {start}"
    return f"this group of {size} squares"


def weight(name: str) -> str:
    """One of `linear`'s, such as "mine, 2 in a shape", is put into words. Any other keeps its name."""
    whose, _, rest = name.partition(", ")
    labels = {"mine": "A shape with {n} of mine", "yours": "A shape with {n} of yours", "constant": "To start with"}
    return labels[whose].format(n=rest.partition(" ")[0]) if whose in labels else name


def time_left(seconds: float) -> str:
    if seconds < 60:
        return "Less than a minute is left."
    if seconds < 5400:
        return plural(round(seconds / 60), "About a minute is left.", "About {n} minutes are left.")
    return plural(round(seconds / 3600), "About an hour is left.", "About {n} hours are left.")
