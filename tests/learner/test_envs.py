"""The environments, held to PettingZoo's and Gymnasium's own tests and games."""

import pickle
import sys
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.test import api_test, seed_test

import learner
from learner import Brain, MethodError, RulesError, Side, built_in, envs
from learner.games.patterns import Design
from tests.learner.training import CLASSIC
from tests.methods import first_action

GAMES = {name: built_in(name) for name in learner.BUILT_IN} | {
    "house": Design(4, 0b1_0011, turns=True, wins=False).rules(),
    "falling house": Design(7, 0b11_00011, turns=True, wins=True).rules(),
}


@pytest.mark.filterwarnings("ignore::UserWarning")  # It advises against an empty board, and a dict with a mask.
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_they_pass_their_projects_api_tests(rules):
    api_test(envs.aec(rules), num_cycles=100)
    seed_test(lambda: envs.aec(rules), num_cycles=50)
    check_env(envs.gym(rules, "casual", render_mode="ansi"))


@pytest.mark.parametrize(("game", "theirs"), [("classic", tictactoe), ("7x6", connect_four)])
def test_they_agree_move_for_move_with_pettingzoos_own(game, theirs):
    rng, both, results = Random(0), (envs.aec(built_in(game)), theirs.env()), set()
    for _ in range(100):
        for env in both:
            env.reset()
        while both[1].agents:
            (seen, *told), (expected, *also_told) = (env.last() for env in both)
            assert told == also_told
            assert len({env.possible_agents.index(env.agent_selection) for env in both}) == 1
            np.testing.assert_equal(seen, expected)
            action = None if told[1] else rng.choice(np.flatnonzero(seen["action_mask"]))
            results |= {told[0]} if told[1] else set()
            for env in both:
                env.step(action)
        assert not both[0].agents
    assert results >= {1, -1}


def episode(env, policy, seed):
    (observation, info), over, seen = env.reset(seed=seed), False, []
    while not over:
        observation, reward, over, _, info = env.step(policy(observation, info["action_mask"]))
        seen.append(observation.tobytes())
    return reward, seen


def test_a_gym_is_seeded_draws_sides_and_scores_as_the_exam_does():
    env = envs.gym(CLASSIC, "random")
    rewards = [episode(env, first_action, seed)[0] for seed in range(2000)]
    rates = learner.exam.mean(learner.examine(CLASSIC, envs.player(CLASSIC, first_action)).against_random)
    assert [rewards.count(score) / 2000 for score in (1, 0, -1)] == pytest.approx(rates, abs=0.03)
    assert episode(env, first_action, 5) == episode(env, first_action, 5)


def test_a_gym_takes_a_brain_and_an_illegal_move_loses():
    env = envs.gym(CLASSIC, Brain(CLASSIC, "linear"), Side.O)
    observation, info = env.reset(seed=0)
    assert (observation[..., 0].sum(), observation[..., 1].sum(), env.action_masks().sum()) == (0, 1, 8)
    assert env.step(info["action_mask"].argmin())[1:3] == (-1, True)
    brain = Brain(built_in("misere"), "linear")
    with pytest.raises(RulesError, match=r"player\.rules"):
        envs.gym(CLASSIC, brain)
    assert envs.gym(brain.rules, brain).reset(seed=0)


def test_a_game_that_the_opponents_opening_ends_is_lost_at_the_first_step():
    rules = learner.parse_rules('rows = 1\ncolumns = 2\ncompleting = "wins"\nshapes = [[0], [1]]')
    assert episode(envs.gym(rules, "random", Side.O), first_action, 0)[0] == -1


def test_an_outside_policy_is_examined_played_and_practised_against():
    def lowest(observation, mask):
        return -np.arange(mask.size, dtype=float)

    by_action, by_score = (envs.player(CLASSIC, policy) for policy in (first_action, lowest))
    assert learner.examine(CLASSIC, by_action) == learner.examine(CLASSIC, by_score)
    assert learner.play(CLASSIC, by_action, by_score).moves == tuple(range(7))
    assert learner.train(Brain(CLASSIC, "table"), 2, by_action, seed=0)[-1]["games"] == 2
    four = built_in("7x6")
    assert learner.play(four, *[envs.player(four, first_action)] * 2).moves[:7] == (35, 28, 21, 14, 7, 0, 36)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda observation, mask: 0, "neither a legal action nor 9 scores"),
        (lambda observation, mask: "centre", "neither a legal action"),
        (lambda observation, mask: 1 / 0, "ZeroDivisionError"),
        (lambda observation, mask, rng=np.random.default_rng(0): rng.random(9), "gave two answers"),  # noqa: B008
    ],
)
def test_a_policy_that_cannot_be_judged_says_why(policy, cause):
    with pytest.raises(MethodError, match=cause):
        learner.examine(CLASSIC, envs.player(CLASSIC, policy))


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "learner.envs.one_player", raising=False)
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ModuleNotFoundError, match="pip install pettingzoo"):
        envs.gym(CLASSIC)


@pytest.mark.parametrize("opponent", ["random", "casual", "minimax"])
def test_a_gym_can_be_pickled_for_another_process(opponent):
    gym = envs.gym(CLASSIC, opponent, side="O")
    assert (pickle.loads(pickle.dumps(gym)).reset(seed=1)[0] == gym.reset(seed=1)[0]).all()


def test_an_unknown_render_mode_or_side_is_refused():
    for make in envs.gym, envs.aec:
        with pytest.raises(ValueError, match="render_mode"):
            make(CLASSIC, render_mode="rgb_array")
    with pytest.raises(ValueError, match="side must be"):
        envs.gym(CLASSIC, side="first")
