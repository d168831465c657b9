"""Reads all that is stored as the bot would, to find damage that storage's own checks cannot see."""

from collections.abc import Callable
from contextlib import suppress

from bot.base.notes import NEWS, Notes
from bot.base.servers import ServerSettings
from bot.base.traits import role_of
from bot.school.checkups import CHECKUP
from learner.games.rules import from_key
from learner.guard import MethodError
from learner.training.brain import Brain
from storage import brains, matches, soundness
from storage.matches import MatchRow, Status
from storage.sessions import Session

READERS: dict[tuple[str, str], Callable[[str], object]] = {
    ("servers", "settings"): ServerSettings.as_stored,
    ("brains", "news"): NEWS.validate_json,
    ("brains", "spell"): NEWS.validate_json,
    ("checkups", "data"): CHECKUP.validate_json,
    ("matches", "notes"): Notes.model_validate_json,
}


def first_fault(db: Session) -> str | None:
    what = "its brains"
    try:
        for ref in brains.kept(db):
            what = f"brain {ref.id}, of server {ref.server},"
            snapshot = brains.snapshot(db, ref.id)
            with suppress(MethodError):  # A missing or broken method is no fault of the file's.
                brain = Brain(from_key(ref.rules), ref.method, role_of(ref))
                if snapshot.data is not None:
                    brain.read(snapshot.data)
                if brain.people_games != snapshot.absorbed:
                    return f"{what} is out of step with its matches"
        for (table, column), read in READERS.items():
            what = f"some {column} of its {table}"
            for text in soundness.texts(db, table, column):
                read(text)
        what = "one of its matches"
        for match in matches.every(db):
            _replay(match)
    except (ValueError, KeyError, TypeError):
        return f"{what} cannot be read"
    return None


def _replay(match: MatchRow) -> None:
    rules = from_key(match.brain.rules)
    if match.status is Status.FINISHED:
        if rules.game(match.moves).outcome.winner != match.winner:
            raise ValueError("the winner is wrong")
    elif not rules.grid.allows(match.moves):
        raise ValueError("the moves are not legal")
