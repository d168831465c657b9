"""Brains on demand: a snapshot plus the log after it, held in a bounded cache."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.core.games import game_of, unborn
from bot.core.growth.batches import Checkpoint, Stored
from bot.core.growth.checkups import CHECKUP, MOST_KEPT, Checkup, thinned
from bot.core.limits import Clock, Locks, Rank, Recent
from bot.core.notes import Form
from bot.core.refusals import Damaged, NotAmong, Reason, Refusal, for_method
from bot.core.traits import traits_of
from learner.games.rules import Rules
from learner.guard import MethodError
from learner.training.brain import Arrival, Brain, SnapshotError
from learner.training.levels import SLIPS
from storage import brains, events, inventions, matches, seasons
from storage.brains import BrainRef
from storage.database import Database
from storage.events import EventRow
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)

LOADED_AT_ONCE = 2
"""More would only fill memory with snapshots, and take the interpreter from the event loop."""
NEWBORN = "newborn"
"""The one younger self that needs no milestone."""


class Brains:
    def __init__(self, db: Database, clock: Clock, cache_bytes: int) -> None:
        self._db, self._clock = db, clock
        self._cache: Recent[Brain] = Recent(cache_bytes)
        self._live = Locks(Rank.BRAIN)
        self._at_school: dict[int, Brain] = {}
        self._loading = asyncio.Semaphore(LOADED_AT_ONCE)
        self.rewriting = Locks(Rank.SNAPSHOT)

    async def find(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        """The current generation, for reading. Nothing is created."""
        like = unborn(server, rules, method, owner)
        return await self._db.look_up(brains.find_like, like) or like

    async def find_or_create(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        if (ref := await self.find(server, rules, method, owner)).id:
            return ref
        return await self._db.write(_find_or_create, ref, self._clock())

    async def stored(self, ref: BrainRef) -> Stored:
        return await self._db.read(_for_practice, ref)

    async def get(self, ref: BrainRef) -> Brain:
        """The brain, to consult before the next `await`. Only `learning` may change it."""
        if brain := self._cache.get(_key(ref)):
            return brain
        async with self._live[ref.id]:
            return await self._load(ref)

    async def player(self, ref: BrainRef) -> Brain:
        """The brain, to make a move. While it is learning a match, other boards don't wait for that to be stored."""
        return self._at_school.get(ref.id) or await self.get(ref)

    async def younger(self, ref: BrainRef, level: str) -> Brain:
        if brain := self._cache.get((ref, level)):
            return brain
        snapshot = await self._db.read(brains.younger_self, ref.id, level)
        if snapshot is None and level != NEWBORN:
            raise NotAmong(Reason.LEVEL_NOT_REACHED, [*SLIPS, NEWBORN, *(await self.get(ref)).milestones])
        brain = await self._open(Stored(ref, snapshot))
        self._cache.put((ref, level), brain, brain.learner.footprint())
        return brain

    @asynccontextmanager
    async def learning(self, ref: BrainRef) -> AsyncIterator[Brain]:
        """The brain, to teach a match that the caller then stores. If that fails, what it learned is dropped too."""
        async with self._live[ref.id]:
            brain = await self._load(ref)
            self._cache.drop(_key(ref))  # So that no report is made of a match that is not yet stored.
            self._at_school[ref.id] = brain
            try:
                yield brain
            finally:
                brain = self._at_school.pop(ref.id)
            self._cache.put(_key(ref), brain, brain.learner.footprint())

    def succeed(self, ref: BrainRef, copy: Brain) -> None:
        """Inside `learning`: a copy that has learned the match, in a worker, takes the brain's place."""
        self._at_school[ref.id] = copy

    async def save(
        self, ref: BrainRef, checkpoint: Checkpoint, changed: bool = True, also: Callable[[Writer], None] | None = None
    ) -> None:
        """Store a new snapshot. One that has only caught up with the log has not `changed` the brain."""

        def transaction(db: Writer) -> None:
            if not brains.exists(db, ref.id):  # It was deleted while a worker had it.
                return
            save_checkpoint(db, ref, checkpoint)
            if also:
                also(db)

        async with self._live[ref.id]:
            if changed:
                self._cache.drop(_key(ref))
            await self._db.write(transaction)

    async def _load(self, ref: BrainRef) -> Brain:
        if not (brain := self._cache.get(_key(ref))):
            async with self._loading:
                brain = await self._open(await self._db.read(_stored, ref))
            self._cache.put(_key(ref), brain, brain.learner.footprint())
        return brain

    async def _open(self, stored: Stored) -> Brain:
        with damage_refused(stored.ref):
            return await asyncio.to_thread(stored.open)


def _key(ref: BrainRef) -> Hashable:
    """A pupil that is renamed is still the same brain."""
    return ref.id or ref


def _find_or_create(db: Writer, like: BrainRef, now: float) -> BrainRef:
    if like.house and all(game.id != like.house for game in inventions.of_server(db, like.server)):
        raise Refusal(Reason.NO_SUCH_GAME)
    return brains.find_like(db, like) or brains.create_like(db, like, now)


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


def _stored(db: Session, ref: BrainRef) -> Stored:
    if traits_of(ref).secret:
        if not (secret := brains.rules(db, ref.id)):
            raise Refusal(Reason.GONE)
        ref = ref._replace(rules=secret)
    snapshot = brains.snapshot(db, ref.id)
    return Stored(ref, snapshot.data, [game_of(match) for match in matches.log_after(db, ref.id, snapshot.absorbed)])


def _for_practice(db: Session, ref: BrainRef) -> Stored:
    latest = brains.latest_checkup(db, ref.id)
    return _stored(db, ref)._replace(latest=CHECKUP.validate_json(latest) if latest else None)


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
    latest = brains.latest_checkup(db, ref.id)
    for now in checkpoint.checkups[-1:]:
        if now.relapsed != bool(latest and CHECKUP.validate_json(latest).relapsed):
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
