from functools import reduce
from random import Random

import pytest

from learner import EMPTY, exam
from learner.games.board import after, mover, trace
from learner.games.forcing import EVER, Search, TooHardError
from learner.games.opponents import casual, foresee
from learner.games.rules import built_in, parse, play


def positions(rules, games):
    rng, player = Random(0), casual(rules)
    return [p for _ in range(games) for p in trace(play(rules, player, player, rng).moves)[-7:-1]]


@pytest.mark.parametrize(("game", "moves", "games"), [("classic", 4, 20), ("7x6", 2, 20), ("7x6", 3, 5), ("7x6", 4, 1)])
def test_it_finds_the_moves_that_plain_alpha_beta_does(game, moves, games):
    rules, found = built_in(game), 0
    for position in positions(rules, games):
        legal = rules.legal_moves(position)
        expected = [square for square in legal if foresee(rules, after(position, square), 2 * moves - 2) == -1]
        assert Search(rules).winning_moves(position, moves) == expected
        assert bool(Search(rules).shortest_win(position, moves)) == bool(expected)
        found += bool(expected)
    assert found


def test_no_defence_lasts_longer():
    rules, choices = built_in("7x6"), 0
    for position in positions(rules, 30):
        lasts = {
            square: Search(rules).shortest_win(after(position, square), 3) for square in rules.legal_moves(position)
        }
        if all(lasts.values()) and not Search(rules).shortest_win(position, 1):
            assert lasts[Search(rules).longest_defence(position, 3)] == max(lasts.values())
            choices += len(set(lasts.values())) > 1
    assert choices


FALLING = "rows = 3\ncolumns = 3\nfalls = true\nshapes = [[0, 1], [3, 4, 5], [2, 5, 8], [4, 6], [2]]\ncompleting = '{}'"


@pytest.mark.parametrize(
    "rules", [built_in("classic"), built_in("misere"), *(parse(FALLING.format(end)) for end in ("wins", "loses"))]
)
def test_with_no_limit_it_agrees_with_the_exam_in_every_position(rules):
    search, values = Search(rules), exam.solve(rules).values
    for position in (position for position in values if not rules.outcome(position)):
        for square in rules.legal_moves(position):
            assert search.holds(position, square, EVER) == (exam.verdict(rules, position, square)[1] >= 0)
        if values[position] > 0:
            end = reduce(after, search.winning_line(position, EVER), position)
            assert rules.outcome(end).winner is mover(position)


def test_it_gives_up_at_its_budget():
    with pytest.raises(TooHardError):
        Search(built_in("7x6"), budget=100).holds(EMPTY, 38, EVER)
