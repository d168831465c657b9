from collections.abc import Sequence
from functools import partial

import pytest

from learner import exam
from learner.exam.candidate import Candidate
from learner.games.board import EMPTY, legal_moves, set_of, trace
from learner.games.opponents import minimax_options
from learner.games.rules import built_in
from learner.training.brain import Brain
from tests.learner.training import CLASSIC, position_after, practise, rules_of


def perfect_but_for(position: int, square: int) -> exam.Policy:
    """Minimax, with one more move among its options."""

    def policy(here: int) -> Sequence[int]:
        return [*minimax_options(CLASSIC, here), *([square] if here == position else [])]

    return policy


def test_random_play_gets_its_known_rates() -> None:
    report = exam.examine(CLASSIC, partial(legal_moves, size=9))
    assert report.against_random[0] == pytest.approx((737 / 1260, 160 / 1260, 363 / 1260))
    assert report.against_random[1] == pytest.approx(report.against_random[0][::-1])
    assert (report.unbeatable, report.flawless) == (False, False)


def test_one_losing_move_among_its_options_makes_a_player_beatable() -> None:
    policy = perfect_but_for(position_after(4), 1)
    report = exam.examine(CLASSIC, policy)
    assert (report.unbeatable, report.flawless, report.weak_spots) == (False, False, 1)
    assert exam.mistakes(CLASSIC, policy) == {(position_after(4), 1)}
    assert exam.refutation(CLASSIC, policy, "unbeatable") == (4, 1)
    assert exam.still_refutes(policy, (4, 1))
    assert not exam.still_refutes(partial(minimax_options, CLASSIC), (4, 1))


def test_giving_away_a_win_is_a_flaw_but_not_a_defeat() -> None:
    policy = perfect_but_for(position_after(4, 1), 7)
    report = exam.examine(CLASSIC, policy)
    assert exam.verdict(CLASSIC, position_after(4, 1), 7) == (1, 0)
    assert (report.unbeatable, report.flawless, report.weak_spots) == (True, False, 1)
    assert trace(exam.refutation(CLASSIC, policy, "flawless") or ())[-1] == position_after(4, 1, 7)


def test_a_player_that_sometimes_moves_at_random_is_judged_as_people_meet_it() -> None:
    slipping = Candidate(lambda positions: [minimax_options(CLASSIC, position) for position in positions], slips=0.05)
    report = exam.examine(CLASSIC, slipping)
    assert (report.unbeatable, report.flawless, report.weak_spots) == (False, False, 0)
    assert all(rates.loss > 0 for rates in report.against_random)


def test_a_table_with_no_weak_spot_is_still_beatable() -> None:
    brain = practise(Brain(rules_of(2, 2, [[0, 1], [2, 3]]), "table"), 2000)
    report = exam.examine(brain.rules, brain.candidate())
    assert (report.weak_spots, report.unbeatable) == (0, False)
    assert not brain.meets("unbeatable")
    assert brain.milestones == {}


def test_a_mistake_that_it_cannot_reach_does_not_count() -> None:
    only_after_a_blunder = position_after(4, 1, 0)
    assert exam.examine(CLASSIC, perfect_but_for(only_after_a_blunder, 2)).flawless


def test_losing_from_a_lost_start_is_no_defeat() -> None:
    rules = rules_of(2, 2, [[0, 1], [0, 2]])
    report = exam.examine(rules, partial(minimax_options, rules))
    assert exam.solve(rules).values[EMPTY] == 1
    assert report.against_random[1].loss > 0
    assert (report.unbeatable, report.flawless) == (True, True)


def test_a_large_board_gets_repeatable_samples_and_no_verdict() -> None:
    rules, policy = built_in("5x5"), partial(legal_moves, size=25)
    report = exam.examine(rules, policy)
    assert report == exam.examine(rules, policy)
    assert (report.unbeatable, report.flawless, report.weak_spots) == (None, None, None)
    assert report.against_casual is not None
    assert report.against_casual[0].loss > report.against_random[0].loss


def test_shapes_that_no_game_can_reveal_are_not_findable() -> None:
    rules = rules_of(3, 3, [[0, 1], [0, 1, 2], [3, 4, 5, 6, 7, 8]])
    assert exam.findable_shapes(rules) == {set_of([0, 1])}
