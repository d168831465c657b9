"""Starts matches, duels and lessons."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from bot.base.games import concealed, rules_of
from bot.base.limits import RateLimit
from bot.base.match import Match, Outdated
from bot.base.notes import NEWS, Answer, Notes, Rise
from bot.base.refusals import Detailed, Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.base.traits import MATCHES
from bot.core import Core, Part
from bot.features.play import allowances, climbing
from bot.features.play.matches import Matches
from bot.school import saving, story
from learner.games.board import Side
from learner.games.rules import Rules
from storage import brains, events, last_games, matches, pace
from storage.brains import BrainRef
from storage.matches import Kind, MatchRow, Status
from storage.selves import ITSELF
from storage.sessions import Session, Writer

INVITATIONS_PER_MINUTE = 5


class HasSequel(Detailed[Literal[Reason.ALREADY_INVITED, Reason.ALREADY_REMATCHED], Match]):
    """With the rematch that exists already."""


class _Overtaken(Exception):
    """Another click has just started the match that this one would."""


class Lobby(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._matches, self._invitations = core[Matches], RateLimit(INVITATIONS_PER_MINUTE, 60, self._clock)

    async def challenge(
        self, person: Person, rules: Rules, side: Side, level: str | None = None, method: str | None = None
    ) -> Match:
        """Start a match against the brain or, with a level, an unranked one."""
        kind = Kind.UNRANKED if level else Kind.RANKED
        return await self._start(person, await self._draft(person, kind, rules, side, method, level=level))

    async def levels(self, server: int, rules: Rules) -> list[str]:
        brain = await self._brains.find(server, rules, await self._servers.method(server))
        return await self._db.read(climbing.offered, brain)

    async def climb(self, person: Person, rules: Rules) -> Match:
        brain = await self._brains.find_or_create(person.server, rules, await self._servers.method(person.server))
        await self._core.trials.hasten(brain)
        return await self.sit_down(person, brain, Kind.CLIMB)

    async def invite(self, person: Person, guest: int | None, rules: Rules, side: Side) -> Match:
        """With no guest, anyone may accept."""
        if guest == person.id:
            raise Refusal(Reason.SELF_DUEL)
        if person.server == DIRECT_MESSAGES and not person.in_company:
            raise Refusal(Reason.DUEL_IN_DM)
        return await self._start(person, await self._draft(person, Kind.DUEL, rules, side, guest=guest))

    async def start_lesson(self, person: Person, rules: Rules, brain_side: Side, method: str | None = None) -> Match:
        return await self._start(person, await self._draft(person, Kind.LESSON, rules, brain_side.other, method))

    async def sit_down(self, person: Person, brain: BrainRef, kind: Kind) -> Match:
        """Go on with a person's climb, or their board with a pupil or in a mystery. Else start one, sides swapped."""
        side, latest = Side.X, partial(matches.latest, brain=brain.id, host=person.id, kind=kind)
        if number := await self._db.look_up(latest):
            if (last := await self._matches.current(person, number)).live:
                return last
            side = (await self._school.studied(last)).host_side.other
        if (draft := self._blank(person, kind, brain, side)).traits.climbs:
            draft = await self._db.read(climbing.at_their_rung, draft, person.id)
        try:
            return await self._start(person, draft, lambda db: latest(db) == number)
        except _Overtaken:
            return await self.sit_down(person, brain, kind)

    async def rematch(self, person: Person, number: int) -> Match:
        """The same players again, on the other sides. A duel starts as an invitation, or once both have asked."""
        old = await self._ended(person, number)
        try:
            if old.row.sequel:
                sequel = await self._matches.current(person, old.row.sequel)
                if sequel.status is Status.INVITED:
                    if person.id == sequel.host:
                        raise HasSequel(Reason.ALREADY_INVITED, sequel)
                    return await self._matches.accept(person, sequel.id, sequel.revision, Answer.REMATCH)
                if sequel.live or sequel.host_score is not None:
                    raise HasSequel(Reason.ALREADY_REMATCHED, sequel)
            side = old.side_of(person.id).other
            guest = old.person_on(side) if old.traits.has_guest else None
            if old.traits.solo or (old.traits.has_guest and not guest):
                raise Refusal(Reason.NOBODY_LEFT)
            draft = await self._draft(person, old.kind, old.rules, side, guest=guest, level=old.level)
            return await self._start(person, draft, after=old)
        except (_Overtaken, Outdated):
            return await self.rematch(person, number)

    async def repeat_lesson(self, person: Person, number: int) -> Match:
        old = await self._ended(person, number)
        if not old.traits.solo or not old.outcome:
            raise Refusal(Reason.UNKNOWN)
        if old.row.sequel:
            while old.row.sequel:
                old = await self._matches.get(person, old.row.sequel)
            raise Outdated(old)
        # Stored one move short, so that a crash here leaves a board that can be finished by hand.
        draft = await self._draft(person, Kind.LESSON, old.rules, old.host_side)
        try:
            new = await self._start(person, draft.changed(moves=old.moves[:-1]), after=old)
        except _Overtaken:
            return await self.repeat_lesson(person, number)
        return await self._matches.move(person, new.id, new.revision, old.moves[-1])

    async def _draft(
        self,
        person: Person,
        kind: Kind,
        rules: Rules,
        side: Side,
        method: str | None = None,
        guest: int | None = None,
        level: str | None = None,
    ) -> Match:
        method = await self._servers.method(person.server, method)
        brain = await self._brains.find_or_create(person.server, rules, method)
        draft = self._blank(person, kind, brain, side).changed(guest=guest)
        return await self._db.read(climbing.at_level, draft, level) if level else draft

    def _blank(self, person: Person, kind: Kind, brain: BrainRef, side: Side) -> Match:
        status = Status.INVITED if MATCHES[kind].has_guest else Status.OPEN
        slow = MATCHES[kind].has_guest or not rules_of(brain).small
        row = MatchRow(0, concealed(brain), kind, person.id, None, side, None, status, b"", 0, self._clock(), slow=slow)
        return Match(row, Notes())

    async def _start(
        self,
        person: Person,
        draft: Match,
        is_free: Callable[[Session], bool] = lambda db: True,
        after: Match | None = None,
    ) -> Match:
        settings, now = await self._servers.settings(person.server), self._clock()
        if draft.traits.has_guest:  # A brain only watches a duel.
            await self._db.look_up(allowances.check, person, draft, settings, now)  # A refused one must cost nothing.
            self._invitations.spend(person.id)
        else:
            if after:
                await self._school.studied(after)
            # A damaged brain is refused now, rather than after the first move.
            await self._brains.get(draft.brain, draft.level or ITSELF)
            draft = await self._matches.brain_answers(draft)

        def add(db: Writer) -> Match:
            stored = after and matches.get(db, after.id)
            if not is_free(db) or (after and stored and stored.sequel != after.row.sequel):
                raise _Overtaken
            allowances.check(db, person, draft, settings, now)
            match = _add(db, draft)
            if after:
                matches.set_sequel(db, after.id, match.id)
            return match

        match = await self._db.write(add)
        # Odd rules can end with the brain's opening move.
        return await self._matches.commit(match) if match.outcome else match

    async def _ended(self, person: Person, number: int) -> Match:
        match = await self._matches.get(person, number)
        if not match.brain_traits.public or match.traits.climbs:
            raise Refusal(Reason.UNKNOWN)
        if person.id not in match.players:
            raise Refusal(Reason.ONLOOKER)
        if match.live:
            raise Refusal(Reason.STILL_PLAYING)
        return match


def _add(db: Writer, match: Match) -> Match:
    brain = match.brain.id
    if match.brain_traits.secret and brains.state_of(db, brain) != "current":
        raise Refusal(Reason.SEASON_OVER)
    saving.require(db, match.brain)
    if match.traits.scores and (news := pace.news(db, brain)):
        match = match.noted(news=NEWS.validate_json(news))
        pace.clear_news(db, brain)
    # An invitation shows no news, and a repeated lesson is over before it is shown.
    if match.status is Status.OPEN and not match.begun and not match.level:
        match = match.noted(events=story.take_unread(db, brain, *match.players))
        if match.host and events.take_untold_passing(db, brain, match.host):
            match = match.noted(events=(*match.notes.events, Rise.PASSED))
    if match.host and match.brain_traits.public:
        last_games.note(db, match.host, match.brain)
    match = story.without_stale_claims(db, match)
    return match.changed(id=matches.add(db, match.to_store()))
