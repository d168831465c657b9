from dataclasses import replace

import pytest

from learner.exam import judges
from learner.exam.judges import Claim, Deed, Mistake, Slip, judge_for
from learner.games.board import Side
from learner.games.rules import built_in
from tests.learner.training import CLASSIC, dropped, position_after

FOUR = built_in("7x6")
# O answers a corner with an edge, and then fails to block the left column.
LOST = (0, 1, 3, 4, 6)
SLOW_LOSS = "757757552772222531115333311231444"


def found(columns):
    moves = dropped(columns)
    slip = judge_for(FOUR).slip(moves, FOUR.game(moves).outcome.winner)
    return slip and (slip.turn + 1, sorted(map(FOUR.grid.column, slip.better)), slip.claim)


def test_on_a_small_board_every_mistake_is_found():
    judge = judge_for(CLASSIC)
    assert judge.exact
    assert judge.mistakes(LOST) == {1: Mistake(0, -1, [4])}
    assert (judge.slip(LOST, Side.X), judge.verdict(position_after(0), 1)) == (Slip(1, (4,), Claim.SAVES), (0, -1))


@pytest.mark.parametrize(
    ("columns", "move", "better"),
    [("4433526", 4, [2, 5]), ("7677751345155373364614", 15, [1, 4, 6]), ("3151436", 4, [2, 4, 6])],
)
def test_it_blames_the_last_move_that_let_in_a_near_win(columns, move, better):
    assert found(columns) == (move, better, Claim.HOLDS)


def test_a_slow_loss_is_solved_backwards_and_past_the_budget_nobody_is_blamed(monkeypatch):
    assert found(SLOW_LOSS) == (22, [2], Claim.SAVES)
    monkeypatch.setattr(judges, "BUDGET", 100)
    assert found(SLOW_LOSS) is None


@pytest.mark.parametrize("columns", ["4433526", SLOW_LOSS])
def test_every_other_move_is_punished_to_the_end(columns):
    judge, game = judge_for(FOUR), FOUR.game(dropped(columns))
    slip = judge.slip(game.moves, game.outcome.winner)
    start = game.moves[: slip.turn]
    for square in set(FOUR.legal_moves(position_after(*start))) - set(slip.better):
        line = judge.punishment(game.moves, game.outcome.winner, square)
        assert (line[0], FOUR.game([*start, *line]).outcome) == (square, game.outcome)


def test_whoever_resigns_is_blamed_only_for_a_lost_position():
    judge = judge_for(FOUR)
    assert (judge.slip(dropped("44335"), Side.X).turn, judge.slip(dropped("44325"), Side.X)) == (3, None)


def test_in_a_draw_it_finds_the_last_win_that_was_let_go():
    assert judge_for(CLASSIC).slip((0, 3, 1, 4, 5, 2, 6, 7, 8), None) == Slip(4, (2,), Claim.WINS)
    assert judge_for(CLASSIC).slip((4, 0, 8, 2, 1, 7, 3, 5, 6), None) is None


@pytest.mark.parametrize(
    ("columns", "deed"),
    [
        ("44", None),
        ("1212127", Deed.MISSES),
        ("44335", Deed.FORKS),
        ("443352", Deed.BLOCKS),
        ("4433526", Deed.COMPLETES),
        ("12121", Deed.THREATENS),
    ],
)
def test_it_says_what_a_move_did(columns, deed):
    *before, square = dropped(columns)
    assert judge_for(FOUR).deed(position_after(*before), square) is deed


def test_on_a_large_board_a_blunder_is_a_move_that_another_would_have_bettered():
    judge = judge_for(FOUR)
    games = "4433", "4435", "443351"
    assert [judge.is_a_blunder(position_after(*dropped(g)[:-1]), dropped(g)[-1]) for g in games] == [True, False, False]
    assert (judge.exact, judge.mistakes(dropped("4433")), judge.verdict(position_after(), 38)) == (False, {}, None)


def test_with_no_shapes_nothing_is_found_however_small_the_board():
    judge, position = judge_for(replace(CLASSIC, shapes=())), position_after(*LOST[:4])
    assert not judge.exact
    assert (judge.mistakes(LOST), judge.slip(LOST, Side.X), judge.deed(position, 6)) == ({}, None, None)
    assert (judge.forced(position, 1), judge.is_a_blunder(position_after(0), 1)) == (0, False)
