"""A match as the faces see it: its stored row, read in the light of its rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Concatenate, ParamSpec, TypedDict, Unpack

from bot.base.games import concealed, game_of, rules_of
from bot.base.notes import Notes, Stage
from bot.base.refusals import Reason, Refusal
from bot.base.traits import MATCHES, BrainTraits, MatchTraits, traits_of
from learner.exam.judges import Judge, Mistake, Slip, judge_for
from learner.games.board import SIDES, Outcome, Position, Side, Squares, trace
from learner.games.rules import Rules
from storage import events, matches
from storage.brains import BrainRef
from storage.matches import Kind as Kind
from storage.matches import MatchRow
from storage.matches import Status as Status
from storage.sessions import Session

Keywords = ParamSpec("Keywords")


class Changes(TypedDict, total=False):
    """The columns of a match that can change."""

    id: int
    guest: int | None
    level: str | None
    status: Status
    moves: bytes
    revision: int
    moved_at: float
    winner: int | None
    learned: int | None


def _with_the_keywords_of(
    model: Callable[Keywords, object],
) -> Callable[[Callable[..., "Match"]], Callable[Concatenate["Match", Keywords], "Match"]]:
    """Has mypy check a method's keywords against the model's fields. It does nothing at run time."""
    return lambda method: method


@dataclass(frozen=True)
class Match:
    """The faces ask these properties. Only the core looks at `row`."""

    row: MatchRow
    notes: Notes
    teachers: tuple[int, ...] = ()
    """The people behind `notes.baited_in`."""
    passed: tuple[int, ...] = ()
    """The members whom the brain passed on the ladder by this match."""
    waited: float = 0
    """If it has just been accepted, or moved in: the seconds for which it had stood still."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def revision(self) -> int:
        return self.row.revision

    @property
    def brain(self) -> BrainRef:
        return self.row.brain

    @property
    def kind(self) -> Kind:
        return self.row.kind

    @property
    def traits(self) -> MatchTraits:
        return MATCHES[self.row.kind]

    @property
    def brain_traits(self) -> BrainTraits:
        return traits_of(self.row.brain)

    @property
    def status(self) -> Status:
        return self.row.status

    @property
    def level(self) -> str | None:
        """The name of the younger self that plays it."""
        return self.row.level

    @property
    def moves(self) -> bytes:
        return self.row.moves

    @property
    def host(self) -> int | None:
        return self.row.host

    @property
    def guest(self) -> int | None:
        return self.row.guest

    @property
    def moved_at(self) -> float:
        return self.row.moved_at

    @property
    def winner(self) -> Side | None:
        return None if self.row.winner is None else SIDES[self.row.winner]

    @property
    def was_learned(self) -> bool:
        return self.row.learned is not None

    @property
    def promises_news(self) -> bool:
        """Whether its board keeps a place for what the brain is learning. A grown one mostly learns by losing."""
        likely = self.notes.stage is not Stage.GROWN or self.host_score == 1
        return self.notes.studying and likely and not self.traits.climbs

    @property
    def version(self) -> tuple[int, int, bool]:
        """Of all that its board shows."""
        return self.id, self.revision, self.notes.studying

    @cached_property
    def rules(self) -> Rules:
        """As far as its players may know them."""
        return rules_of(self.brain)

    @cached_property
    def positions(self) -> list[Position]:
        return trace(self.moves)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def outcome(self) -> Outcome | None:
        return game_of(self.row).outcome if self.status is Status.FINISHED else self.rules.outcome(self.position)

    @property
    def ending_squares(self) -> Squares:
        return self.rules.ending_squares(self.position)

    @property
    def judge(self) -> Judge:
        return judge_for(self.rules)

    @cached_property
    def mistakes(self) -> dict[int, Mistake]:
        return self.judge.mistakes(self.moves)

    @property
    def awaits_the_judge(self) -> bool:
        return self.host_score is not None and not (self.notes.judged or self.traits.solo or self.brain_traits.secret)

    @property
    def catch(self) -> Slip | None:
        """The slip with which the brain lost, if it was asked about it again."""
        return self.notes.slip if self.notes.instead else None

    @property
    def put_right(self) -> bool:
        return self.catch is not None and set(self.notes.instead) <= set(self.catch.better)

    @property
    def live(self) -> bool:
        return self.status in (Status.INVITED, Status.OPEN)

    @property
    def begun(self) -> bool:
        """Whether both sides have moved."""
        return len(self.moves) >= 2

    @property
    def at_stake(self) -> bool:
        """Whether whoever leaves it loses."""
        return self.begun and not self.traits.solo

    @property
    def is_rated(self) -> bool:
        return self.traits.scores or self.traits.has_guest

    @property
    def open_to_all(self) -> bool:
        return self.status is Status.INVITED and self.guest is None

    @property
    def host_score(self) -> int | None:
        """1, 0 or -1; None while there is no result."""
        if self.row.winner is None:
            return 0 if self.status is Status.FINISHED else None
        return 1 if self.row.winner == self.row.host_side else -1

    @property
    def turn(self) -> Side:
        return SIDES[len(self.moves) % 2]

    @property
    def host_side(self) -> Side:
        return SIDES[self.row.host_side]

    @property
    def brain_side(self) -> Side | None:
        return None if self.traits.has_guest else self.host_side.other

    @property
    def own_side(self) -> Side | None:
        """That of today's brain, and not of a younger self."""
        return None if self.level else self.brain_side

    @property
    def brain_to_move(self) -> bool:
        return not self.traits.solo and self.turn is self.brain_side and not self.outcome

    @property
    def players(self) -> list[int]:
        return [person for person in (self.host, self.guest) if person]

    def person_on(self, side: Side) -> int | None:
        return self.host if side is self.host_side or self.traits.solo else self.guest

    def side_of(self, person: int) -> Side:
        return self.host_side if person == self.host else self.host_side.other

    def changed(self, **columns: Unpack[Changes]) -> "Match":
        return Match(self.row._replace(**columns), self.notes, self.teachers, self.passed)

    @_with_the_keywords_of(Notes)
    def noted(self, **notes: object) -> "Match":
        return replace(self, notes=self.notes.model_copy(update=notes))

    def to_store(self) -> MatchRow:
        return self.row._replace(notes=self.notes.model_dump_json(exclude_defaults=True))


def read_match(db: Session, number: int) -> Match | None:
    return match_in(db, row) if (row := matches.get(db, number)) else None


def match_in(db: Session, row: MatchRow) -> Match:
    notes = Notes.model_validate_json(row.notes)
    teachers = matches.hosts(db, notes.baited_in) if notes.baited_in else ()
    passed = events.passed_in(db, row.brain.id, row.id) if notes.climbs else ()
    return Match(row._replace(brain=concealed(row.brain)), notes, teachers, passed)


class Outdated(Refusal):
    """A click on a board that no longer shows the truth. This is the truth."""

    def __init__(self, match: Match) -> None:
        ended = Reason.TIMED_OUT if match.status is Status.EXPIRED else Reason.OVER
        super().__init__(Reason.STALE if match.live or (match.traits.solo and match.outcome) else ended)
        self.match = match


class CutShort(Outdated):
    """The brain is damaged or its method failed, so this match was called off."""

    def __init__(self, match: Match, why: Refusal) -> None:
        super().__init__(match)
        self.reason, self.detail = why.reason, why.detail
