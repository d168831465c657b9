"""Joins the parts, and decides which games each of them learns from."""

from collections.abc import Collection, Mapping, Sequence

from learner.board import EMPTY, Game, Position, after, marks, mover, squares_in, trace
from learner.methods.base import Arrays, Belief, Change, ChangeKind, Habit, Learner, Player, Thought
from learner.methods.discovery.choice import rate, weigh
from learner.methods.discovery.curiosity import Prover, experimenter, wanderer
from learner.methods.discovery.features import NAMES
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.instinct import Instinct
from learner.methods.discovery.memory import Memory
from learner.methods.discovery.news import findings, news
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.tuning import TUNING


class Discovery(Learner):
    name = "discovery"

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.shapes = Shapes()
        self.instinct = Instinct(size, self.shapes)
        self.memory = Memory(size)
        self.history = Habits()

    def options(self, position: Position) -> Sequence[int]:
        return weigh(position, self.memory, self.history, self.instinct)[0]

    def think(self, position: Position) -> Thought:
        parts = self.memory, self.history, self.instinct
        return Thought(rate(position, *parts), *weigh(position, *parts))

    def self_play(self) -> tuple[Player, Player]:
        player: Player
        if self.memory.of(EMPTY).explored:
            player = self.choose
        elif self.shapes.calm < TUNING.calm_games_per_square * self.size:
            player = experimenter(self.shapes, self.size)
        elif self.size <= TUNING.small_board:
            player = Prover(self.memory, self.instinct).play
        else:
            player = wanderer(self.choose, self.size)
        return player, player

    def learn(self, game: Game) -> list[Change]:
        if game.match is None:
            self._absorb(game)
            return []
        parts = self.shapes, self.memory, self.history
        before, weights = findings(game, *parts), self.instinct.weights
        new_positions = self._absorb(game)
        changes = news(before, findings(game, *parts))
        if new_positions:
            changes.append(Change(ChangeKind.NEW_POSITIONS, amount=new_positions))
        if self.instinct.weights != weights:
            changes.append(Change(ChangeKind.VALUES_MOVED))
        return changes

    def _absorb(self, game: Game) -> int:
        """Hand the game to the parts, and return how many of its positions were new."""
        self.history.learn(game)
        if self.memory.of(EMPTY).explored:
            return 0
        positions = trace(game.moves)
        self.shapes.learn(game, positions[-1])
        # Moving instinct can undo flawless play. So it rests once the proof has closed,
        # and until then a match moves it only if it was lost or changed the suspects.
        lost = game.side is not None and game.outcome.score(game.side) < 0
        if not self.memory.proof_closed and (game.match is None or lost or self.shapes.calm == 0):
            self.instinct.learn(game, positions)
        return self.memory.learn(game, positions)

    def beliefs(self) -> Sequence[Belief]:
        shapes = self.shapes
        return [Belief(shape, shapes.confirmed(shape), shapes.completing_wins) for shape in shapes.suspects]

    def weights(self) -> Mapping[str, float]:
        return dict(zip(NAMES, self.instinct.weights, strict=True))

    def positions(self) -> int:
        return len(self.memory.facts)

    def footprint(self) -> int:
        # The bytes for each item were measured with tracemalloc, and rounded up.
        evidence = len(self.shapes.harmless) + len(self.shapes.endings)
        habits = 250 * len(self.history.journal) + 400 * len(self.history.records)
        return 20_000 + 95 * self.positions() + 130 * evidence + habits

    def habits(self) -> Sequence[Habit]:
        return self.history.strong()

    def habit(self, position: Position, square: int) -> Habit | None:
        return self.history.habit(position, square)

    def forget(self, matches: Collection[int]) -> None:
        self.history.forget(matches)

    def claims_unbeatable(self) -> bool:
        """Its proof has closed, and nobody can lead it to a strong habit that is not proved safe."""
        if not self.memory.proof_closed:
            return False
        results = [after(habit.position, habit.square) for habit in self.habits()]
        return not any(self.memory.of(result).low < 0 and self._might_move_to(result) for result in results)

    def _might_move_to(self, goal: Position) -> bool:
        """Whether an opponent can lead it, from the empty board, into making the move that gives `goal`."""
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
        """Some position is still unseen, or a strong habit is not a best move."""
        return not self.memory.of(EMPTY).explored or any(
            self.memory.of(after(habit.position, habit.square)).low < -self.memory.of(habit.position).low
            for habit in self.habits()
        )

    def dump(self) -> Arrays:
        return {**self.shapes.dump(), **self.instinct.dump(), **self.memory.dump(), **self.history.dump()}

    def load(self, arrays: Arrays) -> None:
        for part in self.shapes, self.instinct, self.memory, self.history:
            part.load(arrays)
