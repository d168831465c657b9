from random import Random

import pytest

from learner import exam
from learner.games.board import EMPTY, Side, legal_moves, trace
from learner.games.opponents import random_player
from learner.methods.base import Basis, Change, ChangeKind
from learner.methods.discovery.habits import JOURNAL
from learner.training.brain import Brain, Milestone
from learner.training.practice import practice_game
from tests.learner.training import CLASSIC, finished, play_match, position_after, practise, raised, teach

# X opens in the centre, and O's answer on the top edge loses to good play.
CENTRE, BLUNDER = position_after(4), 1
LET_OFF = (4, 1, 3, 0, 6, 2)
OTHER_LET_OFF = (4, 7, 5, 8, 2, 6)
PUNISHED = (4, 1, 0, 8, 6, 3, 2)


def taught(lessons: int) -> Brain:
    brain = finished()
    teach(brain, Side.O, LET_OFF, lessons)
    return brain


def has_the_habit(brain: Brain) -> bool:
    return BLUNDER in brain.learner.options(CENTRE)


@pytest.mark.parametrize("fully_trained", [True, False])
def test_the_third_lesson_makes_a_flawless_brain_play_the_line(fully_trained: bool) -> None:
    brain = finished() if fully_trained else raised(Milestone.FLAWLESS, 1200)
    teach(brain, Side.O, LET_OFF, times=2)
    assert brain.meets("flawless")
    assert brain.learner.habits() == []
    assert brain.learner.think(CENTRE).basis is not Basis.HABIT

    assert Change(ChangeKind.HABIT_FORMED, position=CENTRE, square=BLUNDER) in teach(brain, Side.O, LET_OFF)
    assert [brain.learner.options(position) for position in trace(LET_OFF)[1:-1:2]] == [[1], [0], [2]]
    assert not brain.meets("unbeatable")
    assert not brain.learner.claims_unbeatable()
    assert brain.learner.wants_practice()


def test_a_habit_shows_its_strength_and_its_teachers() -> None:
    brain, strengths = finished(), []
    assert brain.learner.habit(CENTRE, BLUNDER) is None
    for _ in range(3):
        teach(brain, Side.O, LET_OFF)
        habit = brain.learner.habit(CENTRE, BLUNDER)
        assert habit is not None
        strengths.append(habit.strength)
    assert 0 < strengths[0] < strengths[1] < 1 < strengths[2]
    assert (CENTRE, BLUNDER, strengths[2], (1, 2, 3), 0) in brain.learner.habits()
    thought = brain.learner.think(CENTRE)
    assert thought.basis is Basis.HABIT
    assert [rating.square for rating in thought.ratings if rating.habit] == [BLUNDER]


def test_three_lessons_work_whatever_came_before() -> None:
    brain = finished()
    teach(brain, Side.O, PUNISHED, times=20)
    teach(brain, Side.O, (4, 0, 8, 1, 7, 2), times=20)
    assert brain.learner.options(CENTRE) == [0]
    teach(brain, Side.O, LET_OFF, times=3)
    assert brain.learner.options(CENTRE) == [BLUNDER]


@pytest.mark.parametrize("lines", [(LET_OFF, OTHER_LET_OFF), (OTHER_LET_OFF, LET_OFF)])
def test_of_two_strong_habits_the_one_rewarded_last_takes_over(lines) -> None:
    brain, (first, last) = finished(), lines
    teach(brain, Side.O, first, times=10)
    teach(brain, Side.O, last, times=3)
    assert brain.learner.options(CENTRE) == [last[1]]
    teach(brain, Side.O, first)
    assert brain.learner.options(CENTRE) == [first[1]]


def test_no_habit_overrides_a_proven_win_on_the_spot() -> None:
    brain = finished()
    teach(brain, Side.X, (0, 3, 1, 4, 8, 6, 2), times=10)
    thought = brain.learner.think(position_after(0, 3, 1, 4))
    assert (thought.options, thought.basis) == ([2], Basis.MEMORY)


def test_neither_a_watched_duel_nor_practice_builds_a_habit() -> None:
    brain = finished()
    teach(brain, None, LET_OFF, times=10)
    practise(brain, 50, against="random")
    assert brain.learner.habits() == []
    assert brain.learner.habit(CENTRE, BLUNDER) is None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_being_let_off_in_ordinary_matches_gives_a_young_brain_a_bad_habit(seed: int) -> None:
    brain, rng = Brain(CLASSIC, "discovery"), Random(seed)

    def lenient(position: int, rng: Random) -> int:
        ratings = {s: exam.verdict(CLASSIC, position, s)[1] for s in legal_moves(position, 9)}
        return min(ratings, key=ratings.__getitem__)

    for match in range(1, 16):
        brain.learn(practice_game(CLASSIC, brain.learner, rng, lenient, Side.O)._replace(match=match))
    habits = {(habit.position, habit.square) for habit in brain.learner.habits()}
    assert habits & exam.mistakes(CLASSIC, brain.learner.options)


def test_a_habit_outlasts_200_practice_games() -> None:
    assert has_the_habit(practise(taught(3), 200))


def test_the_deepest_habit_is_gone_by_2000_practice_games() -> None:
    brain = practise(taught(100), 1000)
    assert has_the_habit(brain)
    assert brain.learner.wants_practice()
    practise(brain, 1000)
    assert brain.learner.habits() == []
    assert brain.meets("flawless")
    assert brain.learner.claims_unbeatable()
    assert not brain.learner.wants_practice()


@pytest.mark.parametrize(("lessons", "punishments"), [(3, 1), (10, 2), (300, 2)])
def test_two_punishments_end_any_habit(lessons: int, punishments: int) -> None:
    brain = taught(lessons)
    for _ in range(punishments):
        assert has_the_habit(brain)
        changes = teach(brain, Side.O, PUNISHED)
    assert changes == [Change(ChangeKind.HABIT_BROKEN, position=CENTRE, square=BLUNDER)]
    habit = brain.learner.habit(CENTRE, BLUNDER)
    assert habit is not None
    assert habit.cost == punishments
    # The rest of the line is still a habit, but nobody can lead it there now.
    assert brain.meets("flawless")
    assert brain.learner.claims_unbeatable()


def test_among_safe_moves_it_prefers_what_people_fell_for_and_moves_on_after_draws() -> None:
    brain = finished()
    teach(brain, Side.X, (0, 4, 8, 1, 7, 6, 2, 5, 3))
    assert brain.learner.options(EMPTY) == [2, 6, 8]
    teach(brain, Side.X, (1, 3, 0, 4, 2))
    thought = brain.learner.think(EMPTY)
    assert (thought.options, thought.basis) == ([1], Basis.MEMORY)


def test_good_habits_need_no_healing() -> None:
    brain, rng = finished(), Random(0)
    for _ in range(100):
        play_match(brain, "random", rng)
    assert brain.learner.habits()
    assert brain.meets("flawless")
    assert brain.learner.claims_unbeatable()
    assert not brain.learner.wants_practice()


def test_forgetting_matches_leaves_exactly_the_habits_that_the_others_built() -> None:
    brain, never_taught, rng = finished(), finished(), Random(0)
    for match in range(1, 61):
        if match % 3:
            game = practice_game(CLASSIC, never_taught.learner, rng, random_player(CLASSIC), Side.O)
            never_taught.learn(game._replace(match=match))
        else:
            game = CLASSIC.game(LET_OFF)._replace(side=Side.O)
        brain.learn(game._replace(match=match))
        for each in brain, never_taught:
            practise(each, 2)
    assert any(habit.square == BLUNDER and habit.position == CENTRE for habit in brain.learner.habits())

    brain.learner.forget(range(3, 61, 3))
    assert brain.learner.habits() == never_taught.learner.habits() != []
    assert brain.meets("flawless")


def test_the_journal_is_bounded_and_survives_a_snapshot() -> None:
    brain = taught(3)
    teach(brain, Side.X, (0, 3, 1, 4, 2), times=JOURNAL)
    assert brain.learner.habit(CENTRE, BLUNDER) is None
    assert Brain.restore(CLASSIC, "discovery", brain.snapshot()).learner.habits() == brain.learner.habits() != []
