"""How much one person may have going, and who may teach."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.base.limits import Clock, Locks, Rank, RateLimit
from bot.base.match import Match
from bot.base.refusals import OutOfLessons, OverLimit, Reason, Refusal
from bot.base.servers import Person, Servers
from storage import matches, pace
from storage.database import Database
from storage.matches import Status

MAX_OPEN_MATCHES = 10
MAX_OPEN_INVITATIONS = 3
INVITATIONS_PER_MINUTE = 5


class Allowances:
    def __init__(self, db: Database, servers: Servers, clock: Clock) -> None:
        self._db, self._servers, self._clock = db, servers, clock
        self._invitations = RateLimit(INVITATIONS_PER_MINUTE, 60, clock)
        self._locks = Locks(Rank.ALLOWANCE)

    @asynccontextmanager
    async def spending(self, person: Person, match: Match) -> AsyncIterator[None]:
        """Check that the person may have this match, and hold their other requests until it is stored."""
        async with self._locks[person.id]:
            if match.traits.solo:
                await self._check_teaching(person, match)
            elif match.traits.has_guest:
                if await self._count(person, Status.INVITED) >= MAX_OPEN_INVITATIONS:
                    raise OverLimit(Reason.TOO_MANY_INVITATIONS, MAX_OPEN_INVITATIONS)
                self._invitations.spend(person.id)
            elif not person.operator and await self._count(person, Status.OPEN) >= MAX_OPEN_MATCHES:
                raise OverLimit(Reason.TOO_MANY_MATCHES, MAX_OPEN_MATCHES)
            yield

    async def _count(self, person: Person, status: Status) -> int:
        return await self._db.look_up(matches.count_live, person.id, status)

    async def _check_teaching(self, person: Person, lesson: Match) -> None:
        settings = await self._servers.settings(person.server)
        if settings.frozen:
            raise Refusal(Reason.FROZEN)
        if person.operator:
            return
        if lesson.brain_traits.public and not settings.may_teach(person):
            raise Refusal(Reason.NO_ROLE_CHOSEN if settings.lacks_a_teacher_role else Reason.MAY_NOT_TEACH)
        cap, since = settings.lesson_cap, self._clock() - pace.DAY
        if cap and len(ended := await self._db.read(matches.lessons_since, person.server, person.id, since)) >= cap:
            raise OutOfLessons(cap, ended[cap - 1] + pace.DAY)

    async def drop_spent(self) -> None:
        """What forgotten people had used up, once it no longer counts."""
        if await self._db.read(matches.any_lessons_spent, before := self._clock() - pace.DAY):
            await self._db.write(matches.drop_lessons_spent, before)
