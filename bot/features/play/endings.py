"""The transactions that change a match. Each checks that it is the next revision of the one that is stored."""

import logging

from bot.base.match import Match, Outdated, read_match
from bot.base.refusals import Reason, Refusal
from bot.base.servers import ServerSettings
from bot.features.play import climbing, scores
from bot.features.play.scores import Known
from bot.school import saving
from learner import registry
from storage import brains, matches, pace, servers
from storage.matches import Status
from storage.sessions import Writer

log = logging.getLogger(__name__)


def store(db: Writer, match: Match) -> None:
    if not matches.update(db, match.to_store()):
        stored = read_match(db, match.id)
        raise Outdated(stored) if stored else Refusal(Reason.GONE)


def end(db: Writer, match: Match, known: Known, settings: ServerSettings, now: float) -> Match:
    """The result, its place in the log, the ratings and the points. The school does the learning afterwards."""
    saving.require(db, match.brain)
    if match.status is Status.FINISHED and match.traits.teaches and not settings.frozen:
        if registry.has(match.brain.method):
            match = match.changed(learned=brains.log_ends(db, match.brain.id)[1] + 1).noted(studying=True)
        else:
            match = match.noted(method_failed=True)
    match = match.noted(stage=known.stage)
    row, score = match.row, match.host_score
    pace.note_ending(db, row.brain.id, row.moved_at, row.learned, match.was_learned and not match.traits.solo)
    servers.note_play(db, row.brain.server, row.moved_at)
    if score is not None and row.host:
        if match.traits.scores:
            match = scores.score_ranked(db, match, row.host, score, known, now)
        elif match.traits.has_guest and row.guest:
            match = scores.rate_duel(db, match, row.host, row.guest, score, now)
        elif match.traits.climbs:
            match = climbing.move_on(db, match, row.host, score)
    store(db, match)
    log.debug("Match %s (%s) in server %s: %s", row.id, row.kind, row.brain.server, row.status)
    return match
