"""Revives released brains, and says what became of their settings."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from learner.legacy.method import Discovery as Released
from learner.legacy.tuning import TUNING, renamed
from learner.methods.base import Learner
from learner.methods.discovery import Discovery
from learner.methods.discovery.habits import Scoring
from learner.methods.discovery.settings import Settings
from learner.methods.discovery.shapes import Limits
from learner.methods.settings import Value, flat, plain_name, tuned

SNAPSHOT_FORMAT = 2
"""The one that such a brain is still stored in."""
HEEDED = {*Scoring._fields, *Limits._fields, "loyalty"}
"""Retired settings of parts that every brain still has."""


@cache
def as_released(kind: type[Learner]) -> type[Learner]:
    """The class that reads the older snapshots of a method, which may be someone's subclass of `Discovery`."""
    if not issubclass(kind, Discovery) or issubclass(kind, Released):
        return kind
    return Released if kind is Discovery else type(kind.__name__, (kind, Released), {})


def revived(kind: type[Learner], *arguments: Any, **options: Any) -> Learner:
    """Unlike a class that was made just now, this can be pickled."""
    return as_released(kind)(*arguments, **options)


def retired(kind: type[Learner]) -> list[str]:
    """The settings that the method once had, and still accepts."""
    today = flat(kind.default_tuning)
    return [name for name in flat(TUNING) if name not in today] if issubclass(kind, Discovery) else []


def split(kind: type[Learner], changes: Mapping[str, object]) -> tuple[dict[str, Value], dict[str, object]]:
    """The retired settings among these, checked as they always were, and the others."""
    names = retired(kind)
    old = {plain_name(name): value for name, value in changes.items() if plain_name(name) in names}
    checked = flat(tuned(TUNING, old))
    return {name: checked[name] for name in old}, {n: v for n, v in changes.items() if plain_name(n) not in old}


def tuning_for(kind: type[Learner], size: int, changes: Mapping[str, object]) -> tuple[Any, ...]:
    """The method's tuning with these changes, of which some may be to retired settings."""
    old, others = split(kind, changes)
    tuning = tuned(kind.default_tuning, {**renamed(old, size), **others})
    if type(tuning) is Settings and old.keys() & HEEDED:
        tuning = _WithRetired(*tuning)
        vars(tuning).update({name: old[name] for name in old.keys() & HEEDED})
    return tuning


class _WithRetired(Settings):
    """Unlike a NamedTuple, it can be given more attributes."""


def notes(kind: type[Learner], size: int, changes: Mapping[str, object]) -> list[str]:
    """What becomes of each retired setting among these."""

    def fate(name: str, value: Value) -> str:
        if successor := next(iter(renamed({name: value}, size)), None):
            return f"and sets {successor}"
        return "but still applies" if name in HEEDED else "and has no effect on this brain"

    return [f"{name} is retired, {fate(name, value)}" for name, value in split(kind, changes)[0].items()]
