"""Converts what an earlier release stored, in a worker and once: when it is first needed, or else in spare time."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.base.games import game_of
from bot.base.limits import Once
from bot.base.match import Match, match_in
from bot.base.refusals import Refusal
from bot.base.traits import role_of
from bot.school import saving
from bot.school.checkups import Checkup, check_up
from bot.school.pool import Pool, Urgency
from bot.school.saving import Checkpoint, Stored
from learner.games.rules import from_key
from learner.training.brain import Brain
from storage import brains, conversions, matches, selves
from storage.brains import BrainRef, Snapshot
from storage.database import Database
from storage.selves import ITSELF
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)

SPELL_SECONDS = 30
"""After this, the other long chores get a turn."""


class Converter:
    def __init__(self, db: Database, pool: Pool) -> None:
        self._db, self._pool, self._converting = db, pool, Once[None]()
        self._unsaved: dict[tuple[int, str], Snapshot] = {}
        """What a command that only reads has converted."""
        self._tried: set[tuple[int, str]] = set()

    async def bring_up_to_date(self, ref: BrainRef, name: str = ITSELF) -> None:
        if (ref.id, name) not in self._unsaved and await self._db.look_up(conversions.is_due, ref.id, name):
            await self._converting.join((ref.id, name), partial(self._convert, ref, name))

    async def stored(self, ref: BrainRef, name: str = ITSELF) -> Stored:
        """A brain, or one of its younger selves, in today's format."""
        await self.bring_up_to_date(ref, name)
        stored = await self._db.read(saving.stored, ref, name, self._db.read_only)
        unsaved = self._unsaved.get((ref.id, name))
        return Stored(stored.ref, unsaved.data) if unsaved else stored

    async def convert_some(self) -> None:
        """One that is damaged, or whose method is missing, is left until someone asks for it."""
        deadline = time.perf_counter() + SPELL_SECONDS
        for ref, name in await self._db.read(conversions.waiting):
            if (ref.id, name) not in self._tried and time.perf_counter() < deadline:
                self._tried.add((ref.id, name))
                with suppress(Refusal):
                    await self.bring_up_to_date(ref, name)

    async def close(self) -> None:
        await self._converting.cancel()

    async def _convert(self, ref: BrainRef, name: str) -> None:
        with saving.damage_refused(ref):
            old = await self._db.read(_as_released, ref, name)
            checkpoint = await self._pool.run(ref.server, Urgency.WANTED, _converted, *old)
        if self._db.read_only:
            self._unsaved[ref.id, name] = checkpoint.snapshot
        else:
            await self._db.write(_save, ref, name, checkpoint)
            log.info("Converted brain %s of server %s (%s)", ref.id, ref.server, name or "as it now is")


def _as_released(db: Session, ref: BrainRef, name: str) -> tuple[Stored, list[Match], Checkup | None]:
    """With the matches that the earlier release had learned after its snapshot, and its latest checkup."""
    rows = matches.log_after(db, ref.id, brains.log_ends(db, ref.id)[0]) if name == ITSELF else []
    learned = [match for row in rows if not (match := match_in(db, row)).notes.studying]
    return saving.stored(db, ref, name), learned, saving.latest_checkup(db, ref)


def _converted(stored: Stored, learned: Sequence[Match], latest: Checkup | None) -> Checkpoint:
    brain, log = (
        Brain(from_key(stored.ref.rules), stored.ref.method, role_of(stored.ref)),
        [game_of(m.row) for m in learned],
    )
    old = {} if stored.snapshot is None else brain.read(stored.snapshot)
    if old is None:  # A method from elsewhere, whose format is its own affair.
        return Checkpoint.of(stored._replace(log=log).open())
    for age, match in enumerate(learned, brain.games + 1):
        brain.milestones |= dict.fromkeys(match.notes.milestones, age)
        brain.skills |= dict.fromkeys(match.notes.skills, age)
    brain.convert(old, log, latest.milestones if latest else {})
    return Checkpoint.of(brain, [check_up(brain)] if log else [])


def _save(db: Writer, ref: BrainRef, name: str, checkpoint: Checkpoint) -> None:
    if not conversions.tick_off(db, ref.id, name):
        return
    if name == ITSELF:
        saving.save_checkpoint(db, ref, checkpoint)
    elif checkpoint.snapshot.data:
        selves.convert(db, ref.id, name, checkpoint.snapshot.data)
