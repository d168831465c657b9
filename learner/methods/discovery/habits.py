"""Which of its moves paid off against people.

The journal of recent matches is all that is stored. The records are derived from it,
so taking matches out leaves the habits that the others built.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from learner.games.board import Game, Position, trace
from learner.methods.base import Arrays, Habit
from learner.methods.discovery.diary import NONE

JOURNAL = 1000
"""How many matches it keeps."""
RECENCY, REWARDS = 0.875, {1: 1.0, 0: -0.1, -1: -3.0}
"""After each match with a move in it: score = RECENCY * score + the reward for its result."""
STRONG = 2.0
"""Wins in a row give 1, 1.9, 2.6 and never 8, from where two losses give 4 and 0.5."""
FAINT = 0.05
"""A record closer to zero than this no longer breaks ties."""
SHYEST = -10.0
"""Scores below this make it no shyer of a move, so that no number of losses stops it from blocking."""


class Entry(NamedTuple):
    match: int
    clock: int
    side: int
    result: int
    moves: bytes

    @property
    def own_moves(self) -> Iterable[tuple[Position, int]]:
        return zip(trace(self.moves)[self.side :: 2], self.moves[self.side :: 2], strict=False)


class Record(NamedTuple):
    """How one move has fared."""

    score: float = 0.0
    clock: int = 0
    taught_in: tuple[int, ...] = ()
    cost: int = 0

    def at(self, clock: int, half_life: int) -> float:
        """The score, worn down by the practice since."""
        return float(self.score * 0.5 ** ((clock - self.clock) / half_life))

    def then(self, entry: Entry, half_life: int) -> "Record":
        """The record after one more match in which the move was made."""
        score, taught_in, cost = self.at(entry.clock, half_life), self.taught_in, self.cost
        if entry.result > 0:
            if score <= 0:  # A win resets a negative score, so three in a row always make a habit.
                score, taught_in = 0.0, ()
            taught_in += (entry.match,)
        elif entry.result < 0 and score >= STRONG:
            cost += 1
        return Record(RECENCY * score + REWARDS[entry.result], entry.clock, taught_in, cost)


NO_RECORD = Record()


def games_to_turn(strength: float) -> int:
    """How many wins in a row take a record to strong, or how many losses take it out."""
    record, strong, games = Record(strength * STRONG), strength >= 1, 0
    while (record.score >= STRONG) == strong and games < JOURNAL:
        record, games = record.then(Entry(0, 0, 0, -1 if strong else 1, b""), half_life=1), games + 1
    return games


class Habits:
    def __init__(self, half_life: int) -> None:
        self.half_life = half_life
        self.clock = 0
        """Practice games so far."""
        self.journal: list[Entry] = []
        self.records: dict[tuple[Position, int], Record] = {}
        self._once_strong: dict[tuple[Position, int], None] = {}

    def learn(self, game: Game) -> None:
        if game.match is None:
            self.clock += 1
        elif game.side is not None:
            result = game.outcome.score(game.side)
            self._add(Entry(game.match, self.clock, game.side, result, bytes(game.moves)))
            if len(self.journal) > JOURNAL:
                # Dropping any entry means deriving every record again, so a tenth of them go at once.
                self._rewrite(self.journal[JOURNAL // 10 :])

    def forget(self, matches: Collection[int]) -> None:
        """A loss that wore down someone else's habit stays, as nobody's, or that habit would come back."""
        unwanted, journal = set(matches), self.journal
        self._rewrite([])
        for entry in journal:
            if entry.match not in unwanted:
                self._add(entry)
            elif entry.result < 0 and any(self._is_strong(move, entry.clock) for move in entry.own_moves):
                self._add(entry._replace(match=NONE))

    def renumber(self, numbers: Mapping[int, int]) -> None:
        self._rewrite([entry._replace(match=numbers[entry.match]) for entry in self.journal])

    def leanings(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        """The scores of those moves that have one worth heeding."""
        if not self.records:
            return {}
        records = {square: self.records.get((position, square), NO_RECORD) for square in squares}
        scores = {square: record.at(self.clock, self.half_life) for square, record in records.items()}
        return {square: score for square, score in scores.items() if abs(score) >= FAINT}

    def takeover(self, position: Position, leanings: dict[int, float]) -> int | None:
        """The move of a strong habit; of several, the one that was rewarded last."""
        strong = [square for square, score in leanings.items() if score >= STRONG]
        return max(strong, key=lambda square: self.records[position, square].taught_in[-1], default=None)

    def habit(self, position: Position, square: int) -> Habit | None:
        if (record := self.records.get((position, square))) is None:
            return None
        return Habit(position, square, record.at(self.clock, self.half_life) / STRONG, record.taught_in, record.cost)

    @property
    def ever_strong(self) -> bool:
        return bool(self._once_strong)

    def once_strong(self) -> list[Habit]:
        return [habit for move in self._once_strong if (habit := self.habit(*move))]

    def _is_strong(self, move: tuple[Position, int], clock: int) -> bool:
        return self.records.get(move, NO_RECORD).at(clock, self.half_life) >= STRONG

    def _add(self, entry: Entry) -> None:
        self.journal.append(entry)
        for move in entry.own_moves:
            record = self.records[move] = self.records.get(move, NO_RECORD).then(entry, self.half_life)
            if record.score >= STRONG:
                self._once_strong[move] = None

    def _rewrite(self, journal: list[Entry]) -> None:
        self.journal, self.records, self._once_strong = [], {}, {}
        for entry in journal:
            self._add(entry)

    def dump(self) -> Arrays:
        return {
            "clock": np.array(self.clock),
            "journal": np.array([(*entry[:-1], len(entry.moves)) for entry in self.journal], np.int64),
            "journal_moves": np.frombuffer(b"".join(entry.moves for entry in self.journal), np.uint8),
        }

    def load(self, arrays: Arrays) -> None:
        self.clock = int(arrays["clock"])
        moves, start, journal = arrays["journal_moves"].tobytes(), 0, []
        for match, clock, side, result, length in arrays["journal"].tolist():
            journal.append(Entry(match, clock, side, result, moves[start : start + length]))
            start += length
        self._rewrite(journal)
