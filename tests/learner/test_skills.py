from random import Random

import pytest

from learner import exam
from learner.exam.candidate import Candidate
from learner.exam.skills import LEARNED, Skill, puzzles, report_card
from learner.games.board import after, legal_moves, mover
from learner.games.rules import BUILT_IN, built_in
from learner.training.brain import Brain
from tests.learner.training import CLASSIC, practise, rules_of

ATTACK = [Skill.WIN, Skill.BLOCK, Skill.FORK, Skill.STOP_FORK]


def winning(rules, position):
    moves = {square: rules.outcome(after(position, square)) for square in legal_moves(position, rules.size)}
    return {square for square, outcome in moves.items() if outcome and outcome.score(mover(position)) > 0}


def forks(rules, position):
    """The moves after which it wins next turn whatever the reply, found by playing them all out."""
    return {
        square
        for square in legal_moves(position, rules.size)
        if (replies := legal_moves(left := after(position, square), rules.size))
        and all(not rules.outcome(after(left, reply)) and winning(rules, after(left, reply)) for reply in replies)
    }


@pytest.mark.parametrize("game", ["classic", "4x4"])
def test_the_answers_are_what_playing_them_out_shows(game):
    rules = built_in(game)
    sheets = puzzles(rules)
    assert list(sheets) == ATTACK
    for position, answers in sheets[Skill.WIN]:
        assert answers == winning(rules, position)
    for position, answers in sheets[Skill.BLOCK]:
        free = legal_moves(position, rules.size)
        assert answers == {square for square in free if not winning(rules, after(position, square))}
    for position, answers in sheets[Skill.FORK][:15]:
        assert answers == forks(rules, position)
    for position, answers in sheets[Skill.STOP_FORK][:3]:
        free = legal_moves(position, rules.size)
        assert answers == {square for square in free if not forks(rules, after(position, square))}


def test_where_completing_loses_it_is_tested_on_other_skills():
    rules = built_in("misere")
    assert list(puzzles(rules)) == [Skill.DODGE, Skill.CORNER, Skill.ESCAPE]
    for position, answers in puzzles(rules)[Skill.CORNER]:
        assert {exam.verdict(rules, position, square)[1] for square in answers} == {1}


def test_a_skill_that_never_comes_up_is_left_off():
    assert Skill.FORK not in puzzles(rules_of(3, 3, [[0, 1, 2]]))
    assert puzzles(rules_of(1, 1, [[0]])) == {}


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_newborn_scores_what_chance_gives(game):
    rules = built_in(game)
    card = report_card(rules, Brain(rules, "discovery").candidate())
    assert card == report_card(rules, Candidate.of(rules.legal_moves))
    assert all(0 < score < (0.9 if rules.falls else 0.75) for score in card.values())


@pytest.mark.parametrize("game", ["classic", "misere"])
@pytest.mark.slow
def test_a_finished_brain_has_every_skill(game):
    brain = practise(Brain(built_in(game), "discovery"), 2200)
    card = report_card(brain.rules, brain.candidate())
    assert set(brain.skills) == set(card)
    assert min(card.values()) >= LEARNED


@pytest.mark.slow
def test_on_a_large_board_skills_are_learned_from_nothing():
    brain = practise(Brain(built_in("4x4")), 700)
    assert max(report_card(brain.rules, Brain(brain.rules, "discovery").candidate()).values()) < 0.5
    assert all(0 < brain.skills[skill] <= brain.games for skill in (Skill.WIN, Skill.BLOCK, Skill.FORK))


def test_a_skill_is_a_milestone_from_the_first_test_that_it_passes():
    brain, rng, passed = Brain(CLASSIC, "discovery"), Random(0), {}
    for _ in range(100):
        brain.practise(rng)
        if brain.games % 10 == 0:
            card = report_card(CLASSIC, brain.candidate())
            passed = {skill: brain.games for skill, score in card.items() if score >= LEARNED} | passed
    assert brain.skills == passed != {}
