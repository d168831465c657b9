"""A brain's events, and the people who get the credit for them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.servers import Servers
from bot.core.state import Feat, Match
from bot.core.takeaways import Takeaway
from learner.brain import Milestone
from learner.methods.base import Belief
from learner.skills import Skill
from storage import events
from storage.brains import BrainRef
from storage.database import Database
from storage.events import EventRow, Find
from storage.sessions import Session, Writer

FEATS: dict[str, Feat] = {feat.value: feat for feat in (*Milestone, *Skill)}
TEACHERS_THANKED = 8


class Event(NamedTuple):
    feat: Feat
    game: int
    in_match: bool
    """Or else in practice."""
    person: int | None


class Bulletin(NamedTuple):
    """Events to announce."""

    channel: int
    events: list[Event]
    teachers: list[int]


class Bulletins:
    def __init__(self, db: Database, servers: Servers) -> None:
        self._db, self._servers = db, servers

    async def waiting(self) -> list[BrainRef]:
        return await self._db.read(events.with_unannounced)

    async def take(self, brain: BrainRef) -> Bulletin | None:
        """Each event is handed out once, whatever becomes of it. None if the server wants no announcements."""
        channel = (await self._servers.settings(brain.server)).announcements
        fresh = _read(await self._db.write(events.take_unannounced, brain.id))
        if not fresh or channel is None:
            return None
        return Bulletin(channel, fresh, await self._db.read(events.teachers, brain.id, TEACHERS_THANKED))


def note_match(db: Writer, match: Match, takeaway: Takeaway) -> None:
    brain, notes = match.row.brain.id, match.notes
    for feat in (*notes.milestones, *notes.skills):
        events.add(db, brain, EventRow(feat, takeaway.game, True, match.row.host))
    if notes.finder is not None:
        for shape in takeaway.found:
            events.add_find(db, brain, Find(shape, match.person_on(notes.finder)), takeaway.game)


def take_unread(db: Writer, brain: int, person: int) -> list[Feat]:
    """What a person has not been told of. What happened in their own match, its board told them."""
    return [event.feat for event in _read(events.take_unread(db, brain, person)) if event.person != person]


def history(db: Session, brain: int) -> list[Event]:
    return _read(events.of_brain(db, brain))


def finders(finds: Sequence[Find], beliefs: Iterable[Belief]) -> Counter[int | None]:
    """How many of these beliefs each person was the first to show it, perhaps with spare squares around them."""
    firsts = (next((find for find in finds if not belief.shape & ~find.shape), None) for belief in beliefs)
    return Counter(find.person for find in firsts if find)


def _read(rows: Iterable[EventRow]) -> list[Event]:
    return [Event(FEATS[row.feat], row.game, row.in_match, row.person) for row in rows]
