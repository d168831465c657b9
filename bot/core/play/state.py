"""A match as the faces see it: its stored row, read in the light of its rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Concatenate, NamedTuple, ParamSpec, TypedDict, Unpack

from bot.core.games import rules_of
from bot.core.play.notes import NEWS as NEWS
from bot.core.play.notes import Decision as Decision
from bot.core.play.notes import Feat as Feat
from bot.core.play.notes import Graded as Graded
from bot.core.play.notes import News as News
from bot.core.play.notes import Notes as Notes
from bot.core.play.notes import Rated as Rated
from bot.core.play.notes import Stage as Stage
from bot.core.play.notes import Trained as Trained
from bot.core.play.notes import Unscored as Unscored
from bot.core.refusals import Reason, Refusal
from learner import exam
from learner.board import SIDES, Game, Outcome, Position, Side, Squares, trace
from learner.rules import Rules, from_key
from learner.skills import Oversight, Skill, oversight
from storage.brains import BrainRef
from storage.matches import Kind as Kind
from storage.matches import Logged, MatchRow
from storage.matches import Status as Status

Keywords = ParamSpec("Keywords")


class Mistake(NamedTuple):
    """What perfect play gave the mover before and after a move, and the moves that would have kept it."""

    before: int
    then: int
    better: list[int]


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
    def status(self) -> Status:
        return self.row.status

    @property
    def level(self) -> str | None:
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
        return from_key(self.brain.rules).outcome(self.position)

    @property
    def ending_shape(self) -> Squares:
        return self.rules.ending_shape(self.position)

    @property
    def ending_squares(self) -> Squares:
        return self.rules.ending_squares(self.position)

    @cached_property
    def mistakes(self) -> dict[int, Mistake]:
        """By turn, counted from 0. None are known on a board that is too large to solve."""
        rules, found = self.rules, {}
        for turn, square in enumerate(self.moves if rules.solvable else ()):
            position = self.positions[turn]
            before, then = exam.verdict(rules, position, square)
            if then < before:
                free = rules.legal_moves(position)
                found[turn] = Mistake(before, then, [s for s in free if exam.verdict(rules, position, s)[1] == before])
        return found

    @cached_property
    def oversights(self) -> dict[int, Oversight]:
        """By turn: the wins and blocks that were there to take. A win that is only put off is no oversight."""
        turns = enumerate(zip(self.positions, self.moves, strict=False))
        found = {turn: missed for turn, move in turns if (missed := oversight(self.rules, *move))}
        if self.rules.solvable:
            return {
                turn: missed for turn, missed in found.items() if missed.skill is Skill.BLOCK or turn in self.mistakes
            }
        return found

    @property
    def live(self) -> bool:
        return self.status in (Status.INVITED, Status.OPEN)

    @property
    def begun(self) -> bool:
        """Whether both sides have moved. Until then, nobody loses by leaving."""
        return len(self.moves) >= 2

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
        return None if self.kind is Kind.DUEL else self.host_side.other

    @property
    def brain_to_move(self) -> bool:
        return self.kind is not Kind.LESSON and self.turn is self.brain_side and not self.outcome

    @property
    def players(self) -> list[int]:
        return [person for person in (self.host, self.guest) if person]

    def person_on(self, side: Side) -> int | None:
        return self.host if side is self.host_side or self.kind is Kind.LESSON else self.guest

    def side_of(self, person: int) -> Side:
        return self.host_side if person == self.host else self.host_side.other

    def changed(self, **columns: Unpack[Changes]) -> "Match":
        return Match(self.row._replace(**columns), self.notes, self.teachers, self.passed)

    @_with_the_keywords_of(Notes)
    def noted(self, **notes: object) -> "Match":
        return replace(self, notes=self.notes.model_copy(update=notes))

    def to_store(self) -> MatchRow:
        return self.row._replace(notes=self.notes.model_dump_json(exclude_defaults=True))


class Outdated(Refusal):
    """A click on a board that no longer shows the truth. This is the truth."""

    def __init__(self, match: Match) -> None:
        ended = Reason.TIMED_OUT if match.status is Status.EXPIRED else Reason.OVER
        super().__init__(Reason.STALE if match.live or (match.kind is Kind.LESSON and match.outcome) else ended)
        self.match = match


class CutShort(Outdated):
    """The brain's method failed, so this match was called off, or ended with nothing learned."""

    def __init__(self, match: Match, why: Refusal) -> None:
        super().__init__(match)
        self.reason, self.detail = why.reason, why.detail


def game_of(match: Logged | MatchRow) -> Game:
    """A finished match as a learner is told it."""
    outcome = Outcome.DRAW if match.winner is None else Outcome.win_for(SIDES[match.winner])
    side = None if match.kind is Kind.DUEL else SIDES[match.host_side].other
    return Game(tuple(match.moves), outcome, side, match.id)
