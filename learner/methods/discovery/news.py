"""What a match changed, found by comparing what the learner holds true before and after it."""

from collections.abc import Sequence

from learner.board import Game, after, trace
from learner.methods.base import Change, ChangeKind
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.memory import Memory
from learner.methods.discovery.shapes import Shapes

OPPOSITES = {ChangeKind.HABIT_FORMED: ChangeKind.HABIT_BROKEN, ChangeKind.SHAPE_SUSPECTED: ChangeKind.SHAPE_DROPPED}
INTEREST = {kind: rank for rank, kind in enumerate(ChangeKind)}


def findings(game: Game, shapes: Shapes, memory: Memory, habits: Habits) -> list[Change]:
    """What it holds true of the shapes and of this game's moves, each as the change that would announce it."""
    found = [Change(ChangeKind.SHAPE_SUSPECTED, shape) for shape in shapes.suspects]
    found += [Change(ChangeKind.SHAPE_CONFIRMED, shape) for shape in shapes.suspects if shapes.confirmed(shape)]
    for position, square in zip(trace(game.moves), game.moves, strict=False):
        if (habit := habits.habit(position, square)) and habit.strength >= 1:
            found.append(Change(ChangeKind.HABIT_FORMED, position=position, square=square))
        if memory.of(after(position, square)).high < 0:
            found.append(Change(ChangeKind.LOSING_MOVE, position=position, square=square))
    return found


def news(before: Sequence[Change], now: Sequence[Change]) -> list[Change]:
    """The differences, most interesting first; within a kind, in the order of the game."""
    old, new = set(before), set(now)
    gained = [finding for finding in now if finding not in old]
    lost = [f._replace(kind=OPPOSITES[f.kind]) for f in before if f not in new and f.kind in OPPOSITES]
    return sorted(gained + lost, key=lambda change: INTEREST[change.kind])
