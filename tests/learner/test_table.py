from random import Random

from learner import exam
from learner.games.board import EMPTY, Side, trace
from learner.methods.base import Basis
from learner.methods.table import Table
from learner.training.brain import Brain
from tests.learner.training import CLASSIC, position_after, practise, teach

X_WINS = (0, 3, 1, 4, 2)


def test_the_reward_halves_its_way_back_through_the_states_of_each_side() -> None:
    table, states = Table(9), trace(X_WINS)
    table.learn(CLASSIC.game(X_WINS))
    assert [table.values[Side.X][state] for state in states[::-1]] == [100, 50, 25, 12.5, 6.25, 3.125]
    assert [table.values[Side.O][state] for state in states[4:0:-1]] == [-1000, -500, -250, -125]

    table.learn(CLASSIC.game(X_WINS))
    assert table.values[Side.X][states[4]] == 75


def test_it_records_the_moves_of_both_players_but_values_only_its_own_side() -> None:
    table = Table(9)
    table.learn(CLASSIC.game(X_WINS)._replace(side=Side.O))
    assert table.options(EMPTY) == [0]
    assert not table.values[Side.X]


def test_it_repeats_its_only_recorded_move_even_if_that_lost_and_guesses_where_it_has_not_been() -> None:
    table = Table(9)
    table.learn(CLASSIC.game(X_WINS))
    assert table.options(position_after(0)) == [3]
    assert table.think(position_after(8)).basis is Basis.GUESS


def test_one_move_in_twenty_against_people_is_random() -> None:
    table, rng = Table(9), Random(0)
    table.learn(CLASSIC.game(X_WINS))
    assert 70 < sum(table.decide(EMPTY, rng)[1].basis is Basis.CHANCE for _ in range(2000)) < 130


def test_practice_makes_it_lose_less() -> None:
    table = practise(Brain(CLASSIC, "table"), 6000, against="random").learner
    as_x, as_o = exam.examine(CLASSIC, table.options).against_random
    assert as_x.loss < 0.1  # Random play loses 29% as X, and 58% as O.
    assert as_o.loss < 0.35


def test_being_let_off_trains_it_to_walk_into_a_line() -> None:
    brain = practise(Brain(CLASSIC, "table"), 300)
    line = (4, 1, 3, 0, 6, 2)
    assert brain.learner.options(position_after(4)) != [1]
    teach(brain, Side.O, line, times=40)
    assert [brain.learner.options(position) for position in trace(line)[1:-1:2]] == [[1], [0], [2]]
