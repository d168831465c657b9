"""Joins the parts: who gets a say in a move, and who learns from a game."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from learner.board import EMPTY, Game, Position, after, legal_moves, marks, mover, squares_in, trace
from learner.methods.base import (
    Arrays,
    Basis,
    Belief,
    Change,
    Habit,
    Kind,
    Learner,
    Player,
    Proof,
    Rating,
    Thought,
    best,
)
from learner.methods.discovery.curiosity import Curiosity
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.instinct import FEATURES, Instinct
from learner.methods.discovery.memory import Facts, Memory
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.tuning import TUNING


class Discovery(Learner):
    name = "discovery"

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.shapes = Shapes()
        self.instinct = Instinct(size, self.shapes.suspects.keys())
        self.memory = Memory(size)
        self.record = Habits()

    def options(self, position: Position) -> Sequence[int]:
        return self._weigh(position)[0]

    def _weigh(self, position: Position) -> tuple[list[int], Basis]:
        moves = self.memory.moves(position)
        if wins := [square for square, move in moves.items() if move.finished and move.low > 0]:
            return wins, Basis.MEMORY
        leanings = self.record.leanings(position, moves)
        if leanings and (habit := self.record.takeover(position, leanings)) is not None:
            return [habit], Basis.HABIT
        ceiling = max([move.high for move in moves.values()])
        if sure := [square for square, move in moves.items() if move.low == ceiling and move.covered]:
            return best({s: (leanings.get(s, 0), moves[s].my_chances) for s in sure}), Basis.MEMORY
        squares = best(
            {
                s: (move.low, move.high > move.low or move.high > 0)
                if move.low >= 0
                else (-1, move.high >= 0)
                for s, move in moves.items()
            }
        )
        values = self.instinct.values(position, squares)
        options = best({s: (values[s], leanings.get(s, 0)) for s in squares})
        if moves[options[0]].low >= 0 or len(options) == len(squares) < len(moves):
            return options, Basis.MEMORY
        return options, Basis.INSTINCT if len(set(values.values())) > 1 else Basis.GUESS

    def think(self, position: Position) -> Thought:
        moves = self.memory.moves(position)
        values = self.instinct.values(position, moves)
        leanings = self.record.leanings(position, moves)
        ratings = [
            Rating(
                square,
                float(max(move.low, min(move.high, values[square])))
                if any(self.instinct.weights) or move.low == move.high
                else None,
                _proof(move),
                leanings.get(square, 0) >= TUNING.strong,
            )
            for square, move in moves.items()
        ]
        return Thought(ratings, *self._weigh(position))

    def self_play(self) -> tuple[Player, Player]:
        if self.size > TUNING.small_board:
            return self._noisy, self._noisy
        if self.memory.of(EMPTY).explored:
            return self.choose, self.choose
        guide = Curiosity(self.memory, self.instinct)
        return guide.move, guide.move

    def _noisy(self, position: Position, rng: Random) -> int:
        if rng.random() < TUNING.noise:
            return rng.choice(legal_moves(position, self.size))
        return self.choose(position, rng)

    def learn(self, game: Game) -> list[Change]:
        if game.match is None:
            self._absorb(game)
            return []
        moves = list(zip(trace(game.moves), game.moves, strict=False))
        before, weights = self._findings(moves), self.instinct.weights
        new_positions = self._absorb(game)
        now = self._findings(moves)
        changes = [finding for finding in now if finding not in before]
        undone = {Kind.HABIT_FORMED: Kind.HABIT_BROKEN, Kind.SHAPE_SUSPECTED: Kind.SHAPE_DROPPED}
        changes += [f._replace(kind=undone[f.kind]) for f in before if f not in now and f.kind in undone]
        if new_positions:
            changes.append(Change(Kind.NEW_POSITIONS, amount=new_positions))
        if self.instinct.weights != weights:
            changes.append(Change(Kind.VALUES_MOVED))
        return sorted(changes, key=lambda change: list(Kind).index(change.kind))

    def _findings(self, moves: Sequence[tuple[Position, int]]) -> list[Change]:
        findings = []
        for belief in self.beliefs():
            findings.append(Change(Kind.SHAPE_SUSPECTED, belief.shape))
            if belief.confirmed:
                findings.append(Change(Kind.SHAPE_CONFIRMED, belief.shape))
        for position, square in moves:
            if (habit := self.habit(position, square)) and habit.strength >= 1:
                findings.append(Change(Kind.HABIT_FORMED, position=position, square=square))
            if self.memory.of(after(position, square)).high < 0:
                findings.append(Change(Kind.LOSING_MOVE, position=position, square=square))
        return findings

    def _absorb(self, game: Game) -> int:
        self.record.learn(game)
        if self.memory.of(EMPTY).explored:
            return 0
        self.shapes.learn(game)
        if not self.memory.proved:
            self.instinct.learn(game)
        return self.memory.learn(game)

    def beliefs(self) -> Sequence[Belief]:
        shapes = self.shapes
        return [Belief(shape, shapes.confirmed(shape), shapes.completing_wins) for shape in shapes.suspects]

    def weights(self) -> Mapping[str, float]:
        return dict(zip(FEATURES, self.instinct.weights, strict=True))

    def positions(self) -> int:
        return len(self.memory.facts)

    def footprint(self) -> int:
        return 50_000 + 95 * self.positions() + 400 * len(self.record.records)

    def habits(self) -> Sequence[Habit]:
        return self.record.strong()

    def habit(self, position: Position, square: int) -> Habit | None:
        return self.record.habit(position, square)

    def forget(self, matches: Collection[int]) -> None:
        self.record.forget(matches)

    def claims_unbeatable(self) -> bool:
        return self.memory.proved and not any(
            self.memory.of(after(habit.position, habit.square)).low < 0
            and self._might_play(after(habit.position, habit.square))
            for habit in self.habits()
        )

    def _might_play(self, goal: Position) -> bool:
        side, reached = mover(goal).other, {EMPTY}
        for _ in range(goal.bit_count()):
            reached = {
                after(position, square)
                for position in reached
                for square in squares_in(marks(goal, mover(position)) & ~marks(position, mover(position)))
                if mover(position) is not side or square in self.options(position)
            }
        return bool(reached)

    def wants_practice(self) -> bool:
        return not self.memory.of(EMPTY).explored or any(
            self.memory.of(after(habit.position, habit.square)).low < -self.memory.of(habit.position).low
            for habit in self.habits()
        )

    def dump(self) -> Arrays:
        return {**self.shapes.dump(), **self.instinct.dump(), **self.memory.dump(), **self.record.dump()}

    def load(self, arrays: Arrays) -> None:
        for part in self.shapes, self.instinct, self.memory, self.record:
            part.load(arrays)


def _proof(move: Facts) -> Proof | None:
    return (
        Proof.WINS
        if move.low > 0
        else Proof.SAFE
        if move.low == 0
        else Proof.LOSES
        if move.high < 0
        else None
    )
