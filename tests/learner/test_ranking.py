"""The measure that races are ranked by, and what would make it false."""

import re
from functools import cache, partial
from random import Random

import pytest

import learner
from learner import Brain, Entrant, MethodError, TuningError, examine, train
from learner.exam.candidate import Candidate
from learner.games.opponents import minimax_options
from tests import methods
from tests.learner.training import CLASSIC, practise


def right_in(share):
    """Perfect in that share of positions, and otherwise it takes any square."""
    return lambda p: minimax_options(CLASSIC, p) if Random(p).random() < share else CLASSIC.legal_moves(p)


def test_it_falls_as_play_improves_where_weak_spots_reward_being_predictable():
    first_free, *improving = (
        examine(CLASSIC, p) for p in (Brain(CLASSIC, methods.First), *map(right_in, (0.3, 0.6, 0.9, 1)))
    )
    assert first_free.weak_spots == 92 < improving[0].weak_spots
    losses = [report.expected_loss for report in (first_free, *improving)]
    assert (losses, losses[-1], len(set(losses))) == (sorted(losses, reverse=True), 0, 5)


@pytest.mark.parametrize(("share", "slips"), [(0.8, 0), (1, 0.05)])
@pytest.mark.slow
def test_exploitability_is_openspiels(share, slips):
    pyspiel = pytest.importorskip("pyspiel")
    player, table = Candidate(partial(map, right_in(share)), slips), {}

    @cache
    def row(position):
        free = CLASSIC.legal_moves(position)
        return (
            None
            if CLASSIC.outcome(position)
            else list((dict.fromkeys(free, 0.0) | player.chances(position, free)).items())
        )

    def fill(moves, position):
        """OpenSpiel knows a state by its moves."""
        if chances := row(position):
            table[", ".join(moves)] = chances
            for square, _ in chances:
                fill([*moves, str(square)], learner.after(position, square))

    fill([], learner.EMPTY)
    expected = pyspiel.exploitability(pyspiel.load_game("tic_tac_toe"), table)
    assert examine(CLASSIC, player).exploitability == pytest.approx(expected)


def test_a_method_that_samples_in_think_is_told_what_to_do():
    with pytest.raises(MethodError, match=r"must not sample.*best\(values\).*practice_exploration"):
        train(Brain(CLASSIC, methods.Samples), 1)

    class Mended(methods.First):
        practice_exploration = 0.1

        def think(self, position):
            return learner.Thought([], learner.best(dict.fromkeys(CLASSIC.legal_moves(position), 0)), "guess")

    assert train(Brain(CLASSIC, Mended), 1)[-1]["weak_spots"] == 3191


def test_a_method_whose_dump_leaves_its_learning_out_is_warned_of(recwarn):
    train(Brain(CLASSIC, methods.First), 1)
    assert not recwarn
    with pytest.warns(UserWarning, match="plays differently after `dump` and `load`"):
        train(Brain(CLASSIC, methods.Forgets), 1)


@pytest.mark.parametrize("explore", [5, -0.1, float("nan"), "0.1", (0, 2), (1, 0, 0), lambda played: 1 + played])
def test_exploration_must_be_a_share(explore):
    with pytest.raises(TuningError, match="from 0 to 1"):
        train(Brain(CLASSIC, "linear"), 3, explore=explore)


def test_a_schedule_is_a_line_or_a_function_and_self_is_an_opponent():
    def rows(**options):
        return train(Brain(CLASSIC, "linear"), 5, seed=0, **options)

    assert rows(explore=(1, 0)) == rows(explore=lambda played: 1 - played / 4, opponent="self") != rows(explore=1)
    assert rows(explore=(1, 0.05))[-1]["games"] == 5


def test_a_race_in_python_is_of_the_brains_that_train_would_raise_with_their_weights():
    rows = learner.compare(CLASSIC, {"usual": "linear", "bold": Entrant("linear", {"rate": 0.1}, (1, 0))}, 3, seeds=2)
    brain = Brain(CLASSIC, "linear", tuning={"rate": 0.1})
    expected = [{"method": "bold", "seed": 1, **row} for row in train(brain, 3, seed=1, explore=(1, 0))]
    assert (len(rows), rows[-4:]) == (16, expected)
    assert (rows[0]["weight: constant"], rows[-1]["weight: constant"]) == (0, brain.learner.w[0])


def test_a_brain_is_a_player_and_is_loaded_from_its_snapshot(tmp_path):
    brain = practise(Brain(CLASSIC, "linear"), 50)
    assert CLASSIC.game(learner.play(CLASSIC, brain, learner.opponent("random", CLASSIC), Random(0)).moves)
    (tmp_path / "mine").write_bytes(brain.snapshot())
    assert Brain.load(tmp_path / "mine").snapshot() == brain.snapshot()


def test_a_brain_keeps_its_class_when_another_takes_the_name(recwarn):
    first, other = (Brain(CLASSIC, type("Q", (kind,), {})) for kind in (methods.First, methods.Illegal))
    first.tune({"last": True})
    assert (train(first, 2)[-1]["games"], other.method, len(recwarn)) == (2, first.method, 0)


def test_a_method_that_cannot_be_stored_still_gets_its_curve():
    with pytest.warns(UserWarning, match="cannot be stored.*Python objects"):
        assert train(Brain(CLASSIC, methods.Pickles), 2)[-1]["games"] == 2


def test_each_wrong_call_names_one_that_works(tmp_path, monkeypatch):
    brain, file, rng = Brain(CLASSIC, methods.First), tmp_path / "mine", Random(0)
    file.write_bytes(brain.snapshot())
    monkeypatch.setattr("learner.registry._added", {})
    for advice, wrong, right in (
        ("Brain.load(file, Class)", lambda: Brain.load(file), lambda: Brain.load(file, methods.First)),
        ("Brain.load(file)", lambda: Brain.restore(CLASSIC, methods.First, file), lambda: Brain.load(file)),
        (
            "learner.opponent('random', rules)",
            lambda: learner.play(CLASSIC, brain, "random"),
            lambda: learner.play(CLASSIC, brain, learner.opponent("random", CLASSIC)),
        ),
        ("player.rules", lambda: examine(learner.built_in("misere"), brain), lambda: examine(brain.rules, brain)),
        (
            "learner.envs.player(rules, function)",
            lambda: Brain(CLASSIC, methods.first_action),
            lambda: examine(CLASSIC, learner.envs.player(CLASSIC, methods.first_action)),
        ),
        (
            "must not sample",
            lambda: examine(CLASSIC, lambda p: [rng.choice(CLASSIC.legal_moves(p))]),
            lambda: examine(CLASSIC, CLASSIC.legal_moves),
        ),
    ):
        with pytest.raises((ValueError, MethodError), match=re.escape(advice)):
            wrong()
        assert right()
