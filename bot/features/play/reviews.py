"""What the judge says of a finished match, where the brain's study of it has not asked already."""

from contextlib import suppress
from functools import partial

from bot.base.limits import Once, Reused
from bot.base.match import Match
from bot.core import Core, Part
from bot.school.pool import Urgency
from bot.school.study import judged
from storage import matches
from storage.errors import StorageError


class Reviews(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._judging = Once[Match]()
        self._lines: Reused[list[int]] = Reused(1000)

    async def judged(self, match: Match) -> Match:
        """With its slip, if it has one."""
        match = await self._school.studied(match)
        if match.notes.studying or not match.awaits_the_judge:
            return match
        return await self._judging.join(match.id, partial(self._judge, match))

    async def _judge(self, match: Match) -> Match:
        match = await self._pool.run(match.brain.server, Urgency.WANTED, judged, match)
        with suppress(StorageError):  # It can be found again.
            await self._db.write(matches.save_notes, match.id, match.to_store().notes)
        return match

    async def punishment(self, match: Match, square: int) -> list[int]:
        """That move in the place of the one that lost, and all that follows."""
        assert match.winner is not None
        job = partial(match.judge.punishment, match.moves, match.winner, square)
        return await self._lines.get(
            (match.id, square), partial(self._pool.run, match.brain.server, Urgency.WANTED, job)
        )
