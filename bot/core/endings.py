"""The end of a match: its result, what the brain learns and the records, all in one transaction."""

import asyncio
import logging
from collections.abc import Sequence

from bot.core.brains import Brains, save_arrivals
from bot.core.refusals import Reason, Refusal
from bot.core.servers import Servers
from bot.core.state import Match, Trained, game_of
from learner.board import Outcome
from learner.brain import Arrival, Brain
from learner.methods.base import Learner
from storage import brains, matches, pace, records
from storage.brains import Snapshot
from storage.database import Database
from storage.matches import Kind, Status
from storage.sessions import Writer

log = logging.getLogger(__name__)

POINTS = {1: 3, 0: 1}
"""For a win and a draw, the first time that a person gets it with those moves."""


class Endings:
    def __init__(self, db: Database, brains: Brains, servers: Servers) -> None:
        self._db, self._brains, self._servers = db, brains, servers

    async def finish(self, match: Match, outcome: Outcome) -> Match:
        """Store a match that was played out. `match` holds its last move and its next revision."""
        match = match.changed(status=Status.FINISHED, winner=outcome.winner)
        if match.row.kind is Kind.UNRANKED:
            return await self.close(match)
        frozen = (await self._servers.settings(match.row.brain.server)).frozen
        async with self._brains.learning(match.row.brain) as brain:
            if match.row.kind is Kind.RANKED and outcome.winner is match.host_side:
                match = match.noted(baited_in=_bait(brain.learner, match))
            baseline = None
            if not frozen:
                # Study takes tens of milliseconds, for which the event loop cannot wait.
                match, baseline = await asyncio.to_thread(_learn, brain, match)
            return await self._db.write(_record, match, brain.take_arrivals(), baseline)

    async def close(self, match: Match) -> Match:
        """Store an ending that teaches nothing, such as a resignation."""
        return await self._db.write(_record, match)


def store(db: Writer, match: Match) -> None:
    if not matches.update(db, match.to_store()):
        raise Refusal(Reason.STALE)


def _record(db: Writer, match: Match, arrivals: Sequence[Arrival] = (), baseline: Snapshot | None = None) -> Match:
    row = match.row
    if baseline:
        brains.save_snapshot(db, row.brain.id, baseline)
    save_arrivals(db, row.brain, arrivals)
    if match.notes.baited_in and not match.rules.solvable:
        # With no verdict on the move, only a lesson shows intent. Those who merely lost to it set no trap.
        match = match.noted(baited_in=matches.lessons_among(db, match.notes.baited_in))
    if row.kind is Kind.RANKED and row.host and (row.status is Status.FINISHED or row.winner is not None):
        score = 0 if row.winner is None else 1 if row.winner == row.host_side else -1
        scores = score >= 0 and records.claim_line(db, row.brain.id, row.host, row.host_side, row.moves)
        points = POINTS[score] if scores else 0
        records.add_result(db, row.brain.id, row.host, score, points)
        teachers = matches.hosts(db, match.notes.baited_in) if match.notes.baited_in else ()
        for teacher in teachers if scores else ():
            records.add_ambush(db, row.brain.id, teacher)
        match = Match(row, match.notes, teachers).noted(points=points if score >= 0 else None)
    store(db, match)
    played = row.learned is not None and row.kind is not Kind.LESSON
    pace.note_ending(db, row.brain.id, row.moved_at, row.learned, played)
    log.debug("Match %s (%s) in server %s: %s", row.id, row.kind, row.brain.server, row.status)
    return match


def _learn(brain: Brain, match: Match) -> tuple[Match, Snapshot | None]:
    """The match with what it taught; and the brain as it was, if the log must start from a snapshot in this format."""
    baseline = None if brain.stored_in_this_format else Snapshot(brain.snapshot(), brain.people_games)
    brain.stored_in_this_format = True
    before = {*brain.milestones, *brain.skills}
    changes = brain.learn(game_of(match.row))
    change = changes[0] if changes else None
    beliefs = brain.learner.beliefs() if change and change.shape else ()
    match = match.changed(learned=brain.people_games).noted(
        change=change,
        shape_wins=all(belief.wins for belief in beliefs if change and belief.shape == change.shape),
        milestones=tuple(milestone for milestone in brain.milestones if milestone not in before),
        skills=tuple(skill for skill in brain.skills if skill not in before),
        trained=_trained(brain.learner, match) if match.row.kind is Kind.LESSON else (),
    )
    return match, baseline


def _brain_turns(match: Match) -> range:
    return range(match.host_side.other, len(match.row.moves), 2)


def _is_mistake(match: Match, turn: int) -> bool | None:
    return turn in match.mistakes if match.rules.solvable else None


def _bait(learner: Learner, match: Match) -> tuple[int, ...]:
    """The games that built the habit which lost it this match. If the exam cannot tell, any that it followed."""
    habits = [
        habit
        for turn in _brain_turns(match)
        if (habit := learner.habit(match.positions[turn], match.row.moves[turn]))
        and habit.strength >= 1
        and _is_mistake(match, turn) is not False
    ]
    return tuple(game for habit in (habits[:1] if match.rules.solvable else habits) for game in habit.taught_in)


def _trained(learner: Learner, match: Match) -> tuple[Trained, ...]:
    moves = []
    for turn in _brain_turns(match):
        position, square = match.positions[turn], match.row.moves[turn]
        habit, thought = learner.habit(position, square), learner.think(position)
        value = next(rating.value for rating in thought.ratings if rating.square == square)
        would_play = list(thought.options) == [square]
        moves.append(Trained(turn, habit.strength if habit else None, value, would_play, _is_mistake(match, turn)))
    return tuple(moves)
