from random import Random

import pytest

from learner.games.opponents import casual
from learner.games.rules import built_in, play
from learner.training import levels
from learner.training.brain import Brain
from tests.learner.training import finished, practise, schooled


def casual_wins(brain, games):
    def share(level):
        rng, person = Random(0), casual(brain.rules)

        def own(position, rng):
            return levels.decide(brain.learner, level, position, rng)[0]

        return sum(play(brain.rules, person, own, rng).outcome.score(0) > 0 for _ in range(games)) / games

    return [share(level) for level in levels.SLIPS]


def test_on_classic_the_levels_are_evenly_spaced():
    assert casual_wins(finished(), 600) == pytest.approx([0.75, 0.40, 0.15], abs=0.1)


@pytest.mark.parametrize("raised", [schooled, lambda: practise(Brain(built_in("misere"), "discovery"), 100)])
@pytest.mark.slow
def test_they_are_in_order_on_other_games(raised):
    easy, medium, hard = casual_wins(raised(), 100)
    assert easy > medium > hard
