"""Converts what an earlier release stored, in a worker and once: when it is first needed, or else in spare time."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from bot.base.limits import Locks, Rank
from bot.base.notes import Notes
from bot.base.refusals import Refusal
from bot.base.traits import role_of
from bot.school import saving
from bot.school.batches import Checkpoint, Stored, caught_up
from bot.school.checkups import check_up
from bot.school.workers import Runner
from learner.games.rules import from_key
from learner.training.brain import Brain
from storage import brains, conversions, matches
from storage.brains import BrainRef, Snapshot
from storage.conversions import ITSELF
from storage.database import Database
from storage.sessions import Writer

log = logging.getLogger(__name__)

SPELL_SECONDS = 30
"""After this, the other long chores get a turn."""


class Converter:
    def __init__(self, db: Database, worker: Runner) -> None:
        self._db, self._worker, self._locks = db, worker, Locks(Rank.CONVERSION)
        self._unsaved: dict[tuple[int, str], Snapshot] = {}
        """What a command that only reads has converted."""
        self._tried: set[tuple[int, str]] = set()

    async def bring_up_to_date(self, ref: BrainRef, milestone: str = ITSELF) -> None:
        async with self._locks[ref.id, milestone]:
            if (ref.id, milestone) not in self._unsaved and await self._db.look_up(
                conversions.is_due, ref.id, milestone
            ):
                await self._convert(ref, milestone)

    async def stored(self, ref: BrainRef, milestone: str) -> Stored:
        """A brain, or one of its younger selves, in today's format."""
        await self.bring_up_to_date(ref, milestone)
        stored, unsaved = await self._db.read(saving.stored, ref, milestone), self._unsaved.get((ref.id, milestone))
        return stored._replace(snapshot=unsaved.data, log=()) if unsaved else stored

    async def convert_some(self) -> None:
        """One that is damaged, or whose method is missing, is left until someone asks for it."""
        deadline = time.perf_counter() + SPELL_SECONDS
        for ref, milestone in await self._db.read(conversions.waiting):
            if (ref.id, milestone) not in self._tried and time.perf_counter() < deadline:
                self._tried.add((ref.id, milestone))
                with suppress(Refusal):
                    await self.bring_up_to_date(ref, milestone)

    async def _convert(self, ref: BrainRef, milestone: str) -> None:
        stored = await self._db.read(saving.stored, ref, milestone)
        stored = stored._replace(latest=await self._db.read(saving.latest_checkup, ref))
        notes = await self._db.read(matches.notes_of, [game.match or 0 for game in stored.log])
        with saving.damage_refused(ref):
            checkpoint = await self._worker.run(_converted, stored, list(map(Notes.model_validate_json, notes)))
        if self._db.read_only:
            self._unsaved[ref.id, milestone] = checkpoint.snapshot
        else:
            await self._db.write(_save, ref, milestone, checkpoint)
            log.info("Converted brain %s of server %s (%s)", ref.id, ref.server, milestone or "as it now is")


def _converted(stored: Stored, notes: Sequence[Notes]) -> Checkpoint:
    """The `notes` are of the matches in its log, and say what it reached in them."""
    brain = Brain(from_key(stored.ref.rules), stored.ref.method, role_of(stored.ref))
    old = {} if stored.snapshot is None else brain.read(stored.snapshot)
    if old is None:  # A method from elsewhere, whose format is its own affair.
        return caught_up(stored)
    for age, noted in enumerate(notes, brain.games + 1):
        brain.milestones |= dict.fromkeys(noted.milestones, age)
        brain.skills |= dict.fromkeys(noted.skills, age)
    brain.convert(old, stored.log, stored.latest.milestones if stored.latest else {})
    return Checkpoint(Snapshot(brain.snapshot(), brain.people_games), [], [check_up(brain)] if stored.log else [])


def _save(db: Writer, ref: BrainRef, milestone: str, checkpoint: Checkpoint) -> None:
    if not conversions.tick_off(db, ref.id, milestone):
        return
    if milestone == ITSELF:
        saving.save_checkpoint(db, ref, checkpoint)
    elif checkpoint.snapshot.data:
        brains.save_younger_self(db, ref.id, milestone, checkpoint.snapshot.data)
