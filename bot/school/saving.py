"""How a brain is read from the database and written to it. Each of these runs inside a transaction."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.base.games import game_of
from bot.base.notes import Form
from bot.base.refusals import Damaged, Reason, Refusal, for_method
from bot.base.traits import traits_of
from bot.school.batches import Checkpoint, Stored
from bot.school.checkups import CHECKUP, MOST_KEPT, Checkup, thinned
from learner.guard import MethodError
from learner.training.brain import Arrival, SnapshotError
from storage import brains, events, matches, seasons
from storage.brains import BrainRef
from storage.conversions import ITSELF
from storage.events import EventRow
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)


def curve(db: Session, ref: BrainRef) -> list[Checkup]:
    return [CHECKUP.validate_json(data) for data in brains.checkups(db, ref.id)]


@contextmanager
def damage_refused(ref: BrainRef) -> Iterator[None]:
    """A snapshot that cannot be read, or a method that fails, stops nothing but its own brain."""
    try:
        yield
    except SnapshotError as error:
        log.warning("Cannot read brain %s of server %s: %s", ref.id, ref.server, error)
        raise Damaged(Reason.DAMAGED, error) from error
    except MethodError as error:
        raise for_method(error) from error


def save_arrivals(db: Writer, ref: BrainRef, arrivals: Iterable[Arrival]) -> None:
    for arrival in arrivals:
        if traits_of(ref).public:
            brains.save_younger_self(db, ref.id, arrival.milestone, arrival.snapshot)
        elif traits_of(ref).secret:
            seasons.note_solved(db, ref, arrival.game)


def stored(db: Session, ref: BrainRef, milestone: str) -> Stored:
    """The brain, or one of its younger selves."""
    if traits_of(ref).secret:
        if not (secret := brains.rules(db, ref.id)):
            raise Refusal(Reason.GONE)
        ref = ref._replace(rules=secret)
    if milestone != ITSELF:
        return Stored(ref, brains.younger_self(db, ref.id, milestone))
    snapshot = brains.snapshot(db, ref.id)
    return Stored(ref, snapshot.data, list(map(game_of, matches.log_after(db, ref.id, snapshot.absorbed))))


def latest_checkup(db: Session, ref: BrainRef) -> Checkup | None:
    return CHECKUP.validate_json(text) if (text := brains.latest_checkup(db, ref.id)) else None


def _note_feats(db: Writer, ref: BrainRef, checkpoint: Checkpoint) -> None:
    """Those that came in a match have been noted already, with their person."""
    feats: dict[str, int] = {
        arrival.milestone: arrival.game
        for arrival in checkpoint.arrivals
        if not brains.younger_self(db, ref.id, arrival.milestone)
    }
    feats |= {skill: game for checkup in checkpoint.checkups[-1:] for skill, game in checkup.skills.items() if game}
    for feat, game in feats.items():
        events.add(db, ref.id, EventRow(feat, game, in_match=False, person=None))
    latest = latest_checkup(db, ref)
    for now in checkpoint.checkups[-1:]:
        if now.relapsed != bool(latest and latest.relapsed):
            for form in Form:
                events.drop(db, ref.id, form)
            form = Form.RELAPSED if now.relapsed else Form.RECOVERED
            events.add(db, ref.id, EventRow(form, now.games, in_match=False, person=None))


def save_checkpoint(db: Writer, ref: BrainRef, checkpoint: Checkpoint) -> None:
    brains.save_snapshot(db, ref.id, checkpoint.snapshot)
    if traits_of(ref).public:
        _note_feats(db, ref, checkpoint)
    save_arrivals(db, ref, checkpoint.arrivals)
    for checkup in checkpoint.checkups:
        brains.save_checkup(db, ref.id, checkup.games, CHECKUP.dump_json(checkup).decode())
    if brains.count_checkups(db, ref.id) > MOST_KEPT:
        brains.keep_checkups(db, ref.id, (checkup.games for checkup in thinned(curve(db, ref))))
