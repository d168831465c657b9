"""What a result is worth: points against the brain, and ratings."""

from dataclasses import replace
from typing import NamedTuple

from bot.base.match import Match
from bot.base.notes import Limited, Stage
from bot.base.timekeeper import month_of
from bot.features.play import copying, ratings
from bot.school.study import followed, is_mistake
from learner.exam import ambush
from learner.methods.base import Learner
from learner.training.brain import Brain
from storage import duels, events, ladder, matches, records
from storage.events import Defeat
from storage.sessions import Writer

POINTS = {1: 3, 0: 1}
"""For a win and a draw."""
POINTS_PER_SKILL = 2
"""Added to a win, for each skill that the brain had."""


OPENING = 3
"""Where marks fall, a habit in so many first moves is no bait. With seven choices, its openings soon are all habits."""


class Known(NamedTuple):
    """What the brain that played a ranked match can tell of it, before it has learned from it."""

    skills: int = 0
    stage: Stage | None = None
    baited_in: tuple[int, ...] = ()
    fatal_turn: int | None = None
    """If it lost: where it went wrong."""
    fatal_habit: tuple[int, ...] = ()
    """If a habit chose that move: the games that built it."""


def look_back(match: Match, brain: Brain) -> Known:
    known = Known(len(brain.skills), Stage.of(brain))
    if match.host_score != 1:
        return known
    fatal = ambush.fatal_turn(match.rules, match.moves, match.host_side.other)
    habit = next((habit for turn, habit in followed(brain.learner, match) if turn == fatal), None)
    return known._replace(
        baited_in=_bait(brain.learner, match), fatal_turn=fatal, fatal_habit=habit.taught_in if habit else ()
    )


def _bait(learner: Learner, match: Match) -> tuple[int, ...]:
    """The games that built the habit which lost it this match. If the exam cannot tell, any that it followed."""
    habits = [
        habit
        for turn, habit in followed(learner, match)
        if is_mistake(match, turn) is not False and not (match.rules.falls and turn < OPENING)
    ]
    return tuple(game for habit in (habits[:1] if match.judge.exact else habits) for game in habit.taught_in)


def score_ranked(db: Writer, match: Match, person: int, score: int, known: Known, now: float) -> Match:
    row, brain, void = match.row, match.brain.id, None
    if score > 0:
        events.note_defeat(db, brain, Defeat(person, row.moved_at))
        # Only lessons make someone a teacher. To beat a habit that came from matches is an honest win.
        bait = matches.lessons_among(db, known.baited_in)
        match = replace(match.noted(baited_in=bait), teachers=matches.hosts(db, bait) if bait else ())
    if score >= 0 and (void := _why_void(db, match, person, known)) is not Limited.REPEAT:
        for teacher in match.teachers:
            records.add_ambush(db, brain, teacher)
    worth = POINTS.get(score, 0) + (score > 0) * POINTS_PER_SKILL * known.skills
    match = ratings.rate(db, match, person, ladder.BRAIN, score, now, void, worth)
    records.add_result(db, brain, person, score, match.notes.points or 0)
    records.add_to_month(db, brain, person, month_of(row.moved_at), score, match.notes.points or 0)
    return match.noted(record=records.of_person(db, brain, person).tally)


def _why_void(db: Writer, match: Match, person: int, known: Known) -> Limited | None:
    """Why a win or a draw is worth no rating and no points."""
    brain, side, fatal = match.brain.id, match.host_side, known.fatal_turn
    if not records.claim_line(db, brain, person, side, match.moves):
        return Limited.REPEAT
    if match.notes.in_step > copying.ALLOWED:
        return Limited.COPIED
    teachers = *match.teachers, *matches.hosts(db, matches.lessons_among(db, known.fatal_habit))
    if person in teachers or (
        fatal is not None and matches.has_rewarded(db, brain, person, side, match.moves[: fatal + 1])
    ):
        return Limited.OWN_BAIT
    return Limited.BAIT if match.notes.baited_in else None


def rate_duel(db: Writer, match: Match, host: int, guest: int, score: int, now: float) -> Match:
    game, match = match.brain, ratings.rate(db, match, host, guest, score, now)
    for person, rival, result in (host, guest, score), (guest, host, -score):
        duels.add_result(db, game, person, rival, result)
    return match.noted(record=duels.rivalries(db, game, host)[guest])
