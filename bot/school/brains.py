"""Brains for clicks to read: each as its snapshot has it, held in a bounded cache."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import TypeVar

from bot.base.games import unborn
from bot.base.limits import Clock, Reused
from bot.base.notes import Stage
from bot.base.refusals import Reason, Refusal
from bot.school.converting import Converter
from bot.school.saving import Stored, damage_refused, is_foreign
from learner.games.rules import Rules, from_key
from learner.training.brain import Brain
from storage import brains, inventions
from storage.brains import BrainRef
from storage.database import Database
from storage.selves import ITSELF
from storage.sessions import Writer

Answer = TypeVar("Answer")

LOADED_AT_ONCE = 2
"""More would only fill memory with snapshots, and take the interpreter from the event loop."""


class Brains:
    def __init__(self, db: Database, converter: Converter, clock: Clock, cache_bytes: int) -> None:
        self._db, self._converter, self._clock = db, converter, clock
        self._cache: Reused[Brain] = Reused(cache_bytes, lambda brain: brain.learner.footprint())
        self._loading = asyncio.Semaphore(LOADED_AT_ONCE)

    async def find(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        """The current generation, for reading. Nothing is created."""
        like = unborn(server, rules, method, owner)
        return await self._db.look_up(brains.find_like, like) or like

    async def find_or_create(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        if (ref := await self.find(server, rules, method, owner)).id:
            return ref
        return await self._db.write(_find_or_create, ref, self._clock())

    async def stored(self, ref: BrainRef, name: str = ITSELF) -> Stored:
        return await self._converter.stored(ref, name)

    async def get(self, ref: BrainRef, name: str = ITSELF) -> Brain:
        """The brain as last stored, or one of its younger selves. Nothing may change it."""
        # A pupil that is renamed is still the same brain.
        return await self._cache.get((ref.id or ref, name), partial(self._load, ref, name))

    async def ask(self, ref: BrainRef, question: Callable[[Brain], Answer], name: str = ITSELF) -> Answer:
        """For whatever makes it think. A method from elsewhere may take any time, so each has a thread."""
        brain = await self.get(ref, name)
        with damage_refused(ref):
            if not is_foreign(ref):
                return question(brain)
            return await asyncio.wrap_future(_thread_of(ref.method).submit(question, brain))

    def replaced(self, ref: BrainRef) -> None:
        """The school has stored a newer snapshot."""
        self._cache.drop((ref.id, ITSELF))

    async def _load(self, ref: BrainRef, name: str) -> Brain:
        await self._converter.bring_up_to_date(ref, name)  # It may take a minute, and must hold up no other brain.
        async with self._loading:
            stored = await self.stored(ref, name)
            with damage_refused(ref):
                # A small one takes 2 ms. In a thread, it would hold up more clicks by vying for the interpreter.
                quick = not is_foreign(ref) and from_key(stored.ref.rules).small
                return _opened(stored) if quick else await asyncio.to_thread(_opened, stored)


def _opened(stored: Stored) -> Brain:
    Stage.of(brain := stored.open())  # For each game, the first time sets the exam's puzzles, which takes a while.
    return brain


@cache
def _thread_of(method: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, method)


def _find_or_create(db: Writer, like: BrainRef, now: float) -> BrainRef:
    if like.house and all(game.id != like.house for game in inventions.of_server(db, like.server)):
        raise Refusal(Reason.NO_SUCH_GAME)
    return brains.find_like(db, like) or brains.create_like(db, like, now)
