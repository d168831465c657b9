"""Any sequence of clicks, by anyone, on any revision, with restarts and time passing in between."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.base.refusals import Refusal
from bot.base.servers import Person
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from learner.games.board import Side
from learner.games.rules import parse
from storage import records
from storage.matches import Kind, Status
from tests.cores import Clock, running_core

# Small, so that many games reach their end.
RULES = parse('rows = 2\ncolumns = 3\nshapes = [[0, 1], [2, 5], [1, 3, 4]]\ncompleting = "wins"')
SERVER = 7
PEOPLE = [Person(id, SERVER) for id in (100, 101, 102)]
people, sides, picks = st.sampled_from(PEOPLE), st.sampled_from(Side), st.integers(0, 99)


class Players(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.folder, self.clock = asyncio.Runner(), tempfile.TemporaryDirectory(), Clock()
        self.keep_awake()
        self.stack, self.shown = AsyncExitStack(), {}
        self.restart()

    def keep_awake(self):
        """Under Wine, a loop with no timer can sleep through an answer from the database's thread."""
        self.loop.get_loop().call_later(0.05, self.keep_awake)

    def teardown(self):
        self.loop.run(self.stack.aclose())
        self.loop.close()
        self.folder.cleanup()

    def attempt(self, act):
        try:
            match = self.loop.run(self.core.school.studied(self.loop.run(act)))
        except Refusal:
            return None
        self.shown[match.row.id] = match
        return match

    def one(self, pick):
        matches = [match for match in self.shown.values() if match.live] if pick % 5 else []
        matches = matches or list(self.shown.values())
        return matches[pick % len(matches)]

    @rule()
    def restart(self):
        self.loop.run(self.stack.aclose())
        opening = running_core(Path(self.folder.name, "db"), self.clock)
        self.core, self.started = self.loop.run(self.stack.enter_async_context(opening)), self.clock.now
        self.loop.run(self.core.do_chores())  # As the bot does when it starts.

    @rule(person=people, other=people, side=sides, kind=st.sampled_from(Kind))
    def start(self, person, other, side, kind):
        lobby = self.core[Lobby]
        if kind is Kind.DUEL:
            self.attempt(lobby.invite(person, other.id, RULES, side))
        elif kind is Kind.LESSON:
            self.attempt(lobby.start_lesson(person, RULES, side))
        else:
            self.attempt(lobby.challenge(person, RULES, side, "newborn" if kind is Kind.UNRANKED else None))

    @precondition(lambda self: self.shown)
    @rule(pick=picks, person=people, squares=st.lists(st.integers(0, 6), min_size=1, max_size=6), stale=st.booleans())
    def click(self, pick, person, squares, stale):
        number = self.one(pick).row.id
        for square in squares:
            old = self.shown[number]
            person = Person(old.person_on(old.turn), SERVER) if pick % 3 and old.person_on(old.turn) else person
            revision = old.row.revision - (stale and square == 0)
            new = self.attempt(self.core[Matches].move(person, number, revision, square))
            allowed = (
                old.row.status is Status.OPEN
                and revision == old.row.revision
                and person.id == old.person_on(old.turn)
                and square < RULES.size
                and square not in old.row.moves
            )
            assert (new is not None) == allowed
            assert new is None or new.row.moves.startswith(old.row.moves + bytes([square]))

    @precondition(lambda self: self.shown)
    @rule(pick=picks, person=people, act=st.sampled_from(["accept", "accept", "decline", "resign", "undo"]))
    def press(self, pick, person, act):
        old = self.one(pick)
        if self.attempt(getattr(self.core[Matches], act)(person, old.row.id, old.row.revision)):
            assert old.live
            assert person.id in (old.row.host, old.row.guest)

    @precondition(lambda self: self.shown)
    @rule(pick=picks, person=people, act=st.sampled_from(["rematch", "repeat_lesson"]))
    def again(self, pick, person, act):
        old = self.one(pick * 5)
        if self.attempt(getattr(self.core[Lobby], act)(person, old.row.id)):
            assert not old.live

    @rule(minutes=st.sampled_from([1, 6, 61, 1441]))
    def wait(self, minutes):
        self.clock.now += minutes * 60
        self.loop.run(self.core.do_chores())
        for match in list(self.shown.values()):
            if match.live:
                hours = 24 if match.kind is Kind.DUEL else 1
                due = self.clock.now >= max(match.row.moved_at, self.started) + hours * 3600
                assert (self.attempt(self.stored(match)).row.status is Status.EXPIRED) == due

    def stored(self, match):
        return self.core[Matches].get(Person(match.row.host, SERVER), match.row.id)

    @invariant()
    def what_was_shown_is_stored_and_learned_once(self):
        self.loop.run(self.check())

    async def check(self):
        matches = list(self.shown.values())
        for match in matches:
            stored = await self.stored(match)
            assert (stored.row.moves, stored.row.status) == (match.row.moves, match.row.status)
            assert stored.notes == match.notes
            assert (match.row.status is Status.FINISHED) == bool(match.outcome)
            assert not (match.live and match.brain_to_move)
        taught = [match for match in matches if match.outcome and match.row.kind is not Kind.UNRANKED]
        ranked = [m for m in matches if m.row.kind is Kind.RANKED and (m.outcome or m.row.winner is not None)]
        ref = await self.core[Reports].brain(SERVER, RULES)
        assert sorted(match.row.learned for match in taught) == list(range(1, len(taught) + 1))
        assert (await self.core.brains.get(ref)).people_games == len(taught)
        assert (await self.core.db.read(records.of_brain, ref.id)).games == len(ranked)


TestMatches = Players.TestCase
TestMatches.settings = settings(max_examples=30, stateful_step_count=40, derandomize=True, deadline=None, database=None)
