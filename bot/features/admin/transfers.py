"""Takes a brain out of the database, and puts one in."""

from typing import NamedTuple

from bot.base.games import unborn
from bot.core import Part
from bot.features.admin.brain_files import Parcel
from bot.features.reports.logic import Reports
from bot.school.saving import Checkpoint, damage_refused, save_checkpoint
from learner.training.brain import Arrival
from storage import brains, events, selves
from storage.brains import BrainRef
from storage.sessions import Session, Writer


class Generations(NamedTuple):
    current: BrainRef | None
    previous: BrainRef | None
    has_played: bool
    """Whether the current one has. If not, an import takes its place and leaves the previous one alone."""

    @property
    def pushed_out(self) -> BrainRef | None:
        """The generation for which an import leaves no room."""
        return self.previous if self.has_played else None


class Transfers(Part):
    async def generations(self, like: BrainRef) -> Generations:
        return await self._db.read(_generations, like)

    async def pack(self, ref: BrainRef) -> Parcel:
        """Its brains are copies."""
        curve = (await self._core[Reports].progress(ref)).curve
        with damage_refused(ref):
            brain = (await self._brains.stored(ref)).open()
            names = await self._db.read(selves.names, ref.id)
            return Parcel(brain, {name: (await self._brains.stored(ref, name)).open() for name in names}, curve)

    async def unpack(self, server: int, parcel: Parcel) -> BrainRef:
        """It becomes the next generation. Only a terminal command may do this, since no practice is stopped."""
        brain = parcel.brain
        arrivals = [Arrival(name, then.games, then.snapshot()) for name, then in parcel.younger.items()]
        checkpoint = Checkpoint.of(brain, parcel.curve)._replace(arrivals=arrivals)
        return await self._db.write(_settle_in, unborn(server, brain.rules, brain.method), checkpoint, self._clock())


def _generations(db: Session, like: BrainRef) -> Generations:
    current = brains.find_like(db, like)
    return Generations(
        current, brains.find_like(db, like, "previous"), bool(current and brains.has_played(db, current.id))
    )


def _settle_in(db: Writer, like: BrainRef, checkpoint: Checkpoint, now: float) -> BrainRef:
    old = _generations(db, like)
    if old.pushed_out:
        brains.set_state(db, old.pushed_out.id, "discarded")
    if old.current:
        brains.set_state(db, old.current.id, "previous" if old.has_played else "discarded")
    ref = brains.create_like(db, like, now)
    save_checkpoint(db, ref, checkpoint)
    events.take_unannounced(db, ref.id)  # Its feats are old news.
    return ref
