"""Boards where marks fall: their rules, who may play them, and their exam."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import Basis, Brain, Learner, MethodError, Thought, exam
from learner.exam import strength
from learner.exam.candidate import Candidate
from learner.exam.skills import Skill, puzzles
from learner.games.board import (
    EMPTY,
    MAX_SQUARES,
    after,
    halves,
    packed,
    position_of,
    predecessors,
    to_text,
    trace,
    unpacked,
)
from learner.games.opponents import foresee, random_player
from learner.games.rules import RulesError, built_in, checked_key, from_key, parse, play
from tests.learner.training import CLASSIC, practise, rules_of

FOUR = built_in("7x6")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)


def random_game(seed, rules=FOUR):
    return play(rules, random_player(rules), random_player(rules), Random(seed))


def test_four_in_a_row_has_69_lines_and_starts_on_the_bottom_row():
    assert (len(FOUR.shapes), FOUR.legal_moves(EMPTY)) == (69, tuple(range(35, 42)))
    assert FOUR.legal_moves(after(EMPTY, 38)) == (31, 35, 36, 37, 39, 40, 41)
    assert from_key(FOUR.key) == checked_key(FOUR.key) == FOUR != replace(FOUR, falls=False)


@seeded
@given(st.integers(0, 10_000))
def test_every_position_of_a_game_can_be_written_stored_and_read(seed):
    positions = trace(random_game(seed).moves)
    assert [FOUR.position(to_text(position, 42)) for position in positions] == positions
    assert unpacked(packed(positions, 42)) == [position_of(*halves(position)) for position in positions] == positions
    assert positions[-2] in predecessors(positions[-1])
    assert FOUR.grid.successors(positions[3]) == {s: after(positions[3], s) for s in FOUR.legal_moves(positions[3])}


def test_positions_of_small_boards_are_the_numbers_that_were_released():
    assert trace([4, 0])[-1] == 1 << 4 | 1 << MAX_SQUARES


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([3], "square 3 would float; a mark in column 4 falls to 38"),
        ([38, 38], "square 38 is already taken; a mark in column 4 falls to 31"),
        ([35, 28, 21, 14, 7, 0, 0], "square 0 is in column 1, which is full"),
    ],
)
def test_a_move_that_cannot_be_made_is_explained(moves, cause):
    with pytest.raises(RulesError, match=cause):
        FOUR.game(moves)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("X" + "." * 41, "square 0, in column 1, is floating"), ("." * 28 + "X......O......", "cannot have fallen")],
)
def test_a_position_that_cannot_arise_is_explained(text, cause):
    with pytest.raises(RulesError, match=cause):
        FOUR.position(text)


@pytest.mark.parametrize(("line", "cause"), [("rows = 8", "from 1 to 7"), ("rows = 7\nfalls = 2", "true or false")])
def test_a_rules_file_has_limits(line, cause):
    with pytest.raises(RulesError, match=cause):
        parse(f'{line}\ncolumns = 7\nshapes = [[0, 48]]\ncompleting = "wins"')


class Unaware(Learner):
    def think(self, position):
        return Thought([], [0], Basis.GUESS)

    def learn(self, game):
        return []

    def dump(self):
        return {}

    def load(self, arrays):
        pass


class Aware(Unaware):
    def __init__(self, size, grid):
        super().__init__(size)
        self.grid = grid

    def think(self, position):
        return Thought([], self.grid.legal_moves(position), Basis.GUESS)


@pytest.mark.parametrize("rules", [FOUR, replace(CLASSIC, falls=True), rules_of(6, 6, [[0, 35]])])
def test_a_method_plays_the_new_boards_only_if_it_opts_in(rules):
    with pytest.raises(MethodError, match="takes no `grid`"):
        Brain(rules, Unaware)
    assert practise(Brain(rules, Aware), 2).games == 2


def test_on_3x3_no_method_is_shown_the_rows_and_columns():
    assert [Brain(rules, Aware).learner.grid.rows for rules in (CLASSIC, built_in("4x4"))] == [1, 4]


def test_its_puzzles_have_only_legal_answers_and_one_more_skill():
    sheets = puzzles(FOUR)
    assert list(sheets) == [Skill.WIN, Skill.BLOCK, Skill.FORK, Skill.STOP_FORK, Skill.STAY_CLEAR]
    assert all(p.answers < set(FOUR.legal_moves(p.position)) for sheet in sheets.values() for p in sheet)
    for position, answers in sheets[Skill.STAY_CLEAR]:
        assert answers == {s for s in FOUR.legal_moves(position) if foresee(FOUR, after(position, s), 1) < 1}


@pytest.mark.parametrize("rules", [FOUR, replace(FOUR, completing_wins=False)])
def test_the_ladders_search_never_does_worse_than_plain_minimax(rules):
    positions = [position for seed in range(6) for position in trace(random_game(seed, rules).moves)[-6:-1]]
    for position, options in zip(positions, strength.search(rules, 3)(positions), strict=True):
        assert {-foresee(rules, after(position, square), 2) for square in options} == {foresee(rules, position, 3)}


def test_strength_rises_with_play_and_there_is_no_verdict():
    players = FOUR.legal_moves, *(Candidate(strength.search(FOUR, depth)) for depth in (2, 4))
    reports = [exam.examine(FOUR, player) for player in players]
    assert [report.strength for report in reports] == pytest.approx([0, 1000, 1100], abs=200)
    assert {(report.unbeatable, report.flawless, report.weak_spots) for report in reports} == {(None, None, None)}
    assert strength.rating([0] * 4) < strength.rating([1, 1, 1, 0.9]) < strength.rating([1] * 4)


@pytest.mark.parametrize(
    ("method", "games", "tuning"), [("discovery", 120, {"calm_games_per_square": 0}), ("linear", 400, {})]
)
@pytest.mark.slow
def test_it_is_learned(method, games, tuning):
    assert exam.examine(FOUR, practise(Brain(FOUR, method, tuning=tuning), games).candidate()).strength > 250
