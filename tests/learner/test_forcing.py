from random import Random

import pytest

from learner.games.board import after, trace
from learner.games.forcing import longest_defence, shortest_win, winning_moves
from learner.games.opponents import casual, foresee
from learner.games.rules import built_in, play


def positions(rules, games):
    rng, player = Random(0), casual(rules)
    return [p for _ in range(games) for p in trace(play(rules, player, player, rng).moves)[-7:-1]]


@pytest.mark.parametrize(("game", "moves", "games"), [("classic", 4, 20), ("7x6", 2, 20), ("7x6", 3, 5), ("7x6", 4, 1)])
def test_it_finds_the_moves_that_plain_alpha_beta_does(game, moves, games):
    rules, found = built_in(game), 0
    for position in positions(rules, games):
        legal = rules.legal_moves(position)
        expected = [square for square in legal if foresee(rules, after(position, square), 2 * moves - 2) == -1]
        assert winning_moves(rules, position, moves) == expected
        assert bool(shortest_win(rules, position, moves)) == bool(expected)
        found += bool(expected)
    assert found


def test_no_defence_lasts_longer():
    rules, choices = built_in("7x6"), 0
    for position in positions(rules, 30):
        lasts = {square: shortest_win(rules, after(position, square), 3) for square in rules.legal_moves(position)}
        if all(lasts.values()) and not shortest_win(rules, position, 1):
            assert lasts[longest_defence(rules, position, 3)] == max(lasts.values())
            choices += len(set(lasts.values())) > 1
    assert choices
