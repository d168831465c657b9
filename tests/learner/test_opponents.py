from collections import Counter
from functools import partial
from random import Random

import pytest

from learner import exam
from learner.games.board import Side, legal_moves
from learner.games.opponents import OPPONENTS, casual, minimax_options, opponent, title
from learner.games.rules import BUILT_IN, built_in, play
from tests.learner.training import CLASSIC, position_after


def test_minimax_is_flawless_and_wins_the_known_shares_against_random() -> None:
    report = exam.examine(CLASSIC, partial(minimax_options, CLASSIC))
    assert (report.unbeatable, report.flawless, report.weak_spots) == (True, True, 0)
    assert [round(rates.win, 3) for rates in report.against_random] == [0.968, 0.777]


def test_minimax_on_a_large_board_is_named_as_limited_and_still_blocks() -> None:
    rules = built_in("4x4")
    assert "limited" in title("minimax", rules)
    assert title("minimax", CLASSIC) == "minimax"
    assert minimax_options(rules, position_after(0, 15, 1, 8, 2)) == [3]


def test_casual_takes_a_win_before_a_block() -> None:
    rng = Random(0)
    assert {casual(CLASSIC)(CLASSIC.position("XX.OO...."), rng) for _ in range(50)} == {2}


def test_casual_looks_out_for_a_loss_four_times_in_five() -> None:
    rng, position = Random(0), CLASSIC.position("XX.O.....")
    moves = Counter(casual(CLASSIC)(position, rng) for _ in range(3000))
    assert set(moves) == set(legal_moves(position, 9))
    assert moves[2] / 3000 == pytest.approx(0.8 + 0.2 / 6, abs=0.02)


def test_casual_mostly_avoids_completing_a_shape_that_loses() -> None:
    rng, misere = Random(0), built_in("misere")
    moves = Counter(casual(misere)(misere.position("XX.OO...."), rng) for _ in range(1000))
    assert 0 < moves[2] < 80


@pytest.mark.parametrize("name", OPPONENTS)
@pytest.mark.parametrize("game", BUILT_IN)
def test_opponents_play_whole_legal_games(name: str, game: str) -> None:
    rules = built_in(game)
    played = play(rules, opponent(name, rules), opponent("random", rules), Random(0))
    assert rules.game(played.moves) == played
    assert played.outcome.score(Side.X) == -played.outcome.score(Side.O)
