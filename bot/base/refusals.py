"""Why the core says no. The faces put these into words."""

import logging
from enum import Enum, auto
from typing import Generic, Literal, TypeAlias, TypeVar

from learner.guard import MethodError
from learner.registry import NotInstalledError
from learner.training.brain import SnapshotError

log = logging.getLogger(__name__)


class Reason(Enum):
    # Matches
    UNKNOWN = auto()
    UNKNOWN_COMMAND = auto()
    ONLOOKER = auto()
    NOT_YOUR_TURN = auto()
    NOT_YOUR_INVITATION = auto()
    NOT_YOUR_QUESTION = auto()
    TAKEN = auto()
    STALE = auto()
    ONLY_A_PICTURE = auto()
    OVER = auto()
    TIMED_OUT = auto()
    STILL_PLAYING = auto()
    ALREADY_REMATCHED = auto()
    NOBODY_LEFT = auto()
    NOTHING_TO_UNDO = auto()
    NO_MOVE_YET = auto()
    SELF_DUEL = auto()
    BOT_DUEL = auto()
    DUEL_IN_DM = auto()
    LEVEL_IN_DUEL = auto()
    LEVEL_NOT_REACHED = auto()
    # Limits
    TOO_FAST = auto()
    TOO_MANY_MATCHES = auto()
    TOO_MANY_INVITATIONS = auto()
    TOO_MANY_GAMES = auto()
    LESSON_CAP = auto()
    SHOW_COOLDOWN = auto()
    # A server's choices
    NOT_ADMIN = auto()
    NOT_OWNER = auto()
    WRONG_CHANNEL = auto()
    MAY_NOT_TEACH = auto()
    FROZEN = auto()
    BAD_MARKS = auto()
    BAD_CAP = auto()
    # Brains
    DAMAGED = auto()
    ALREADY_PRACTISING = auto()
    PRACTICE_OVER = auto()
    ALREADY_NEWBORN = auto()
    NO_PREVIOUS = auto()
    ALREADY_CHANGED = auto()
    ALREADY_INVITED = auto()
    TWO_OPPONENTS = auto()
    NO_SUGGESTION = auto()
    NO_HABITS = auto()
    STAKES_CHANGED = auto()
    # Pupils
    BAD_NAME = auto()
    PUPIL_REPLACED = auto()
    NO_SUCH_PUPIL = auto()
    # Mysteries
    MYSTERIES_OFF = auto()
    SEASON_OVER = auto()
    OWN_MYSTERY = auto()
    BENCHED = auto()
    ALREADY_SOLVED = auto()
    ALREADY_GUESSED = auto()
    NO_GUESS_EARNED = auto()
    NO_GUESS_LEFT = auto()
    BAD_GUESS = auto()
    # House games
    NO_SUCH_GAME = auto()
    INVENT_IN_DM = auto()
    MAY_NOT_INVENT = auto()
    BAD_DRAWING = auto()
    UNPLAYABLE = auto()
    OWN_QUOTA = auto()
    SERVER_QUOTA = auto()
    NAME_TAKEN = auto()
    ALREADY_PUBLISHED = auto()
    ALREADY_QUEUED = auto()
    RECENT_MYSTERY = auto()
    # Places
    NO_AUDIENCE = auto()
    NO_ROLE_CHOSEN = auto()
    CANNOT_POST = auto()
    # Methods
    METHOD_MISSING = auto()
    METHOD_FAILED = auto()
    # Deleted things
    GONE = auto()
    # Puzzles
    PUZZLE_OVER = auto()
    ALREADY_SHARED = auto()


Why = TypeVar("Why", bound=Reason)
Detail = TypeVar("Detail")

Limit: TypeAlias = Literal[
    Reason.TOO_FAST, Reason.SHOW_COOLDOWN, Reason.TOO_MANY_MATCHES, Reason.TOO_MANY_INVITATIONS,
    Reason.TOO_MANY_GAMES, Reason.LESSON_CAP, Reason.BAD_CAP, Reason.BAD_NAME, Reason.NO_GUESS_LEFT, Reason.OWN_QUOTA,
    Reason.SERVER_QUOTA,
]  # fmt: skip
Choice: TypeAlias = Literal[Reason.WRONG_CHANNEL, Reason.LEVEL_NOT_REACHED]
Cause: TypeAlias = Literal[Reason.NO_HABITS, Reason.METHOD_MISSING, Reason.METHOD_FAILED]


class Refusal(Exception):
    """Nothing has changed, and the person who asked should be told why.

    A reason that comes with a detail has a subclass, which gives the detail its type.
    """

    detail: object

    def __init__(self, reason: Reason, detail: None = None) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail

    @property
    def blames_the_method(self) -> bool:
        return self.reason in (Reason.METHOD_MISSING, Reason.METHOD_FAILED)


class Detailed(Refusal, Generic[Why, Detail]):
    detail: Detail

    def __init__(self, reason: Why, detail: Detail) -> None:
        super().__init__(reason)
        self.args, self.detail = (reason, detail), detail


class OverLimit(Detailed[Limit, int]):
    """With the limit, or the seconds to wait."""


class OutOfLessons(OverLimit):
    def __init__(self, cap: int, until: float) -> None:
        super().__init__(Reason.LESSON_CAP, cap)
        self.args, self.until = (cap, until), until


class NotAmong(Detailed[Choice, list[str]]):
    """With what may be chosen instead."""


class MethodFallsShort(Detailed[Cause, str]):
    """With the method's name."""


class Damaged(Detailed[Literal[Reason.DAMAGED], SnapshotError]):
    """With what is wrong with the brain's snapshot."""


def for_method(error: MethodError) -> MethodFallsShort:
    """What went wrong inside a method is for the operator, so it goes to the log and not into the refusal."""
    log.info("Refused, since %s", error)
    missing = isinstance(error, NotInstalledError)
    refusal = MethodFallsShort(Reason.METHOD_MISSING if missing else Reason.METHOD_FAILED, error.method)
    refusal.__cause__ = error
    return refusal
