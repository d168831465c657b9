"""How much one person may have going, and who may teach. It is checked inside the transaction that spends it."""

from bot.base.limits import Clock
from bot.base.match import Match
from bot.base.refusals import OutOfLessons, OverLimit, Reason, Refusal
from bot.base.servers import Person, ServerSettings
from storage import matches, pace
from storage.database import Database
from storage.matches import Status
from storage.sessions import Session

MAX_OPEN_MATCHES = 10
MAX_OPEN_INVITATIONS = 3


def check(db: Session, person: Person, match: Match, settings: ServerSettings, now: float) -> None:
    if match.traits.solo:
        _check_teaching(db, person, match, settings, now)
    elif match.traits.has_guest:
        if matches.count_live(db, person.id, Status.INVITED) >= MAX_OPEN_INVITATIONS:
            raise OverLimit(Reason.TOO_MANY_INVITATIONS, MAX_OPEN_INVITATIONS)
    elif not person.operator and matches.count_live(db, person.id, Status.OPEN) >= MAX_OPEN_MATCHES:
        raise OverLimit(Reason.TOO_MANY_MATCHES, MAX_OPEN_MATCHES)


def _check_teaching(db: Session, person: Person, lesson: Match, settings: ServerSettings, now: float) -> None:
    if settings.frozen:
        raise Refusal(Reason.FROZEN)
    if person.operator:
        return
    if lesson.brain_traits.public and not settings.may_teach(person):
        raise Refusal(Reason.NO_ROLE_CHOSEN if settings.lacks_a_teacher_role else Reason.MAY_NOT_TEACH)
    cap = settings.lesson_cap
    if cap and len(ended := matches.lessons_since(db, person.server, person.id, now - pace.DAY)) >= cap:
        raise OutOfLessons(cap, ended[cap - 1] + pace.DAY)


async def drop_spent(db: Database, clock: Clock) -> None:
    """What forgotten people had used up, once it no longer counts."""
    if await db.read(matches.any_lessons_spent, before := clock() - pace.DAY):
        await db.write(matches.drop_lessons_spent, before)
