"""Takes checkups, in steps. They change no brain, so matches are learned between two of them."""

from collections.abc import Hashable, Sequence
from typing import TypeAlias

from cachetools import LRUCache

from bot.base.traits import BRAINS, role_of
from bot.school import saving
from bot.school.checkups import Checkup, check_up, is_of, stands
from bot.school.converting import Converter
from bot.school.pool import Pool, Urgency
from bot.school.saving import Stored, damage_refused, is_foreign
from bot.school.workers import Runner
from learner import exam
from learner.games.board import trace
from storage import catches
from storage.brains import BrainRef
from storage.catches import Catch
from storage.database import Database

Progress: TypeAlias = Checkup | Sequence[exam.Sides]
"""The checkup or, until then, the results of its sittings so far."""


class Exams:
    def __init__(self, db: Database, converter: Converter, pool: Pool) -> None:
        self._db, self._converter, self._pool = db, converter, pool
        self._progress: LRUCache[Hashable, Progress] = LRUCache(200)
        """By snapshot. So two who want one exam share its steps, and all newborns of a kind share theirs."""

    async def check_up(self, ref: BrainRef, urgency: Urgency = Urgency.WANTED, afresh: bool = False) -> list[Checkup]:
        """Bring its curve up to date, and return what that took. The last is of the brain as it now is.

        Unless it is examined `afresh`, an earlier report may stand.
        """
        await self._converter.bring_up_to_date(ref)
        # It is read only in its turn, so a checkup that waits long takes in all that was learned meanwhile.
        async with self._pool.turn(ref.server, urgency, is_foreign(ref)) as worker:
            stored, latest = await self._converter.stored(ref), await self._db.read(saving.latest_checkup, ref)
            await self._advance(worker, stored, earlier := None if afresh else latest)
        checkups = [now := await self._finish(stored, earlier, urgency)]
        if not latest and now.games:
            checkups.insert(0, await self._finish(Stored(stored.ref, None), None, urgency))
        if now != latest and not self._db.read_only:
            await self._ask_again(ref, urgency, every=now.examined_at is None)  # First, so that a failure is retried.
            await self._db.write(saving.save_checkups, ref, checkups)
        return checkups

    async def _ask_again(self, ref: BrainRef, urgency: Urgency, every: bool) -> None:
        """About where it was caught: wherever it is still wrong and, with each new exam, everywhere."""
        count = await self._db.look_up(catches.count, ref.id)
        if count.caught > (0 if every else count.right):
            async with self._pool.turn(ref.server, urgency, is_foreign(ref)) as worker:
                asked = [
                    catch for catch in await self._db.read(catches.of_brain, ref.id) if every or not catch.is_right
                ]
                with damage_refused(ref):
                    changes = await worker.run(_changed_answers, await self._converter.stored(ref), asked)
                if changes:
                    await self._db.write(catches.mark, ref, changes)

    async def _finish(self, stored: Stored, earlier: Checkup | None, urgency: Urgency) -> Checkup:
        while not isinstance(done := self._progress.get(_key(stored, earlier)), Checkup):
            async with self._pool.turn(stored.ref.server, urgency, is_foreign(stored.ref)) as worker:
                await self._advance(worker, stored, earlier)
        return done

    async def _advance(self, worker: Runner, stored: Stored, earlier: Checkup | None) -> None:
        if not isinstance(sat := self._progress.get(key := _key(stored, earlier), ()), Checkup):
            with damage_refused(stored.ref):
                self._progress[key] = await worker.run(_sit, stored, earlier, sat)


def _changed_answers(stored: Stored, asked: Sequence[Catch]) -> dict[bytes, bool]:
    options = stored.open().learner.survey([trace(catch.moves)[-1] for catch in asked])
    answers = {catch: set(squares) <= set(catch.better) for catch, squares in zip(asked, options, strict=True)}
    return {catch.moves: is_right for catch, is_right in answers.items() if is_right != catch.is_right}


def _key(stored: Stored, earlier: Checkup | None) -> Hashable:
    ref = stored.ref
    return ref.rules, ref.method, role_of(ref), hash(stored.snapshot), tuple(stored.log), repr(earlier)


def _sit(stored: Stored, earlier: Checkup | None, sat: Sequence[exam.Sides]) -> Progress:
    brain = stored.open()
    if earlier and is_of(earlier, brain):
        return earlier
    spared = BRAINS[brain.role].secret or (earlier and stands(earlier, brain))
    if not spared and (to_come := exam.sittings(brain.rules)[len(sat) :]):
        return *sat, to_come[0](brain.candidate())
    return check_up(brain, earlier, sat)
