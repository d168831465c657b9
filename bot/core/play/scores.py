"""What a result is worth: points against the brain, and ratings. Each runs inside the ending's transaction."""

from dataclasses import replace

from bot.base.match import Match
from bot.base.notes import Limited
from bot.base.timekeeper import month_of
from bot.core.play import copying, ratings
from bot.school.study import StudyResult
from storage import duels, events, ladder, matches, records
from storage.events import Defeat
from storage.sessions import Writer

POINTS = {1: 3, 0: 1}
"""For a win and a draw."""
POINTS_PER_SKILL = 2
"""Added to a win, for each skill that the brain had."""


def score_ranked(db: Writer, match: Match, person: int, score: int, studied: StudyResult, now: float) -> Match:
    row, brain, void = match.row, match.brain.id, None
    if score > 0:
        events.note_defeat(db, brain, Defeat(person, row.moved_at))
        # Only lessons make someone a teacher. To beat a habit that came from matches is an honest win.
        bait = matches.lessons_among(db, match.notes.baited_in)
        match = replace(match.noted(baited_in=bait), teachers=matches.hosts(db, bait) if bait else ())
    if score >= 0 and (void := _why_void(db, match, person, studied)) is not Limited.REPEAT:
        for teacher in match.teachers:
            records.add_ambush(db, brain, teacher)
    worth = POINTS.get(score, 0) + (score > 0) * POINTS_PER_SKILL * studied.skills
    match = ratings.rate(db, match, person, ladder.BRAIN, score, now, void, worth)
    records.add_result(db, brain, person, score, match.notes.points or 0)
    records.add_to_month(db, brain, person, month_of(row.moved_at), score, match.notes.points or 0)
    return match.noted(record=records.of_person(db, brain, person).tally)


def _why_void(db: Writer, match: Match, person: int, studied: StudyResult) -> Limited | None:
    """Why a win or a draw is worth no rating and no points."""
    brain, side, fatal = match.brain.id, match.host_side, studied.fatal_turn
    if not records.claim_line(db, brain, person, side, match.moves):
        return Limited.REPEAT
    if match.notes.in_step > copying.ALLOWED:
        return Limited.COPIED
    teachers = *match.teachers, *matches.hosts(db, matches.lessons_among(db, studied.fatal_habit))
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
