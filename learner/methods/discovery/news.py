"""What a match changed, found by comparing what the learner holds true before and after it."""

from collections.abc import Callable, Sequence

from learner.games.board import Game, Position, halves, mover, trace
from learner.methods.base import Change, ChangeKind
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.shapes import Shapes

OPPOSITES = {ChangeKind.HABIT_FORMED: ChangeKind.HABIT_BROKEN, ChangeKind.SHAPE_SUSPECTED: ChangeKind.SHAPE_DROPPED}
INTEREST = {kind: rank for rank, kind in enumerate(ChangeKind)}


def findings(game: Game, shapes: Shapes, habits: Habits) -> list[Change]:
    """What it holds true of the shapes and of this game's moves, each as the change that would announce it."""
    others = {place: len(places) - 1 for places in map(shapes.places, shapes.suspects) for place in places}
    # Those that this game ended with come first, since a whole pattern is confirmed at once.
    held = halves(trace(game.moves)[-1])[1]
    beliefs = sorted(shapes.beliefs(), key=lambda belief: belief.shape & ~held > 0)
    found = [Change(ChangeKind.SHAPE_SUSPECTED, belief.shape) for belief in beliefs]
    found += [
        Change(ChangeKind.SHAPE_CONFIRMED, b.shape, amount=others.get(b.shape, 0)) for b in beliefs if b.confirmed
    ]
    for position, square in zip(trace(game.moves), game.moves, strict=False):
        if (habit := habits.habit(position, square)) and habit.strength >= 1:
            found.append(Change(ChangeKind.HABIT_FORMED, position=position, square=square))
    return found


def news(before: Sequence[Change], now: Sequence[Change], shapes: Shapes) -> list[Change]:
    """The differences, most interesting first; within a kind, in the order of the game."""
    old, new = set(before), set(now)
    confirmed = {f.shape for f in now if f.kind is ChangeKind.SHAPE_CONFIRMED}
    # A shape that is confirmed at first sight was never just suspected.
    gained = [f for f in now if f not in old and not (f.kind is ChangeKind.SHAPE_SUSPECTED and f.shape in confirmed)]
    lost = [f._replace(kind=OPPOSITES[f.kind]) for f in before if f not in new and f.kind in OPPOSITES]
    # A belief that gave way to a smaller one was not wrong, so only those that a game disproved are dropped aloud.
    lost = [f for f in lost if not f.shape or shapes.disproved(f.shape)]
    return sorted(gained + lost, key=lambda change: INTEREST[change.kind])


def shows_in_play(change: Change, game: Game, options: Callable[[Position], Sequence[int]]) -> bool:
    """A change to a habit is news only if the move was its own, and its choice now bears the change out."""
    if not change.is_to_a_habit:
        return True
    if game.side not in (None, mover(change.position)):
        return False
    if change.kind is ChangeKind.HABIT_FORMED:
        return list(options(change.position)) == [change.square]
    return change.square not in options(change.position)
