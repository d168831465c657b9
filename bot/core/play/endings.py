"""The end of a match: its result, what the brain learns and the records, all in one transaction."""

import logging

from bot.base.match import CutShort, Match
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Servers, ServerSettings
from bot.core.play import scores, suggesting
from bot.school import story
from bot.school.brains import Brains
from bot.school.saving import damage_refused, save_arrivals
from bot.school.study import RANKED_AGES, StudyResult, needs_study, study
from bot.school.workers import Inline, Runner
from learner.games.board import Outcome
from storage import brains, matches, pace, pupils, servers
from storage.database import Database
from storage.matches import Status
from storage.sessions import Writer

log = logging.getLogger(__name__)


class Endings:
    def __init__(self, db: Database, brains: Brains, servers: Servers, study: Runner) -> None:
        self._db, self._brains, self._servers = db, brains, servers
        self._study = study

    async def finish(self, match: Match, outcome: Outcome) -> Match:
        """Store a match that was played out. `match` holds its last move and its next revision."""
        match = match.changed(status=Status.FINISHED, winner=outcome.winner)
        if not match.traits.teaches:
            return await self.close(match, match.moved_at)
        try:
            with damage_refused(match.brain):
                return await self._teach(match)
        except Refusal as refusal:
            if not (refusal.blames_the_method or refusal.reason is Reason.DAMAGED):
                raise
            raise CutShort(
                await self.close(match.noted(method_failed=True), match.moved_at), refusal
            ) from refusal.__cause__

    async def _teach(self, match: Match) -> Match:
        settings = await self._servers.settings(match.brain.server)
        async with self._brains.learning(match.brain) as brain:
            # Study takes tens of milliseconds. Even in a thread it would starve the event loop of the interpreter.
            runner = self._study if needs_study(brain, match) else Inline()
            taught, match, studied = await runner.run(study, brain, match, settings.frozen)
            self._brains.succeed(match.brain, taught)
            return await self._db.write(_record, match, studied, settings, match.moved_at)

    async def close(self, match: Match, now: float) -> Match:
        """Store an ending that teaches nothing, such as a resignation."""
        return await self._db.write(
            _record, match, StudyResult(), await self._servers.settings(match.brain.server), now
        )


def require_its_brain(db: Writer, match: Match) -> None:
    """It may have been deleted while a move was thought over, or a game studied."""
    if brains.state_of(db, match.brain.id) == "discarded":
        raise Refusal(Reason.GONE)


def store(db: Writer, match: Match) -> None:
    if not matches.update(db, match.to_store()):
        require_its_brain(db, match)
        raise Refusal(Reason.STALE)


def _record(db: Writer, match: Match, studied: StudyResult, settings: ServerSettings, now: float) -> Match:
    require_its_brain(db, match)
    row, score = match.row, match.host_score
    if match.brain_traits.public:
        story.note_match(db, match, studied)
    if (graded := match.notes.graded) and graded.games in RANKED_AGES:
        pupils.add_grade(db, row.brain.id, graded.games, graded.after)
    save_arrivals(db, row.brain, studied.arrivals)
    played = row.learned is not None and not match.traits.solo
    pace.note_ending(db, row.brain.id, row.moved_at, row.learned, played)
    servers.note_play(db, row.brain.server, row.moved_at)
    if score is not None and row.host:
        if match.traits.scores:
            match = scores.score_ranked(db, match, row.host, score, studied, now)
        elif match.traits.has_guest and row.guest:
            match = scores.rate_duel(db, match, row.host, row.guest, score, now)
    store(db, match := suggesting.note(db, match, settings))
    log.debug("Match %s (%s) in server %s: %s", row.id, row.kind, row.brain.server, row.status)
    return match
