"""`discovery` as snapshot formats 1 and 2 hold it: whatever differs from today's."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

import numpy as np

from learner.games.board import Game, Grid, Player, Position, trace
from learner.legacy import layout
from learner.legacy.diary import Diary
from learner.legacy.instinct import Instinct
from learner.legacy.sparring import Sparring
from learner.legacy.stand_in import NAMES, StandIn
from learner.legacy.tuning import TUNING, Tuning
from learner.methods import discovery
from learner.methods.base import Arrays, Belief, Learner
from learner.methods.discovery.choice import Feel
from learner.methods.discovery.curiosity import Prover, experimenter
from learner.methods.discovery.habits import Habits, Scoring
from learner.methods.discovery.memory import Memory
from learner.methods.discovery.shapes import Limits, Shapes
from learner.pauses import may_pause


class Discovery(discovery.Discovery):
    default_tuning = TUNING
    as_a_pupil = (("studious", True),)
    tuning: Any
    instinct: Any
    diary: Diary

    def __init__(self, size: int, tuning: Tuning = TUNING) -> None:
        Learner.__init__(self, size)
        self.tuning, self.grid = tuning, Grid.of(size)
        self.provable = size <= tuning.small_board
        self._be_born()

    def _be_born(self) -> None:
        size, tuning = self.size, self.tuning
        self.shapes = Shapes(cast(Limits, tuning))
        self.instinct = Instinct(size, self.shapes, tuning)
        self.sparring = Sparring(self.instinct)
        self.stand_in: StandIn | None = None
        self.memory = Memory(size, tuning.positions, tuning.haste)
        self.history = Habits(cast(Scoring, tuning))
        self.diary = Diary(size, tuning.diary)

    # Choosing

    @property
    def feel(self) -> Feel:
        return cast(Feel, self.stand_in or self.instinct)

    @property
    def _cautious(self) -> bool:
        """Whether it keeps to the moves that are proved safe. With a stand-in, it always has.

        Once it has mastered the game, only a habit can lead it to where its play is not covered.
        """
        return self.stand_in is not None or super()._cautious

    def _feel_for(self, positions: Sequence[Position]) -> Feel:
        return self.stand_in or super()._feel_for(positions)

    def self_play(self) -> tuple[Player, Player]:
        player: Player
        if self.memory.explored:
            player = self.choose
        elif self.shapes.calm < self.tuning.calm_games_per_square * self.size:
            player = experimenter(self.shapes, self.size)
        elif self.provable and (self.stand_in or self.instinct.games >= self.tuning.sparring):
            player = Prover(self.memory, self.feel, self.tuning).play
        elif self.stand_in and (trial := self.stand_in.trial(self.instinct)):
            return trial
        else:
            return self.sparring.players()
        return player, player

    # Learning

    def _absorb(self, game: Game) -> int:
        """Hand the game to the parts, and return how many of its positions were new."""
        may_pause()
        # People's games train the network only in childhood, and a repeated game only once, so they cannot spoil it.
        trusted = game.match is None or self.tuning.studious
        teaches = trusted or (self.instinct.games < self.tuning.childhood and not self.diary.has_seen(game))
        if self.stand_in and self.diary.whole and not self.diary.origin:
            self._begin_diary(self.stand_in)
        self.diary.write(game)
        self.history.learn(game)
        if self.memory.explored:
            return 0

        positions, believed = trace(game.moves), self.shapes.believed
        if self.stand_in and not self.provable:
            self.stand_in.judge(game, self.instinct)
        self.shapes.learn(game, positions[-1])
        if teaches and not self._instinct_rests:
            if game.match is None and game.side is None:
                self.sparring.learn(game)
            self.instinct.learn(game, positions, self._steps(game, self.shapes.believed != believed))
            if self.stand_in and self.stand_in.games < self.tuning.childhood:
                self.stand_in.learn(game, positions, self.memory)
        new_positions = self.memory.learn(game, positions) if self.provable or game.match is not None else 0
        self._grow_up()
        return new_positions

    def _steps(self, game: Game, beliefs_changed: bool) -> int:
        """How long instinct studies. Study can unsettle flawless play, so a match must give it a reason to."""
        study = self.tuning.study(self.size)
        if game.match is None:
            return int(max(study.steps, study.match_steps - self.instinct.games))
        lost = game.side is not None and game.outcome.score(game.side) < 0
        if lost or self.tuning.studious or self.instinct.games < self.tuning.infancy:
            return int(study.match_steps)
        return study.steps if beliefs_changed else 0

    @property
    def _instinct_rests(self) -> bool:
        return self.memory.proof_closed and not self.stand_in

    def _grow_up(self) -> None:
        if self.stand_in and self.stand_in.is_overtaken(self.instinct, self.memory):
            self.stand_in = None
        if self._instinct_rests and self.instinct.adam.steps:
            self.instinct.rest()
        if not self.provable and not self.stand_in:
            self.memory.capacity = self.tuning.large_positions

    def forget(self, matches: Collection[int]) -> None:
        """A diary that does not start at its birth is lived again from its origin."""
        unwanted, diary = set(matches), self.diary
        if self.memory.mastered or not diary.origin:
            super().forget(unwanted)
            return
        self._be_born()
        self.load(diary.origin)
        self.history.forget(unwanted)
        for game in diary:
            if game.match not in unwanted:
                self._absorb(game)

    def emigrate(self) -> None:
        journals = [self.history, Habits(self.tuning)]
        if self.diary.origin:
            journals[1].load(self.diary.origin)
        matches = {entry.match for habits in journals for entry in habits.journal}
        matches |= {game.match for game in self.diary if game.match is not None}
        # In the same order, since the latest habit wins. The diary keeps -1 for practice.
        numbers = {match: number for number, match in enumerate(sorted(matches), -1 - len(matches))}
        for habits in journals:
            habits.renumber(numbers)
        self.diary.renumber(numbers)
        if self.diary.origin:
            self.diary.origin = {**self.diary.origin, **journals[1].dump()}

    # Brains that release 1.0 raised

    def catch_up(self, game: Game) -> None:
        self.history.learn(game)
        if not self.memory.explored:
            positions = trace(game.moves)
            self.stand_in = self.stand_in or StandIn(self.size, self.shapes)
            self.shapes.learn(game, positions[-1])
            self.stand_in.learn(game, positions, self.memory)
            self.memory.learn(game, positions)

    def _begin_diary(self, stand_in: StandIn) -> None:
        if not self.provable:  # To make room for the network. Positions that prove nothing never sway a move.
            self.memory.keep_proved(self.memory.capacity)
        self.diary.origin = _dumped(self.shapes, stand_in, self.memory, self.history)

    # Showing its mind

    def beliefs(self) -> Sequence[Belief]:
        return self.shapes.beliefs(self.shapes.suspects if self.stand_in else sorted(self.shapes.believed))

    def weights(self) -> Mapping[str, float]:
        """The stand-in's weights, or else the sum of the squared weights in each of the network's layers."""
        if self.stand_in:
            return dict(zip(NAMES, self.stand_in.weights, strict=True))
        return {f"layer {n}": float((layer**2).sum()) for n, layer in enumerate(self.instinct.average.layers, 1)}

    def claims_unbeatable(self) -> bool:
        proved = self.memory.mastered or (self.stand_in is not None and self.memory.proof_closed)
        return proved and not self._has_a_risky_habit()

    # Snapshots

    def dump(self) -> Arrays:
        return _dumped(self.shapes, self.instinct, self.sparring, self.stand_in, self.memory, self.history, self.diary)

    def inspect(self, arrays: Arrays) -> None:
        layout.inspect(arrays, self.size, self.tuning)

    def load(self, arrays: Arrays) -> None:
        for part in self.shapes, self.memory, self.history:
            part.load(arrays)
        if "weights" in arrays and not self.memory.explored:
            self.stand_in = StandIn(self.size, self.shapes)
            self.stand_in.load(arrays)
        if "weights" in arrays and "network" not in arrays:  # Format 1.
            self.diary.whole = self.stand_in is not None
        else:
            for new_part in self.instinct, self.sparring, self.diary:
                new_part.load(arrays)
        self._grow_up()


def _dumped(*parts: Any) -> Arrays:
    arrays = {name: array for part in parts if part for name, array in part.dump().items()}
    return arrays | {name: arrays[name].astype(np.int32) for name in ("harmless", "endings")}
