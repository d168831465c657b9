"""Whether a lesson has set up an ambush, and how to spring it. Like the exam, it knows the rules."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from learner.exam.judges import judge_for
from learner.games.board import Position, Side, after, mover, trace
from learner.games.opponents import LIMITED_DEPTH
from learner.games.rules import Rules
from learner.methods.base import Learner, Proof


class Verdict(StrEnum):
    """What stands between a lesson and an ambush, each with the fields of `Prospect` that it fills."""

    NOT_WON = "not won"
    SOUND = "sound"
    HARMLESS = "harmless"  # turn: a mistake that only gave away a win
    SEES_A_WIN = "sees a win"  # turn, square: the win that it takes instead of following the lesson
    REPEAT = "repeat"  # turn, repeats
    UNMOVED = "unmoved"  # turn: where a method without habits would still leave the lesson
    READY = "ready"  # turn, moves, finish


class Finish(StrEnum):
    """What is left to do after an ambush's listed moves."""

    NOTHING = "nothing"
    ONE_MOVE = "one move"
    """The learner's last reply varies, but each leaves a win on the spot."""
    FORCED = "forced"
    """Its replies vary, but each leaves a forced win."""


class Prospect(NamedTuple):
    verdict: Verdict
    turn: int = 0
    square: int = 0
    repeats: int = 0
    moves: tuple[int, ...] = ()
    """The person's own, in order."""
    finish: Finish = Finish.NOTHING


def fatal_turn(rules: Rules, moves: Sequence[int], side: Side) -> int | None:
    """The first of that side's moves which hands the other a forced win. On a large board, a win in two."""
    positions, judge = trace(moves), judge_for(rules)
    for turn in range(side, len(moves), 2):
        was_lost = judge.exact and judge.forced(positions[turn], 0) < 0
        if not was_lost and judge.forced(positions[turn + 1], LIMITED_DEPTH) > 0:
            return turn
    return None


def assess(rules: Rules, learner: Learner, moves: Sequence[int], side: Side) -> Prospect:
    """Where a lesson, in which the learner was on `side`, has left it."""
    positions = trace(moves)
    if not _won_by(rules, positions[-1], side):
        return Prospect(Verdict.NOT_WON)
    if (fatal := fatal_turn(rules, moves, side)) is None:
        own = [turn for turn in judge_for(rules).mistakes(moves) if turn % 2 == side]
        return Prospect(Verdict.HARMLESS, own[0]) if own else Prospect(Verdict.SOUND)

    repeats = 0
    for turn in range(side, fatal + 1, 2):
        position, thought = positions[turn], learner.think(positions[turn])
        for rating in thought.ratings:
            if rating.proof is Proof.WINS and rules.outcome(after(position, rating.square)):
                return Prospect(Verdict.SEES_A_WIN, turn, rating.square)
        if (habit := learner.habit(position, moves[turn])) and habit.strength < 1:
            repeats = max(repeats, learner.games_to_turn(habit))
        elif list(thought.options) != [moves[turn]]:
            return Prospect(Verdict.UNMOVED, turn)
    if repeats:
        return Prospect(Verdict.REPEAT, fatal, repeats=repeats)
    punishment, finish = _punish(rules, learner, positions[fatal + 1])
    return Prospect(Verdict.READY, fatal, moves=(*moves[side.other : fatal : 2], *punishment), finish=finish)


def _won_by(rules: Rules, position: Position, side: Side) -> bool:
    outcome = rules.outcome(position)
    return outcome is not None and outcome.winner is side


def _punish(rules: Rules, learner: Learner, start: Position) -> tuple[list[int], Finish]:
    """Moves that keep a forced win whichever of its options the learner takes, for as long as there are any."""
    boards, line, judge = {start}, [], judge_for(rules)

    def keeping(position: Position, depth: int) -> set[int]:
        free = rules.legal_moves(position)
        return {square for square in free if judge.forced(after(position, square), depth) < 0}

    def following(square: int) -> set[Position]:
        moved = [position for board in boards if not rules.outcome(position := after(board, square))]
        answered = {after(position, reply) for position in moved for reply in learner.options(position)}
        return {position for position in answered if not rules.outcome(position)}

    def wins_at_once(position: Position) -> bool:
        return any(_won_by(rules, after(position, s), mover(position)) for s in rules.legal_moves(position))

    def distance(square: int) -> tuple[int, int]:
        return sum(not wins_at_once(position) for position in following(square)), len(following(square))

    while boards:
        if not (squares := set.intersection(*(keeping(board, LIMITED_DEPTH - 1) for board in boards))):
            break
        if len(boards) > 1 and all(map(wins_at_once, boards)) and all(map(following, squares)):
            break
        line.append(square := min(sorted(squares), key=distance))
        boards = following(square)
    return line, Finish.NOTHING if not boards else Finish.ONE_MOVE if all(map(wins_at_once, boards)) else Finish.FORCED
