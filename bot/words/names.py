"""Names for games, squares, shapes and numbers."""

from collections.abc import Iterable, Sequence

from bot.base.games import HouseRules, SecretRules
from bot.words.catalogue import languages
from bot.words.language import N_, Message, _, capitalised, percent, series
from bot.words.markup import as_text
from learner import registry
from learner.exam.skills import Skill
from learner.games import opponents
from learner.games.board import Squares, squares_in
from learner.games.patterns import forms_of, turnings
from learner.games.rules import Rules
from learner.methods.base import Learner
from learner.training.brain import Milestone
from storage.brains import BrainRef
from storage.records import Tally

GAMES: dict[str, str | Message] = {
    "classic": N_("Classic"),
    "misere": N_("Misère"),
    "4x4": "4×4",
    "5x5": "5×5",
    "7x6": N_("Four in a row"),
    "custom": N_("Custom rules"),
}
GOALS = {
    "classic": N_("three in a line wins"),
    "misere": N_("three in a line loses"),
    "4x4": N_("four in a line or a 2×2 block wins"),
    "5x5": N_("four in a line wins"),
    "7x6": N_("marks fall, and a line of four wins"),
}
PATTERN_GOALS = {
    (True, "any way"): N_("{game}: its pattern wins anywhere, also turned or mirrored"),
    (True, "one way"): N_("{game}: its pattern wins anywhere, but only this way up"),
    (True, "symmetrical"): N_("{game}: its pattern wins anywhere"),
    (False, "any way"): N_("{game}: its pattern loses anywhere, also turned or mirrored"),
    (False, "one way"): N_("{game}: its pattern loses anywhere, but only this way up"),
    (False, "symmetrical"): N_("{game}: its pattern loses anywhere"),
}
MILESTONES = {
    Milestone.FIRST_SHAPE: N_("First shape"),
    Milestone.ALL_SHAPES: N_("All shapes"),
    Milestone.UNBEATABLE: N_("Unbeatable"),
    Milestone.OWN_PROOF: N_("My own proof"),
    Milestone.FLAWLESS: N_("Flawless"),
}
SKILLS = {
    Skill.WIN: N_("Takes a win"),
    Skill.BLOCK: N_("Blocks"),
    Skill.FORK: N_("Makes a fork"),
    Skill.STOP_FORK: N_("Stops a fork"),
    Skill.STAY_CLEAR: N_("Opens no win"),
    Skill.DODGE: N_("Dodges a loss"),
    Skill.CORNER: N_("Springs a trap"),
    Skill.ESCAPE: N_("Sees a trap"),
}
# Translators: A level to play at. Each is the bot as it was when it was younger.
LEVELS: dict[str, Message] = {
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "newborn": N_("newborn"),
    Milestone.FIRST_SHAPE: N_("first shape"),
    Milestone.ALL_SHAPES: N_("all shapes"),
    Milestone.UNBEATABLE: N_("unbeatable"),
    Milestone.OWN_PROOF: N_("own proof"),
    Milestone.FLAWLESS: N_("flawless"),
}
# Translators: Whom the bot practises against, as an item of a menu. Random is also a choice of side.
OPPONENTS = {"self": N_("self"), "random": N_("random"), "casual": N_("casual")}
RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
"""For the terminal."""
# Translators: A square's name. It fills the blanks square, other, played and better, always in this one form.
_SQUARES = (
    N_("the top left"), N_("the top middle"), N_("the top right"),
    N_("the middle left"), N_("the centre"), N_("the middle right"),
    N_("the bottom left"), N_("the bottom middle"), N_("the bottom right"),
)  # fmt: skip
# Translators: A shape's name. It fills the blank shape, always in this one form, and must be a singular noun.
_SMALL_LINES: dict[tuple[int, ...], Message] = {
    (0, 1, 2): N_("three across the top"),
    (3, 4, 5): N_("three across the middle"),
    (6, 7, 8): N_("three across the bottom"),
    (0, 3, 6): N_("three down the left"),
    (1, 4, 7): N_("three down the middle"),
    (2, 5, 8): N_("three down the right"),
    (0, 4, 8): N_("three on the falling diagonal"),
    (2, 4, 6): N_("three on the rising diagonal"),
}
# Translators: A shape's name, a singular noun. The length is three, four, five or a digit.
_LINES = {
    (0, 1): N_("{length} across from {square}"),
    (1, 0): N_("{length} down from {square}"),
    (1, 1): N_("{length} down to the right from {square}"),
    (1, -1): N_("{length} down to the left from {square}"),
}
# Translators: The same where marks fall, and only its direction matters.
_FALLING_LINES = {
    (0, 1): N_("{length} across"),
    (1, 0): N_("{length} in a column"),
    (1, 1): N_("{length} on a falling diagonal"),
    (1, -1): N_("{length} on a rising diagonal"),
}
# Translators: The length of a line. A digit will do.
_LENGTHS = {3: N_("three"), 4: N_("four"), 5: N_("five")}


def game(rules: Rules) -> str:
    """For a message. `plain_game` is for where there is no markup."""
    return as_text(rules.title) if isinstance(rules, HouseRules) else plain_game(rules)


def plain_game(rules: Rules) -> str:
    if isinstance(rules, SecretRules):
        return _("Mystery {number}", number=rules.season)
    return rules.title if isinstance(rules, HouseRules) else _(GAMES[rules.name])


def of_built_in_games() -> set[str]:
    """In every language."""
    return {language.translations.gettext(str(name)) for language in languages().values() for name in GAMES.values()}


def goal(rules: Rules) -> str:
    if isinstance(rules, SecretRules):
        return _("{game}: the rules are a secret", game=game(rules))
    if isinstance(rules, HouseRules):
        text = _(PATTERN_GOALS[rules.completing_wins, lie(rules)], game=game(rules))
        return f"{text} · {_('marks fall')}" if rules.falls else text
    custom = N_("completing a shape wins") if rules.completing_wins else N_("completing a shape loses")
    return labelled(game(rules), _(GOALS.get(rules.name, custom)))


def labelled(label: str, value: str, bold: bool = False) -> str:
    # Translators: Only the punctuation can differ, as French puts a space before a colon.
    return _(N_("**{label}:** {value}") if bold else N_("{label}: {value}"), label=label, value=value)


def level(name: str) -> str:
    return _(LEVELS.get(name, name))


def lie(rules: Rules) -> str:
    """How the pattern behind these rules may lie."""
    forms = forms_of(rules)
    return "any way" if len(forms) > 1 else "one way" if len(turnings(forms[0])) > 1 else "symmetrical"


def pupil(brain: BrainRef) -> str:
    return as_text(brain.name) if brain.name else _("your pupil")


def command(name: str, rules: Rules) -> str:
    """What to type, so that it applies to this game."""
    if isinstance(rules, HouseRules):  # Nothing can be escaped between backticks.
        return f"`/ttt {name} game:`{game(rules)}"
    return f"`/ttt {name} game:{rules.name}`"


def method(name: str) -> str:
    """One that is an exception to the learning rule says so wherever it is named."""
    told = registry.traits(name).told_the_shapes
    return _(N_("{method} method: I was told the shapes") if told else N_("{method} method"), method=name)


def summary(name: str) -> str:
    """What a method does, to follow its name."""
    kind = registry.traits(name)
    # Translators: It describes a method, in a menu. At most 100 characters.
    return _(N_("cannot be loaded") if kind is Learner else str(kind.summary) or N_("was added by my operator"))


def count(number: int, noun: str) -> str:
    """For the terminal, which speaks only English."""
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def share(fraction: float) -> str:
    """A percentage that never rounds a few to none, or most to all."""
    if 1e-9 < fraction <= 0.005:
        return _("under 1%")
    return _("over 99%") if 0.995 <= fraction < 1 - 1e-9 else percent(fraction)


def rating(value: float | None) -> str:
    """From -99 to +99. Zero has a sign too, or it would read as an O."""
    if value is None:
        return "?"
    return f"{round(value * 99):+}" if round(value * 99) else "±0"


def meter(fraction: float, cells: int) -> str:
    filled = min(cells, max(0, int(fraction * cells)))
    return "▰" * filled + "▱" * (cells - filled)


def opponent(name: str, rules: Rules) -> str:
    """For the terminal."""
    if name == "self":
        return "myself"
    return opponents.title(name, rules) if name in opponents.OPPONENTS else f"the {name} method"


def tally(results: Tally) -> str:
    return _("{won} won, {drawn} drawn, {lost} lost", won=results.won, drawn=results.drawn, lost=results.lost)


def listed(items: Sequence[str], last: str = "and") -> str:
    if last in ("and", "or") or len(items) < 2:
        return series(items, "or" if last == "or" else "standard")
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def sentence(text: str) -> str:
    return capitalised(text)


def square(rules: Rules, number: int) -> str:
    """As a move. Where marks fall, its column says all."""
    # Translators: A move's name, where marks fall. It fills the same blanks as a square's.
    return _("column {column}", column=rules.grid.column(number)) if rules.falls else _place(rules, number)


def move(rules: Rules, number: int) -> str:
    """The same, as briefly as a player would say it."""
    return str(rules.grid.column(number)) if rules.falls else _place(rules, number)


def _place(rules: Rules, number: int) -> str:
    if (rules.rows, rules.columns) == (3, 3):
        return _(_SQUARES[number])
    row, column = divmod(number, rules.columns)
    # Translators: A square's name on a larger board.
    return _("row {row} column {column}", row=row + 1, column=column + 1)


def squares(rules: Rules, numbers: Iterable[int], last: str = "and") -> str:
    return listed([square(rules, number) for number in numbers], last)


def shape(rules: Rules, squares: Squares) -> str:
    """Always a singular noun. Only a whole line or block gets a name, since a part could be any of several."""
    numbers = tuple(squares_in(squares))
    cells = [divmod(number, rules.columns) for number in numbers]
    (row, column), size, start = cells[0], len(cells), _place(rules, numbers[0])
    if size == 1:
        return _("{square} alone", square=start)
    if size == 2:
        return _("the pair of {square} and {other}", square=start, other=_place(rules, numbers[1]))
    if (rules.rows, rules.columns) == (3, 3) and numbers in _SMALL_LINES:
        return _(_SMALL_LINES[numbers])
    for (down, across), name in (_FALLING_LINES if rules.falls else _LINES).items():
        if cells == [(row + down * n, column + across * n) for n in range(size)]:
            return _(name, length=_(_LENGTHS.get(size, str(size))), square=start)
    if cells == [(row + down, column + across) for down in (0, 1) for across in (0, 1)]:
        return _("the 2×2 block from {square}", square=start)
    return _("this group of {n} square", "this group of {n} squares", n=size)


def ending(rules: Rules, squares: Squares) -> str:
    """The shape that ended a game."""
    return _("the pattern") if isinstance(rules, HouseRules) else shape(rules, squares)


def weight(name: str) -> str:
    """One of `linear`'s, such as "mine, 2 in a shape", is put into words. Any other keeps its name."""
    whose, rest = name.partition(", ")[::2]
    # Translators: Beside a bar of a chart. At most 32 characters.
    labels = {
        "mine": N_("A shape with {marks} of mine"),
        "yours": N_("A shape with {marks} of yours"),
        "constant": N_("To start with"),
    }
    return _(labels[whose], marks=rest.partition(" ")[0]) if whose in labels else name


def time_left(seconds: float) -> str:
    if seconds < 60:
        return _("Less than a minute is left.")
    if seconds < 5400:
        return _("About a minute is left.", "About {n} minutes are left.", n=round(seconds / 60))
    return _("About an hour is left.", "About {n} hours are left.", n=round(seconds / 3600))
