"""Elo ratings: the further a result is from what two ratings foretold, the further they move."""

from dataclasses import replace

from bot.base.limits import Clock
from bot.base.match import Match, Status
from bot.base.notes import MOST_FROM_THE_BRAIN, MOST_GAINED, RIVAL_DAYS, Limited, Rated, Rise
from storage import brains, events, ladder
from storage.brains import BrainRef
from storage.database import Database
from storage.events import EventRow
from storage.ladder import BRAIN, Gain, Seat
from storage.pace import DAY
from storage.sessions import Session, Writer

ELO_STEP, ELO_SCALE = 32, 400
PROVISIONAL_STEP = 64
BRAIN_STEP = 4
"""It plays far more than any member does. With their step, one evening's luck would carry it past them all."""
AWAY_DAYS = 30
"""A member who has not played for so long has no place. Their rating is kept."""
FIELD = 3
"""First place is an event only once so many members have a place."""
QUIET_DAYS = 30
"""Passing the same member again sooner than this is no news."""


def rate(
    db: Writer, match: Match, host: int, rival: int, score: int, now: float, void: Limited | None = None, worth: int = 0
) -> Match:
    """Inside the ending's transaction. `score` is the host's, and the `rival` is the guest or the brain.

    A ranked match is also `worth` some points to its host, which are held to the same limits.
    """
    game, brain = match.brain, ladder.seat(db, match.brain, BRAIN)
    ours, theirs = ladder.seat(db, game, host), ladder.seat(db, game, rival)
    surprise = 0 if void else (score + 1) / 2 - expected(ours.rating, theirs.rating)
    gainer, loser = (ours, theirs) if surprise > 0 else (theirs, ours)
    earned, (room, limit) = round(_step(gainer) * abs(surprise)), _room(db, game, gainer.person, loser.person, now)
    gain = min(earned, room.rating)
    # A member loses no more to another than it was allowed to be worth. To the brain they lose in full.
    share = gain / earned if gain < earned and gainer.person != BRAIN else 1
    changes = {gainer: gain, loser: -round(_step(loser) * abs(surprise) * share)}
    limits = {gainer: limit} if gain < earned else {}

    points = 0
    if worth and not void:
        if gainer is not ours:  # A draw can score a point and still cost rating.
            room, limit = _room(db, game, host, rival, now)
        if (points := min(worth, room.points)) < worth:
            limits[ours] = limit

    for old, other in (ours, theirs), (theirs, ours):
        ladder.save(db, game, Seat(old.person, old.rating + changes[old], old.rated + (not void)), now)
        if old.person != BRAIN and (changes[old] or points):
            ladder.note_gain(db, game, old.person, other.person, Gain(changes[old], points), now)
    rated = [
        standing(db, game, old.person)._replace(change=changes[old], limited=limits.get(old, void))
        for old in (ours, theirs)
    ]
    match = match.noted(ratings=(rated[0], rated[1]), points=points if rival == BRAIN and score >= 0 else None)
    return _note_passing(db, match, brain, (ours, theirs), now)


def expected(ours: int, theirs: int) -> float:
    return float(1 / (1 + 10 ** ((theirs - ours) / ELO_SCALE)))


def standing(db: Session, game: BrainRef, person: int) -> Rated:
    seat = ladder.seat(db, game, person)
    place = (ladder.place(db, game, seat.rating), ladder.size(db, game)) if seat.has_a_place else (0, 0)
    return Rated(seat.rating, 0, *place, seat.provisional)


async def note_absentees(db: Database, clock: Clock) -> None:
    if await db.read(ladder.any_absent, since := clock() - AWAY_DAYS * DAY):
        await db.write(ladder.mark_absent, since)


async def drop_old_gains(db: Database, clock: Clock) -> None:
    """About once a day, since it reads them all."""
    before = clock() - RIVAL_DAYS * DAY
    if (await db.read(ladder.oldest_gain) or before) < before - DAY:
        await db.write(ladder.drop_gains, before)


def _step(seat: Seat) -> int:
    return BRAIN_STEP if seat.person == BRAIN else PROVISIONAL_STEP if seat.provisional else ELO_STEP


def _room(db: Session, game: BrainRef, gainer: int, loser: int, now: float) -> tuple[Gain, Limited]:
    """How much more may be gained, and by which limit."""
    if gainer == BRAIN:  # So that nobody lifts it by throwing games, as they might a friend.
        return Gain(max(0, MOST_GAINED - ladder.lost_to_the_brain(db, game, loser, now - DAY)), 0), Limited.TODAY
    most, limit = (MOST_FROM_THE_BRAIN, Limited.BRAIN) if loser == BRAIN else (MOST_GAINED, Limited.RIVAL)
    lately = [most - gained for gained in ladder.gained(db, game, gainer, now - RIVAL_DAYS * DAY, loser)]
    today = [MOST_GAINED - gained for gained in ladder.gained(db, game, gainer, now - DAY)]
    room = Gain(*(max(0, min(both)) for both in zip(lately, today, strict=True)))
    return room, limit if min(lately) <= min(today) else Limited.TODAY


def _note_passing(db: Writer, match: Match, was: Seat, players: tuple[Seat, Seat], now: float) -> Match:
    """Whom the brain has passed, by rising or by their fall. The seats are as they were before this match."""
    game, brain = match.brain, ladder.seat(db, match.brain, BRAIN)
    fallen = [p for p in players if p.rating >= was.rating and ladder.seat(db, game, p.person).rating < brain.rating]
    others = [r for r in ladder.between(db, game, was.rating, brain.rating) if r.person not in match.players]
    if brain.provisional:
        return match
    watching = () if match.status is Status.EXPIRED else match.players
    for seat in fallen + others:
        if not seat.provisional:
            passing = events.Passing(seat.person, match.id, now, told=seat.person in watching)
            events.add_passing(db, game.id, passing, unless_since=now - QUIET_DAYS * DAY)
    passed = events.passed_in(db, game.id, match.id) if fallen + others else ()
    first = ladder.size(db, game) > FIELD and ladder.top(db, game, 1)[0].rating < brain.rating
    if first:
        event = EventRow(Rise.FIRST, brains.age(db, game.id), True, match.host if watching else None)
        first = events.add(db, game.id, event)
    return replace(match, passed=passed).noted(climbs=(Rise.PASSED,) * bool(passed) + (Rise.FIRST,) * first)
