"""Joins the parts, and decides which games each of them learns from."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from learner.games.board import EMPTY, Game, Grid, Player, Position, after, marks, mover, squares_in, trace
from learner.methods.base import Arrays, Basis, Belief, Change, ChangeKind, Habit, Learner, Thought
from learner.methods.discovery import checks, gnn
from learner.methods.discovery.choice import Choice
from learner.methods.discovery.curiosity import Prover, experimenter, sparring_partner
from learner.methods.discovery.diary import NONE, Diary
from learner.methods.discovery.habits import Habits, games_to_turn
from learner.methods.discovery.memory import DRAW, Memory
from learner.methods.discovery.news import findings, news, shows_in_play
from learner.methods.discovery.patterns import Patterns
from learner.methods.discovery.qlearning import QLearner
from learner.methods.discovery.settings import PUPIL, SETTINGS, Settings
from learner.methods.discovery.shapes import Shapes
from learner.methods.settings import Value

PROVABLE = 9
"""A board of up to this many squares is small: it sets out to prove it."""
MATCH_POSITIONS = 8000
"""On a large board, memory holds only people's games, and this many positions of them."""
DULL = 0.25
"""A match that surprised it less than this has nothing to teach. Most thrown ones score under 0.1."""
EAGERNESS, KEENEST = 10, 32
"""How many times it studies a match for each unit of surprise, and at most. A practice game is studied once."""
HARD, INFANCY = 8, 8
"""How many times it studies a new match up to this age, and on a small board a lost one."""
PATIENCE, CHECKS = 8, 4
"""On a large board, once its suspects have stood for so many games, only one game in so many is an experiment."""


class Discovery(Learner):
    name = "discovery"
    summary = "works out the winning shapes for itself"
    finds_shapes = proves = keeps_habits = can_forget = True
    default_tuning: ClassVar[tuple[Any, ...]] = SETTINGS
    as_a_pupil: ClassVar[tuple[tuple[str, Value], ...]] = tuple(PUPIL.items())

    def __init__(self, size: int, tuning: Settings = SETTINGS, grid: Grid | None = None) -> None:
        super().__init__(size)
        self.tuning, self.grid = tuning, grid or Grid(1, size)
        self.provable = size <= PROVABLE
        self._be_born()

    def _be_born(self) -> None:
        grid, tuning = self.grid, self.tuning
        # A small board where marks fall is shown to it only for its legal moves.
        generalises = tuning.generalise and grid.rows > 1 and not (grid.falls and self.provable)
        self.shapes = Patterns(grid, tuning.trusts_suspects) if generalises else Shapes(tuning.trusts_suspects)
        settings = tuning.on_a_small_board() if self.provable else tuning
        self.instinct = QLearner(grid, self.shapes, settings, small=self.provable)
        self.memory = Memory(grid) if self.provable else Memory(grid, MATCH_POSITIONS)
        self.history = Habits(tuning.half_life)
        self.diary = Diary(self.size, tuning.diary)

    # Choosing

    def options(self, position: Position) -> Sequence[int]:
        return self._choice().weigh(position)[0]

    def survey(self, positions: Sequence[Position]) -> list[Sequence[int]]:
        (choice := self._choice()).prepare(positions)
        return [choice.weigh(position)[0] for position in positions]

    def think(self, position: Position) -> Thought:
        options, basis = (choice := self._choice()).weigh(position)
        return Thought(choice.rate(position, () if basis is Basis.HABIT else options), options, basis)

    def _choice(self) -> Choice:
        # Once it has mastered the game, only a habit can lead it to where its play is not covered.
        cautious = self.tuning.cautious or (self.history.ever_strong and self.memory.mastered)
        return Choice(self.memory, self.history, self.instinct, cautious)

    def self_play(self) -> tuple[Player, Player]:
        player: Player
        if self.memory.explored:
            player = self.choose
        elif self._is_time_to_experiment():
            player = experimenter(self.shapes, self.grid)
        elif self.provable and self._has_sparred:
            player = Prover(self.memory, self.instinct).play
        else:
            player = sparring_partner(self.instinct)
        return player, player

    @property
    def _has_sparred(self) -> bool:
        return self.instinct.games >= self.instinct.settings.sparring

    def _is_time_to_experiment(self) -> bool:
        calm = self.shapes.calm
        in_doubt = calm < self.tuning.calm_games_per_square * self.size
        return in_doubt and (self.provable or calm < PATIENCE or calm % CHECKS == 0)

    # Learning

    def learn(self, game: Game) -> list[Change]:
        if game.match is None:
            self._absorb(game)
            return []
        before = findings(game, self.shapes, self.history)
        weights = None if self.memory.explored else self.weights()
        self._absorb(game)
        changes = news(before, findings(game, self.shapes, self.history), self.shapes)
        changes = [change for change in changes if shows_in_play(change, game, self.options)]
        if weights is not None and self.weights() != weights:
            changes.append(Change(ChangeKind.VALUES_MOVED))
        return changes

    def _absorb(self, game: Game) -> None:
        """Hand the game to the parts."""
        self.diary.write(game)
        self.history.learn(game)
        if self.memory.explored:
            return

        positions, believed = trace(game.moves), self.shapes.believed
        self.shapes.learn(game, positions[-1])
        effort = None if self.memory.proof_closed else self._effort(game, self.shapes.believed != believed)
        if effort is not None:
            self.instinct.learn(game, effort)
        # On a large board, memory holds only the people's games that undo can find: in the journal or in the replay.
        is_traceable = game.match is not None and (game.side is not None or effort is not None)
        if self.provable or is_traceable:
            self.memory.learn(game, positions)
        if self.memory.proof_closed and self.instinct.replay:
            self.instinct.rest()

    def _effort(self, game: Game, beliefs_changed: bool) -> int | None:
        """How many times instinct studies the game. With None it does not even keep it, and grows no older."""
        if game.match is None:
            if not self._has_sparred:
                return self.instinct.settings.sparring_effort
            # A proof's games dwell on one corner of the game. Studying them would cost it what it knows of the rest.
            is_proving = self.provable and game.side is None and not beliefs_changed
            return None if is_proving else 1
        if self.tuning.studious:
            return HARD
        if game in self.instinct.replay:
            return None
        if self.instinct.games < INFANCY:
            return HARD
        if (surprise := self.instinct.surprise(game)) < DULL:
            return None
        if not self.provable:
            return min(int(EAGERNESS * surprise), KEENEST)
        # Study can unsettle flawless play, so here it waits for a match that shows a flaw.
        return HARD if game.side is not None and game.outcome.score(game.side) < 0 else int(beliefs_changed)

    def life(self) -> Sequence[Game]:
        return list(self.diary)

    def remembered(self) -> set[int]:
        relivable = [] if self.memory.mastered else [game.match for game in self.diary if game.match is not None]
        return {*relivable, *self.instinct.replay.matches(), *(entry.match for entry in self.history.journal)} - {NONE}

    def forget(self, matches: Collection[int]) -> None:
        unwanted, history = set(matches), self.history
        if (games := self.to_relive(unwanted)) is not None:
            self._be_born()
            for game in games:
                self._absorb(game)
        else:
            lines = [*self.instinct.replay.remove(unwanted), *(e.moves for e in history.journal if e.match in unwanted)]
            if not self.provable:
                self.memory.forget({position for moves in lines for position in trace(moves)})
        self.history = history
        history.forget(unwanted)

    def keeps_traces(self) -> bool:
        """With no diary to live again, its shapes and its network stay as they are."""
        return not self.diary.whole and not self.memory.mastered

    def to_relive(self, matches: Collection[int]) -> Sequence[Game] | None:
        """Once it has mastered the game there is no need, since proofs and habits alone decide its moves."""
        if self.memory.mastered or all(game.match not in matches for game in self.diary):
            return None
        return [game for game in self.diary if game.match not in matches]

    def take_over(self, relived: Arrays, matches: Collection[int]) -> None:
        history = self.history
        self._be_born()
        self.load(relived)
        self.history = history
        history.forget(set(matches))

    def emigrate(self) -> None:
        # In the same order, since the latest habit wins. The diary keeps -1 for practice.
        matches = {game.match for game in (*self.history.journal, *self.diary) if game.match is not None}
        matches |= self.instinct.replay.matches()
        numbers = {match: number for number, match in enumerate(sorted(matches), -1 - len(matches))}
        for part in self.history, self.diary, self.instinct.replay:
            part.renumber(numbers)

    # Showing its mind

    def beliefs(self) -> Sequence[Belief]:
        return self.shapes.beliefs()

    def weights(self) -> Mapping[str, float]:
        """The sum of the squared weights in each of the network's layers."""
        layers = gnn.by_layer(self.instinct.target)
        return {f"layer {n}": float((layer**2).sum()) for n, layer in enumerate(layers, 1)}

    def positions(self) -> int:
        return len(self.memory.facts)

    def footprint(self) -> int:
        # The bytes for each item were measured with tracemalloc, and rounded up.
        evidence = len(self.shapes.harmless) + len(self.shapes.endings)
        habits = 250 * len(self.history.journal) + 400 * len(self.history.records)
        parts = self.memory.footprint() + self.instinct.footprint() + self.diary.footprint()
        return 20_000 + 100 * evidence + habits + parts

    def habits(self) -> Sequence[Habit]:
        return [habit for habit in self.history.once_strong() if habit.strength >= 1]

    def former_habits(self) -> Sequence[Habit]:
        return [habit for habit in self.history.once_strong() if habit.strength < 1]

    def habit(self, position: Position, square: int) -> Habit | None:
        return self.history.habit(position, square)

    def games_to_turn(self, habit: Habit) -> int:
        return games_to_turn(habit.strength)

    def claims_unbeatable(self) -> bool:
        """It has a proof and keeps to it, and nobody can lead it to a strong habit that is not proved safe."""
        proved = self.memory.proof_closed if self.tuning.cautious else self.memory.mastered
        return proved and not self._has_a_risky_habit()

    def _has_a_risky_habit(self) -> bool:
        results = [after(habit.position, habit.square) for habit in self.habits()]
        return any(self.memory.of(result).low < DRAW and self._might_move_to(result) for result in results)

    def _might_move_to(self, goal: Position) -> bool:
        """Whether an opponent can lead it, from the empty board, into making the move that gives `goal`."""
        side, reached = mover(goal).other, {EMPTY}
        for _ in range(goal.bit_count()):
            reached = {
                after(position, square)
                for position in reached
                for square in (self.options if mover(position) is side else self.grid.legal_moves)(position)
                if square in squares_in(marks(goal, mover(position)))
            }
        return bool(reached)

    def wants_practice(self) -> bool:
        """Some position is still unseen, or a strong habit is not a best move."""
        return not self.memory.explored or any(
            self.memory.of(after(habit.position, habit.square)).low < -self.memory.of(habit.position).low
            for habit in self.habits()
        )

    # Snapshots

    def dump(self) -> Arrays:
        parts = self.shapes, self.instinct, self.memory, self.history, self.diary
        return {name: array for part in parts for name, array in part.dump().items()}

    def dump_for_play(self) -> Arrays:
        """On a large board its beliefs and its network. On a small one, proofs and habits decide many moves too."""
        blank = Discovery(self.size, self.tuning, self.grid)
        blank.diary.close()
        if self.provable:
            blank.memory, blank.history = self.memory, self.history
        blank.shapes, blank.instinct.games = self.shapes.without_evidence(), self.instinct.games
        # At half the precision a network packs to half the size. A small one is kept exact, as the exam saw it.
        network = self.instinct.target
        blank.instinct.target = network if self.provable else network.astype(np.float16).astype(np.float32)
        return blank.dump()

    def load(self, arrays: Arrays) -> None:
        for part in self.shapes, self.instinct, self.memory, self.history, self.diary:
            part.load(arrays)

    def inspect(self, arrays: Arrays) -> None:
        checks.inspect(arrays, self.grid, self.dump())
