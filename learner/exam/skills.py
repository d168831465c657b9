"""The exam's report card: how often a player shows each skill, on a fixed set of puzzles. No method sees any of it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from learner.exam.candidate import Candidate
from learner.games.board import Grid, Position, Squares, after, halves, position_of, squares_in, trace
from learner.games.opponents import casual
from learner.games.rules import Rules, play

PUZZLES = 60
"""For each skill, if that many come up in `GAMES` games between casual players."""
GAMES = 400
FEWEST_PUZZLES = 10
RETRIED = 8
LEARNED = 0.95
"""The score at which a skill becomes a milestone."""


class Skill(StrEnum):
    # Where completing a shape wins. A fork is two squares, either of which would complete one.
    WIN = "win"
    BLOCK = "block"
    FORK = "fork"
    STOP_FORK = "stop fork"
    STAY_CLEAR = "stay clear"
    """Where marks fall: it doesn't play under the other's winning square."""
    # Where it loses. A player is cornered when every free square would complete one.
    DODGE = "dodge"
    CORNER = "corner"
    ESCAPE = "escape"


class Puzzle(NamedTuple):
    position: Position
    answers: frozenset[int]

    def score(self, player: Candidate, grid: Grid) -> float:
        """The chance that the player gets it right."""
        chances = player.chances(self.position, grid.legal_moves(self.position))
        return sum(chance for square, chance in chances.items() if square in self.answers)


def report_card(rules: Rules, player: Candidate) -> dict[Skill, float]:
    """The share of each skill's puzzles that it gets right."""
    sheets = puzzles(rules)
    player.prepare(puzzle.position for sheet in sheets.values() for puzzle in sheet)
    return {
        skill: round(sum(puzzle.score(player, rules.grid) for puzzle in sheet) / len(sheet), 6)
        for skill, sheet in sheets.items()
    }


def grade(rules: Rules, scores: Mapping[Skill, float]) -> int:
    """A report card as one figure: 0 for doing no better than random moves, and 100 for getting every puzzle right."""
    luck = sum(
        fmean(len(puzzle.answers) / len(rules.legal_moves(puzzle.position)) for puzzle in sheet)
        for sheet in puzzles(rules).values()
    )
    return max(0, round(100 * (sum(scores.values()) - luck) / (len(scores) - luck))) if scores else 0


class Tester:
    """Finds the skills that are learned. For as long as one is not, a few puzzles that were missed before show it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._missed: dict[Skill, Sequence[Puzzle]] = {}

    def learned(self, player: Candidate, skills: Sequence[Skill]) -> list[Skill]:
        for skill in skills:
            self._missed.setdefault(skill, puzzles(self._rules)[skill][: 2 * RETRIED])
        player.prepare(puzzle.position for skill in skills for puzzle in self._missed[skill])
        return [skill for skill in skills if self._passes(player, skill)]

    def _passes(self, player: Candidate, skill: Skill) -> bool:
        sheet, grid = puzzles(self._rules)[skill], self._rules.grid

        def fails(on: Sequence[Puzzle]) -> bool:
            return round(1 - sum(1 - puzzle.score(player, grid) for puzzle in on) / len(sheet), 6) < LEARNED

        if fails(self._missed[skill]):
            return False
        player.prepare(puzzle.position for puzzle in sheet)
        self._missed[skill] = sorted(sheet, key=lambda puzzle: puzzle.score(player, grid))[:RETRIED]
        return not fails(sheet)


@lru_cache(maxsize=64)
def puzzles(rules: Rules) -> Mapping[Skill, Sequence[Puzzle]]:
    """The skills that make sense in these rules, each with positions in which some moves show it and others do not."""
    rng, player = Random(0), casual(rules)
    posers = (_FALLING if rules.falls else _ATTACK) if rules.completing_wins else _AVOIDANCE
    if rules.falls and not rules.completing_wins and not rules.small:
        posers = {Skill.DODGE: _dodges}  # With a move in each column, traps are too rare to look for.
    sheets: dict[Skill, dict[Position, Puzzle]] = {skill: {} for skill in posers}
    for _ in range(GAMES):
        if not (wanted := [skill for skill, sheet in sheets.items() if len(sheet) < PUZZLES]):
            break
        for position in trace(play(rules, player, player, rng).moves)[:-1]:
            for skill in wanted:
                if 0 < len(answers := posers[skill](rules, position)) < len(rules.legal_moves(position)):
                    sheets[skill][position] = Puzzle(position, frozenset(answers))
    return {skill: list(sheet.values())[:PUZZLES] for skill, sheet in sheets.items() if len(sheet) >= FEWEST_PUZZLES}


def _gaps(rules: Rules, held: Squares, blocked: Squares, lacking: int) -> list[Squares]:
    """The missing squares of each shape that a player lacks just so many squares of."""
    return [gap for shape in rules.shapes if not shape & blocked and (gap := shape & ~held).bit_count() == lacking]


def _winning(rules: Rules, held: Squares, blocked: Squares) -> Squares:
    """The squares that would complete a shape, whether or not they can be taken yet."""
    return sum(set(_gaps(rules, held, blocked, 1)))


def _passed(position: Position) -> Position:
    return position_of(*reversed(halves(position)))


def completing(rules: Rules, position: Position) -> set[int]:
    """The moves that complete a shape."""
    mine, yours = halves(position)
    return set(squares_in(_winning(rules, mine, yours) & rules.grid.playable(mine | yours)))


def threatened(rules: Rules, position: Position) -> set[int]:
    """Those of who has just moved, if the other passed."""
    return completing(rules, _passed(position))


def _blocks(rules: Rules, position: Position) -> set[int]:
    threats = threatened(rules, position)
    return threats if len(threats) == 1 and not completing(rules, position) else set()


def _forking(rules: Rules, position: Position) -> set[int]:
    """The moves that make a fork and leave the other side nothing to complete."""
    (mine, yours), grid, forks = halves(position), rules.grid, set()
    ready, pairs = _winning(rules, mine, yours), set(_gaps(rules, mine, yours, 2))
    for square in _safe(rules, position) if ready or pairs else ():
        taken = mine | yours | 1 << square
        wins = ready | sum([pair ^ 1 << square for pair in pairs if pair >> square & 1])
        # Where marks fall, the second may lie on top of the first, so that the block opens it.
        first = wins.bit_count() > 1 and wins & grid.playable(taken)
        if first.bit_count() > 1 or (first and wins & grid.playable(taken | first)):
            forks.add(square)
    return forks


def _is_quiet(rules: Rules, position: Position) -> bool:
    return not completing(rules, position) and not threatened(rules, position)


def _forks(rules: Rules, position: Position) -> set[int]:
    return _forking(rules, position) if _is_quiet(rules, position) else set()


def _fork_stoppers(rules: Rules, position: Position) -> set[int]:
    """When the other side has a fork coming: the moves after which it has none, by a block or by a threat."""
    if not _forks(rules, _passed(position)) or _forks(rules, position):
        return set()
    return {square for square in _safe(rules, position) if not _forking(rules, after(position, square))}


def _safe(rules: Rules, position: Position) -> set[int]:
    """The moves that leave the other side nothing to complete."""
    mine, yours = halves(position)
    threats = _winning(rules, yours, mine)
    return {
        square
        for square in rules.legal_moves(position)
        if not threats & rules.grid.playable(mine | yours | 1 << square)
    }


def _clear(rules: Rules, position: Position) -> set[int]:
    """With nothing to take or to block, a move can only be unsafe by lying under the other's winning square."""
    return _safe(rules, position) if _is_quiet(rules, position) else set()


def _dodges(rules: Rules, position: Position) -> set[int]:
    return set(rules.legal_moves(position)) - completing(rules, position)


def _cornering(rules: Rules, position: Position) -> set[int]:
    if position.bit_count() + 1 >= rules.size:
        return set()
    return {square for square in _dodges(rules, position) if not _dodges(rules, after(position, square))}


def _corners(rules: Rules, position: Position) -> set[int]:
    """Only where dodging alone would not find them."""
    answers = _cornering(rules, position)
    return answers if answers != _dodges(rules, position) else set()


def _escapes(rules: Rules, position: Position) -> set[int]:
    dodges = _dodges(rules, position)
    answers = {square for square in dodges if not _cornering(rules, after(position, square))}
    return answers if answers != dodges else set()


_ATTACK = {Skill.WIN: completing, Skill.BLOCK: _blocks, Skill.FORK: _forks, Skill.STOP_FORK: _fork_stoppers}
_FALLING = {**_ATTACK, Skill.STAY_CLEAR: _clear}
_AVOIDANCE = {Skill.DODGE: _dodges, Skill.CORNER: _corners, Skill.ESCAPE: _escapes}
