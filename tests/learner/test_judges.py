from dataclasses import replace

from learner.exam.judges import Mistake, judge_for
from learner.exam.skills import Oversight, Skill
from learner.games.rules import built_in
from tests.learner.training import CLASSIC, position_after

# O answers a corner with an edge, and then fails to block the left column.
LOST = (0, 1, 3, 4, 6)


def test_on_a_small_board_every_mistake_is_found():
    judge = judge_for(CLASSIC)
    assert judge.exact
    assert judge.mistakes(LOST) == {1: Mistake(0, -1, [4])}
    assert judge.oversights(LOST) == {3: Oversight(Skill.BLOCK, [6])}
    assert (list(judge.slips(LOST)), judge.verdict(position_after(0), 1)) == ([1], (0, -1))


def test_on_a_large_board_only_what_is_near_is_found():
    judge, moves = judge_for(built_in("4x4")), (0, 4, 1, 5, 2, 9, 3)
    assert not judge.exact
    assert (judge.mistakes(moves), judge.verdict(position_after(0), 1)) == ({}, None)
    assert (list(judge.slips(moves)), judge.forced(position_after(*moves[:6]), 1)) == ([5], 1)


def test_with_no_shapes_nothing_is_found_however_small_the_board():
    judge = judge_for(replace(CLASSIC, shapes=()))
    assert not judge.exact
    assert (judge.mistakes(LOST), judge.oversights(LOST), judge.forced(position_after(*LOST[:4]), 1)) == ({}, {}, 0)
