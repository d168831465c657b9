"""Matches, duels and lessons in play. Every change is committed before it is returned.

There is no lock: of two changes to one revision, the second is refused as it is stored.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.base.match import CutShort, Match, Outdated, read_match
from bot.base.notes import Answer, Decision
from bot.base.refusals import Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.core import Core, Part
from bot.features.play import allowances, copying, endings
from bot.features.play.endings import store
from bot.features.play.scores import Known, look_back
from bot.school import story
from learner.games.board import Side
from storage import last_games, matches
from storage.matches import MatchRow, Status
from storage.selves import ITSELF
from storage.sessions import Writer

EXPIRED_AT_ONCE = 1000
MOST_LISTED = 25


class Matches(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        brisk = core.settings.match_minutes * 60
        self._patience = {False: brisk, True: max(brisk, core.settings.slow_match_minutes * 60)}
        """How many seconds a board waits for a move, by whether it is a slow one."""
        self._time_off = core.timekeeper.time_off

    async def get(self, person: Person, number: int) -> Match:
        """A match that this person may look at: their own, or a public one in their server."""
        match = await self.stored(number)
        if not match and await self._db.read(matches.ever_was, number):
            raise Refusal(Reason.GONE)
        if not match or match.brain.server != person.server:
            raise Refusal(Reason.UNKNOWN)
        # All DMs are stored as one server, so a match there is private, unless it is a duel in a group DM.
        in_dm = person.server == DIRECT_MESSAGES and not (person.in_company and match.traits.has_guest)
        if (in_dm or not match.traits.public) and person.id not in match.players:
            raise Refusal(Reason.ONLOOKER if person.in_company else Reason.UNKNOWN)
        return match

    async def current(self, person: Person, number: int) -> Match:
        """The same, once it has expired if its time is up."""
        return await self._expire_if_due(await self.get(person, number))

    async def move(self, person: Person, number: int, revision: int, square: int) -> Match:
        """Make a person's move and, against the brain, its answer."""
        match = await self._acting(person, number, revision, Status.OPEN)
        if match.person_on(match.turn) != person.id:
            raise Refusal(Reason.NOT_YOUR_TURN)
        if square not in match.rules.legal_moves(match.position):
            raise Refusal(Reason.TAKEN)
        waited, at_stake = self._clock() - match.moved_at, match.at_stake
        try:
            match = await self._after(match, square)
            if match.traits.scores and await self._db.look_up(copying.is_copied, match):
                match = match.noted(in_step=match.notes.in_step + 1)
            match = await self.brain_answers(match)
        except Refusal as refusal:
            if not (refusal.blames_the_method or (at_stake and refusal.reason is Reason.DAMAGED)):
                raise
            # Left open, it would expire as the person's loss.
            raise CutShort(await self._close(match, Status.CALLED_OFF, None), refusal) from refusal.__cause__
        return replace(await self.commit(match, person), waited=waited)

    async def undo(self, person: Person, number: int, revision: int) -> Match:
        match = await self._acting(person, number, revision, Status.OPEN)
        if not match.traits.solo or not match.moves:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        return await self.commit(match.changed(moves=match.moves[:-1]))

    async def follow_plan(self, person: Person, number: int, revision: int, plan: tuple[int, ...]) -> Match:
        """Clear a lesson's board, to play out a suggestion."""
        match = await self._acting(person, number, revision, Status.OPEN)
        return await self.commit(match.changed(moves=b"").noted(plan=plan))

    async def accept(self, person: Person, number: int, revision: int, answer: Answer | None = None) -> Match:
        match = await self._acting(person, number, revision, Status.INVITED, joining=True)
        if person.id == match.host:
            raise Refusal(Reason.SELF_DUEL if match.open_to_all else Reason.NOT_YOUR_INVITATION)
        match = match.changed(status=Status.OPEN, guest=person.id).noted(answer=answer)
        begun = await self._db.write(_begin, match.changed(revision=revision + 1, moved_at=self._clock()))
        return replace(begun, waited=begun.moved_at - match.moved_at)

    async def decline(self, person: Person, number: int, revision: int) -> Match:
        """The guest says no, or the host thinks better of it."""
        match = await self._acting(person, number, revision, Status.INVITED)
        answer = Answer.DECLINED if person.id == match.guest else None
        return await self._close(match.noted(answer=answer), Status.CALLED_OFF, None)

    async def in_play(self, person: Person, number: int, revision: int) -> Match:
        """Their own open match, if it still stands as they see it."""
        return await self._acting(person, number, revision, Status.OPEN)

    async def resign(self, person: Person, number: int, revision: int) -> Match:
        match = await self._acting(person, number, revision, Status.OPEN)
        if not match.at_stake:
            return await self._close(match, Status.CALLED_OFF, None)
        return await self._close(match, Status.RESIGNED, match.side_of(person.id).other)

    async def walk_away(self, person: Person, number: int, revision: int) -> Match:
        """Leave a match as if it had expired."""
        match = await self._acting(person, number, revision, Status.OPEN)
        return await self._abandon(match)

    def patience_for(self, match: Match) -> float:
        """From its last move. Time in which nobody could reach the bot does not count."""
        return self._patience[bool(match.row.slow)] + self._time_off(match.row.moved_at, match.brain.server)

    async def unfinished(self, person: Person) -> list[Match]:
        """Their matches, lessons and invitations, here and elsewhere."""
        rows = await self._db.read(matches.live_with, person.id, MOST_LISTED)
        found = [await self.current(_at(person, row), row.id) for row in rows]
        return [match for match in found if match.live]

    async def own(self, person: Person, number: int) -> Match:
        """One of those, wherever it is."""
        if not (found := [match for match in await self.unfinished(person) if match.id == number]):
            raise Refusal(Reason.OVER)
        return found[0]

    async def give_up(self, person: Person, number: int, at_a_loss: bool) -> Match:
        """Resign one of those, or withdraw it, with no need of its board. It costs nothing that they did not expect."""
        if (match := await self.own(person, number)).at_stake and not at_a_loss:
            raise Refusal(Reason.STALE)
        row = match.row
        leave = self.decline if row.status is Status.INVITED else self.resign
        return await leave(_at(person, row), row.id, row.revision)

    async def expire_abandoned(self, skipped: int | None = None) -> None:
        """In a server whose days are `skipped`, the time from before the bot started counts too."""
        for slow, patience in self._patience.items():
            before = self._clock() - patience
            if skipped is None and self._time_off(0, None) > before:  # It has not been up for long enough.
                continue
            for number in await self._db.read(matches.abandoned, before, EXPIRED_AT_ONCE, slow):
                with suppress(Refusal):  # Someone has moved in it meanwhile.
                    if (match := await self.stored(number)) and match.live and match.brain.server == skipped:
                        await self._abandon(match)
                    elif match:
                        await self._expire_if_due(match)

    async def _acting(self, person: Person, number: int, revision: int, status: Status, joining: bool = False) -> Match:
        """The one gate: a player of this match, who is looking at it as it now stands."""
        match = await self.current(person, number)
        if match.live and person.id not in match.players and not (joining and match.open_to_all):
            raise Refusal(Reason.ONLOOKER)
        if match.revision != revision or match.status is not status:
            raise Outdated(match)
        return match

    async def stored(self, number: int) -> Match | None:
        """Whoever is asking."""
        return await self._db.look_up(read_match, number)

    async def brain_answers(self, match: Match) -> Match:
        if not match.brain_to_move:
            return match
        square, thought = await self._brains.ask(
            match.brain, lambda brain: brain.learner.decide(match.position, self._rng), match.level or ITSELF
        )
        return await self._after(match.noted(decision=Decision(len(match.moves), thought)), square)

    async def _after(self, match: Match, square: int) -> Match:
        """A match knows only the rules that its players may, so it has to be told when a secret shape ends it."""
        match = match.changed(moves=match.moves + bytes([square]))
        secret = match.brain_traits.secret and (await self._brains.get(match.brain)).rules
        outcome = secret and secret.outcome(match.position)
        return match.changed(status=Status.FINISHED, winner=outcome.winner) if outcome else match

    async def commit(self, match: Match, mover: Person | None = None) -> Match:
        """Store the match as its next revision, ending it if the game is over."""
        match = match.changed(revision=match.revision + 1, moved_at=self._clock())
        if not (outcome := match.outcome):
            await self._db.write(store, match)
            return match
        match, known = match.changed(status=Status.FINISHED, winner=outcome.winner), Known()
        if match.traits.scores:
            with suppress(Refusal):  # A damaged brain costs nobody their result.
                known = await self._brains.ask(match.brain, partial(look_back, match))
        return await self._end(match, known, mover if match.traits.solo else None)

    async def _end(self, match: Match, known: Known, teacher: Person | None = None) -> Match:
        settings, now = await self._servers.settings(match.brain.server), self._clock()

        def end(db: Writer) -> Match:
            if teacher:  # Checked again now, so that open boards cannot dodge the cap.
                allowances.check(db, teacher, match, settings, now)
            return endings.end(db, match, known, settings, now)

        if (ended := await self._db.write(end)).notes.studying:
            self._school.wake(match.brain)
        return ended

    async def _close(self, match: Match, status: Status, winner: Side | None) -> Match:
        # An expiry is no move, so it does not break a quiet spell.
        moved_at = match.row.moved_at if status is Status.EXPIRED else self._clock()
        ended = match.changed(status=status, winner=winner, revision=match.revision + 1, moved_at=moved_at)
        return await self._end(ended, Known())

    async def _expire_if_due(self, match: Match) -> Match:
        if not match.live or self._clock() < match.row.moved_at + self.patience_for(match):
            return match
        try:
            return await self._abandon(match)
        except Outdated as outdated:
            return outdated.match

    async def _abandon(self, match: Match) -> Match:
        return await self._close(match, Status.EXPIRED, match.turn.other if match.at_stake else None)


def _at(person: Person, match: MatchRow) -> Person:
    return person._replace(server=match.brain.server)


def _begin(db: Writer, duel: Match) -> Match:
    duel = story.without_stale_claims(db, duel.noted(events=story.take_unread(db, duel.brain.id, *duel.players)))
    store(db, duel)
    for person in duel.players:
        last_games.note(db, person, duel.brain)
    return duel
