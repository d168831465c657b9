from random import Random

import pytest

from learner import exam
from learner.games.board import trace
from learner.games.opponents import random_player
from learner.games.rules import built_in, play
from learner.methods.linear import RATE, Linear
from learner.training.brain import Brain
from tests.learner.training import CLASSIC, position_after, practise


def test_the_features_count_the_shapes_that_only_one_player_is_in() -> None:
    # X X .
    # . O .   X has just moved: the left column with one mark, the top row with two.
    # . . .   O has the middle row and one diagonal to itself.
    assert Linear(9, CLASSIC.shapes).features(position_after(0, 4, 1)) == [1, 1, 1, 0, 2, 0, 0]


def test_the_critic_gives_a_last_board_the_result_and_any_other_its_successors_estimate() -> None:
    linear, game = Linear(9, CLASSIC.shapes), CLASSIC.game((0, 3, 1, 4, 2))
    linear.w = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]
    boards = trace(game.moves)
    expected = {boards[turn]: linear.value(boards[turn + 2]) for turn in (1, 2, 3)}
    assert dict(linear.critic(game)) == {**expected, boards[4]: -100, boards[5]: 100}


def test_the_generalizer_takes_one_least_mean_squares_step() -> None:
    linear, board = Linear(9, CLASSIC.shapes), position_after(0, 4, 1)
    linear.generalize(board, 100)
    assert linear.w == pytest.approx([RATE * 100 * feature for feature in linear.features(board)])


@pytest.mark.parametrize(("game", "sign"), [("classic", 1), ("misere", -1)])
def test_it_learns_whether_completing_a_shape_is_good(game: str, sign: int) -> None:
    rules = built_in(game)
    linear = practise(Brain(rules, "linear"), 500).learner
    weights = linear.weights()
    assert sign * (weights["mine, 3 in a shape"] - weights["mine, 2 in a shape"]) > 0
    assert all(rates.win > 2 * rates.loss for rates in exam.examine(rules, linear.options).against_random)


def test_the_same_code_learns_a_larger_board() -> None:
    rules = built_in("5x5")
    linear = practise(Brain(rules, "linear"), 400).learner
    assert all(rates.win > 0.85 for rates in exam.examine(rules, linear.options).against_random)


@pytest.mark.parametrize("seed", range(5))
def test_the_default_run_of_selfplay_shows_progress(seed):
    brain, rng = Brain(CLASSIC, "linear"), Random(seed)
    for _ in range(200):
        brain.practise(rng)
    assert sum(rates.win for rates in exam.examine(CLASSIC, brain.candidate()).against_random) / 2 > 0.7


@pytest.mark.parametrize("age", [0, 20, 500])
def test_a_rewarded_moves_rating_never_falls(age):
    linear, rng, player = practise(Brain(CLASSIC, "linear"), age).learner, Random(0), random_player(CLASSIC)
    for game in (play(CLASSIC, player, player, rng) for _ in range(50)):
        if (side := game.outcome.winner) is not None:
            boards = trace(game.moves)[side + 1 :: 2]
            before = [linear.value(board) for board in boards]
            linear.learn(game._replace(side=side, match=1))
            assert all(linear.value(board) >= value for board, value in zip(boards, before, strict=True))
