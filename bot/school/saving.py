"""How a brain is read from the database and written to it. What takes a `db` runs inside a transaction."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bot.base.games import game_of
from bot.base.notes import Form
from bot.base.refusals import Damaged, Reason, Refusal, for_method
from bot.base.traits import role_of, traits_of
from bot.school.checkups import CHECKUP, MOST_KEPT, Checkup, thinned
from learner.exam.skills import Skill
from learner.games.board import Game
from learner.games.rules import from_key
from learner.guard import MethodError
from learner.training.brain import METHODS, Arrival, Brain, Milestone, SnapshotError
from storage import brains, events, matches, seasons, selves
from storage.brains import BrainRef, Snapshot
from storage.events import EventRow
from storage.selves import ITSELF
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)


class Stored(NamedTuple):
    """A brain as the database holds it."""

    ref: BrainRef
    snapshot: bytes | None
    log: Sequence[Game] = ()
    """Only for a command that may not write, and so cannot have the school learn these."""

    def open(self) -> Brain:
        brain = Brain.restore(from_key(self.ref.rules), self.ref.method, self.snapshot, role_of(self.ref))
        for game in self.log:
            brain.learn(game)
        return brain


class Checkpoint(NamedTuple):
    """What there is to store of a brain that has changed."""

    snapshot: Snapshot
    arrivals: Sequence[Arrival]
    milestones: Mapping[Milestone, int]
    skills: Mapping[Skill, int]
    checkups: Sequence[Checkup] = ()

    @staticmethod
    def of(brain: Brain, checkups: Sequence[Checkup] = ()) -> "Checkpoint":
        snapshot = Snapshot(brain.snapshot(), brain.people_games)
        return Checkpoint(snapshot, brain.take_arrivals(), brain.milestones, brain.skills, checkups)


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


def latest_checkup(db: Session, ref: BrainRef) -> Checkup | None:
    return CHECKUP.validate_json(text) if (text := brains.latest_checkup(db, ref.id)) else None


def stored(db: Session, ref: BrainRef, name: str = ITSELF, with_log: bool = False) -> Stored:
    """The brain, or one of its younger selves."""
    if traits_of(ref).secret:
        if not (secret := brains.rules(db, ref.id)):
            raise Refusal(Reason.GONE)
        ref = ref._replace(rules=secret)
    if name != ITSELF:
        return Stored(ref, selves.get(db, ref.id, name))
    snapshot = brains.snapshot(db, ref.id)
    log = matches.log_after(db, ref.id, snapshot.absorbed) if with_log else []
    return Stored(ref, snapshot.data, list(map(game_of, log)))


def require(db: Session, ref: BrainRef) -> None:
    """A brain can be deleted while a move is thought over, or while a worker has it."""
    if brains.state_of(db, ref.id) == "discarded":
        raise Refusal(Reason.GONE)


def save_checkpoint(db: Writer, ref: BrainRef, checkpoint: Checkpoint) -> None:
    brains.save_snapshot(db, ref.id, checkpoint.snapshot)
    if traits_of(ref).public:
        _note_feats(db, ref, checkpoint)
    elif traits_of(ref).secret and (game := checkpoint.milestones.get(Milestone.ALL_SHAPES)):
        seasons.note_solved(db, ref, game)
    save_checkups(db, ref, checkpoint.checkups)


def _note_feats(db: Writer, ref: BrainRef, checkpoint: Checkpoint) -> None:
    """Those that came in a match have been noted already, with their person."""
    feats: dict[str, int] = {}
    for name, game, snapshot in checkpoint.arrivals:
        if selves.add(db, ref.id, name, snapshot) and name in checkpoint.milestones:
            feats[name] = game
    for feat, game in (feats | {skill: game for skill, game in checkpoint.skills.items() if game}).items():
        events.add(db, ref.id, EventRow(feat, game, in_match=False, person=None))


def save_checkups(db: Writer, ref: BrainRef, checkups: Sequence[Checkup]) -> None:
    if not checkups or brains.state_of(db, ref.id) == "discarded":
        return
    latest, now = latest_checkup(db, ref), checkups[-1]
    is_news = now.games >= latest.games and now.relapsed != latest.relapsed if latest else now.relapsed
    if is_news and traits_of(ref).public:
        for form in Form:
            events.drop(db, ref.id, form)
        form = Form.RELAPSED if now.relapsed else Form.RECOVERED
        events.add(db, ref.id, EventRow(form, now.games, in_match=False, person=None))
    for checkup in checkups:
        brains.save_checkup(db, ref.id, checkup.games, CHECKUP.dump_json(checkup).decode())
    if brains.count_checkups(db, ref.id) > MOST_KEPT:
        brains.keep_checkups(db, ref.id, (checkup.games for checkup in thinned(curve(db, ref))))


def is_foreign(ref: BrainRef) -> bool:
    """Whether its method is from elsewhere, and so may fail, or take any time."""
    return ref.method not in METHODS
