"""Every button, menu and form: its name, the values that its ID carries, and what it needs of whoever uses it.

An ID such as `ttt:move:12:3:4` says all, so nothing is kept in memory for a message, and every board survives a
restart. Boards that people still have on screen carry these IDs: add to them, but do not change them.
"""

import re
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, Self, TypeVarTuple, get_args

from bot.base.games import number_of
from learner.games.board import Side
from learner.games.rules import Rules

Values = TypeVarTuple("Values")

_ID = re.compile(r"ttt:([a-z_]+)((?::[0-9]{1,19})*)")
BUTTONS: dict[str, "Button[*tuple[Any, ...]]"] = {}


class Need(Enum):
    ADMIN = auto()
    CHANNEL = auto()
    """One in which the server lets the bot play."""


class Button(str, Generic[*Values]):
    """mypy holds both `id` and the handler to its `Values`."""

    need: Need | None
    handler: Callable[..., Awaitable[None]] | None = None
    """It takes the numbers in the ID. There is none if its feature is not loaded."""

    def __new__(cls, name: str, need: Need | None = None) -> Self:
        BUTTONS[name] = button = super().__new__(cls, name)
        button.need = need
        return button

    @cached_property
    def types(self) -> tuple[type, ...]:
        return get_args(vars(self)["__orig_class__"])

    def id(self, *values: *Values) -> str:
        return write(self, *values)


def write(name: str, *values: Any) -> str:
    return ":".join(["ttt", name, *(str(number_of(v) if isinstance(v, Rules) else int(v)) for v in values)])


def read(custom_id: str) -> tuple[Button[*tuple[Any, ...]], list[int]] | None:
    if not (found := _ID.fullmatch(custom_id)) or found[1] not in BUTTONS:
        return None
    numbers = [int(number) for number in found[2].split(":")[1:]]
    return (BUTTONS[found[1]], numbers) if all(number < 2**63 for number in numbers) else None


# A slot only keeps two IDs in one message apart.
PLAY = Button[Rules, Side]("play", Need.CHANNEL)
CLIMB = Button[Rules]("climb", Need.CHANNEL)
DUEL = Button[Rules, Side]("duel", Need.CHANNEL)
MOVE = Button[int, int, int]("move")  # match, revision, square
RESIGN = Button[int, int]("resign")  # match, revision
REALLY_RESIGN = Button[int, int, Side]("really_resign")  # match, revision, who was asked
PLAY_ON = Button[int, int]("play_on")  # match, revision
ACCEPT = Button[int, int]("accept")  # match, revision
DECLINE = Button[int, int]("decline")  # match, revision
REMATCH = Button[int]("rematch", Need.CHANNEL)  # match
WHY = Button[int]("why")  # match
MORE = Button[int]("more")  # match
REVIEW = Button[int]("review")  # match
REPLAY = Button[int]("replay", Need.CHANNEL)  # match
STEP = Button[int, int, int]("step")  # match, move, slot
TRY = Button[int, int, int]("try")  # match, square, how many moves from there; with none, the question
TEACH = Button[Rules, Side]("teach", Need.CHANNEL)
UNDO = Button[int, int]("undo")  # match, revision
SUGGEST = Button[int, int]("suggest")  # match, revision
REPEAT = Button[int]("repeat")  # match
NOTHING = Button[int]("nothing")  # slot
BRING_BACK = Button[()]("bring_back", Need.CHANNEL)
GIVE_UP = Button[()]("give_up")

STOP = Button[int]("stop", Need.ADMIN)  # run
REFRESH = Button[int]("refresh")  # run
SKIP = Button[()]("skip")
HELP = Button[()]("help")
GO = Button[()]("go")  # Each of its entries holds the ID of a button.
EXPLAIN = Button[int]("explain")  # topic
STATS = Button[Rules, int]("stats")  # game, page
LADDER = Button[Rules]("ladder")
STATS_OF_GAME = Button[()]("stats_of")
LADDER_OF_GAME = Button[()]("ladder_of")
WATCH = Button[Rules]("watch", Need.CHANNEL)
GROWTH = Button[Rules]("growth")
BELIEFS = Button[Rules]("beliefs")
HABIT = Button[Rules, int]("habit")  # game, place
POINTS = Button[Rules]("points")
FORGET = Button[int]("forget")  # person
CANCEL = Button[()]("cancel")

PUZZLE = Button[()]("puzzle")  # Its home may be a channel where the bot does not play.
PUZZLE_MOVE = Button[int, int, int]("puzzle_move")  # day, step, square
PUZZLE_STEP = Button[int, int]("puzzle_step")  # day, how many moves of its solution
PUZZLE_SHARE = Button[int]("puzzle_share")  # day

PUPIL = Button[Rules]("pupil", Need.CHANNEL)
PUPIL_OF_GAME = Button[()]("pupil_of")
PUPIL_LESSON = Button[Rules]("pupil_lesson", Need.CHANNEL)
PUPIL_MATCH = Button[Rules]("pupil_match", Need.CHANNEL)
PUPIL_BELIEFS = Button[Rules]("pupil_beliefs")
PUPIL_CURVE = Button[Rules]("pupil_curve")
PUPIL_RANKING = Button[Rules]("pupil_ranking")
PUPIL_SHARE = Button[Rules]("pupil_share", Need.CHANNEL)
PUPIL_ASK_NAME = Button[Rules]("pupil_ask_name")
PUPIL_NAME = Button[Rules]("pupil_name")
PUPIL_ASK_RESTART = Button[Rules]("pupil_ask_restart")
PUPIL_RESTART = Button[Rules, int]("pupil_restart")  # game, brain
BOUT_RIVALS = Button[Rules]("bout_rivals")
BOUT = Button[Rules, int]("bout", Need.CHANNEL)  # game, slot

MYSTERY = Button[()]("mystery")  # The news that carries it may be in a channel where the bot does not play.
MYSTERY_MATCH = Button[int]("mystery_match", Need.CHANNEL)  # season
NOTEBOOK = Button[int, int, int]("notebook")  # season, drawing, page
SKETCH = Button[int, int]("sketch")  # season, drawing
GUESS = Button[int, int]("guess")  # season, drawing
PEEK = Button[int, bool]("peek")  # season, agreed
FAME = Button[()]("fame")
OLDER_FAME = Button[int]("older_fame")  # the season before which it starts

# A design is four values: edge, drawing, turns, wins. An edge of 7 is the board where marks fall.
DESIGN = Button[int, int, bool, bool]("design")
PLAYTEST = Button[int, int, bool, bool]("playtest")
SHAPES = Button[int, int, bool, bool]("shapes")
ASK_TITLE = Button[bool, int, int, bool, bool]("ask_title")  # queued, design
INVENT = Button[bool, int, int, bool, bool]("invent", Need.CHANNEL)  # queued, design

SET_LANGUAGE = Button[()]("language", Need.ADMIN)
SET_METHOD = Button[()]("method", Need.ADMIN)
SET_PACE = Button[()]("pace", Need.ADMIN)
SET_TEACHERS = Button[()]("teachers", Need.ADMIN)
SET_ROLE = Button[()]("role", Need.ADMIN)
SET_CHANNELS = Button[()]("channels", Need.ADMIN)
SET_ANNOUNCEMENTS = Button[()]("announcements", Need.ADMIN)
MAKE_HOME = Button[()]("make_home", Need.ADMIN)
SET_HOUR = Button[bool]("hour", Need.ADMIN)  # on the settings card
FREEZE = Button[bool]("freeze", Need.ADMIN)
OPEN_FORM = Button[int]("form", Need.ADMIN)  # slot
SUBMIT_FORM = Button[()]("submit", Need.ADMIN)
RESET_OVER = Button[int, int, int]("reset_over", Need.ADMIN)  # brain, the brain that it deletes, that one's games
TAKE_BACK = Button[int]("take_back", Need.ADMIN)  # person
SET_SEASON_DAYS = Button[()]("season_days", Need.ADMIN)
SET_INVENTORS = Button[()]("inventors", Need.ADMIN)
SET_INVENTOR_ROLE = Button[()]("inventor_role", Need.ADMIN)
END_SEASON = Button[int, bool]("end_season", Need.ADMIN)  # season, confirmed
ASK_REMOVE_GAME = Button[()]("ask_remove_game", Need.ADMIN)
REMOVE_GAME = Button[int]("remove_game", Need.ADMIN)  # invention
