"""The real bot, except that a commit does not wait for the disk."""

from bot.terminal import entry
from storage import database


def main() -> None:
    database.WRITING += "PRAGMA synchronous = NORMAL;"
    entry.main()
