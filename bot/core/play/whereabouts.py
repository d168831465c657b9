"""Remembers each public board's message, and each duel's ping, for when the match ends with no click on it."""

from storage import boards
from storage.boards import Ended, Posted
from storage.database import Database


class Whereabouts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def board(self, match: int) -> Posted | None:
        return await self._db.look_up(boards.of_match, match)

    async def note_board(self, match: int, board: Posted) -> None:
        if await self.board(match) != board:
            await self._db.write(boards.note, match, board)

    async def drop_boards(self, *matches: int) -> None:
        await self._db.write(boards.drop, *matches)

    async def ping(self, match: int) -> tuple[Posted, int] | None:
        """With the side that it is for."""
        return await self._db.look_up(boards.ping, match)

    async def note_ping(self, match: int, ping: Posted, side: int) -> None:
        await self._db.write(boards.note_ping, match, ping, side)

    async def drop_ping(self, match: int, ping: Posted) -> None:
        await self._db.write(boards.drop_ping, match, ping)

    async def ended(self) -> list[Ended]:
        return await self._db.read(boards.ended)
