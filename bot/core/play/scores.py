"""What a result is worth: points against the brain, and ratings. Each runs inside the ending's transaction."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.core.notes import Limited, Unscored
from bot.core.play import ratings
from bot.core.play.state import Match
from bot.core.play.study import StudyResult
from storage import duels, events, ladder, matches, records
from storage.events import Defeat
from storage.sessions import Writer

POINTS = {1: 3, 0: 1}
"""For a win and a draw."""
POINTS_PER_SKILL = 2
"""Added to a win, for each skill that the brain had, unless a habit lost it the match."""
SCORING_DRAWS = 2
"""In a month. Together they are worth less than a win."""
RANKED_AGES = (10, 25, 50)
"""Pupils are ranked by their grades after so many games."""


def month_of(time: float) -> int:
    return int(f"{datetime.fromtimestamp(time, UTC):%Y%m}")


def score_ranked(db: Writer, match: Match, person: int, score: int, studied: StudyResult, now: float) -> Match:
    row, brain, month = match.row, match.brain.id, month_of(match.row.moved_at)
    if score > 0:
        events.note_defeat(db, brain, Defeat(person, row.moved_at))
        match = _score_win(db, match, person, studied)
    elif score == 0 and records.draws_in(db, brain, person, month) < SCORING_DRAWS:
        match = match.noted(points=POINTS[0])
    elif score == 0:
        match = match.noted(points=0, unscored=Unscored.DRAWS)
    void = _why_void(db, match, person, studied) if score >= 0 else None
    match = ratings.rate(db, match, person, ladder.BRAIN, score, now, void)
    records.add_result(db, brain, person, score, match.notes.points or 0)
    records.add_to_month(db, brain, person, month, score, match.notes.points or 0)
    return match.noted(record=records.of_person(db, brain, person).tally)


def _why_void(db: Writer, match: Match, person: int, studied: StudyResult) -> Limited | None:
    """Why a win that has been scored, or a draw, moves no rating."""
    if match.winner is None:
        return None if records.claim_line(db, match.brain.id, person, match.host_side, match.moves) else Limited.REPEAT
    if not match.notes.points:
        return Limited(match.notes.unscored)
    if person in matches.hosts(db, matches.lessons_among(db, studied.fatal_habit)):
        return Limited.OWN_BAIT
    return Limited.BAIT if match.notes.baited_in else None


def _score_win(db: Writer, match: Match, person: int, studied: StudyResult) -> Match:
    # Only lessons make someone a teacher. To beat a habit that came from matches is an honest win.
    row, brain, bait = match.row, match.brain.id, matches.lessons_among(db, match.notes.baited_in)
    match = replace(match.noted(baited_in=bait), teachers=matches.hosts(db, bait) if bait else ())
    if not records.claim_line(db, brain, person, row.host_side, row.moves):
        return match.noted(points=0, unscored=Unscored.REPEAT)
    for teacher in match.teachers:
        records.add_ambush(db, brain, teacher)
    fatal = studied.fatal_turn
    if person in match.teachers or (
        fatal is not None and matches.has_rewarded(db, brain, person, row.host_side, row.moves[: fatal + 1])
    ):
        return match.noted(points=0, unscored=Unscored.OWN_BAIT)
    return match.noted(points=POINTS[1] + (0 if bait else POINTS_PER_SKILL * studied.skills))


def rate_duel(db: Writer, match: Match, host: int, guest: int, score: int, now: float) -> Match:
    game, match = match.brain, ratings.rate(db, match, host, guest, score, now)
    for person, rival, result in (host, guest, score), (guest, host, -score):
        duels.add_result(db, game, person, rival, result)
    return match.noted(record=duels.rivalries(db, game, host)[guest])
