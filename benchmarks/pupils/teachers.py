"""Scripted teachers. Each gives a pupil one game at a time, as a person with its card could."""

from collections.abc import Callable
from random import Random

from learner.exam.skills import grade, report_card
from learner.games.board import SIDES, Game, Position, Side, Squares, after, mover
from learner.games.opponents import casual, random_player
from learner.games.rules import Rules, play
from learner.training.brain import Brain, Role
from learner.training.practice import practice_game

Teacher = Callable[[Brain, Random], Game]


def careless(pupil: Brain, rng: Random) -> Game:
    """Lessons of random moves."""
    player = random_player(pupil.rules)
    return play(pupil.rules, player, player, rng)._replace(side=SIDES[pupil.games % 2])


def sparring(pupil: Brain, rng: Random) -> Game:
    """Only matches, as the exam's casual player."""
    return practice_game(pupil.rules, pupil.learner, rng, casual(pupil.rules), SIDES[pupil.games % 2])


def thoughtful(pupil: Brain, rng: Random) -> Game:
    """Follows the pupil's own advice: shows each shape that it lacks with no spare marks, and then plays it."""
    believed = {belief.shape for belief in pupil.learner.beliefs()}
    if lacking := [shape for shape in pupil.rules.shapes if shape not in believed]:
        return demonstration(pupil.rules, rng.choice(lacking), rng)._replace(side=SIDES[pupil.games % 2])
    return sparring(pupil, rng)


def demonstration(rules: Rules, shape: Squares, rng: Random) -> Game:
    def move(position: Position, rng: Random) -> int:
        free = rules.legal_moves(position)
        if mover(position) is Side.X:
            return rng.choice([square for square in free if shape >> square & 1])
        return rng.choice([s for s in free if not shape >> s & 1 and not rules.ending_shape(after(position, s))])

    return play(rules, move, move, rng)


def grades(teacher: Teacher, rules: Rules, ages: tuple[int, ...], seed: int) -> list[int]:
    pupil, rng, found = Brain(rules, "discovery", Role.PUPIL), Random(seed), []
    while pupil.games < max(ages):
        pupil.learn(teacher(pupil, rng)._replace(match=pupil.games + 1))
        if pupil.games in ages:
            found.append(grade(rules, report_card(rules, pupil.candidate())))
    return found
