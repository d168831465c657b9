"""A method's tuning is a NamedTuple. Its settings are the fields by name, such as `rate` or, nested, `small.rate`."""

import difflib
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, cast, get_type_hints

Value: TypeAlias = bool | int | float | str
Record = TypeVar("Record", bound=tuple[Any, ...])

SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class TuningError(ValueError):
    """A setting that the method lacks, or a value that it cannot take. The message names the cause."""


class Between(NamedTuple):
    """A field's limits, both included: `rate: Annotated[float, Between(0, 1)] = 0.1`."""

    least: float
    most: float


Share: TypeAlias = Annotated[float, Between(0, 1)]
Count: TypeAlias = Annotated[int, Between(0, 1_000_000)]
Positive: TypeAlias = Annotated[int, Between(1, 1_000_000)]


def flat(tuning: Any) -> dict[str, Value]:
    """Every setting, with its value."""
    settings: dict[str, Value] = {}
    for name in getattr(tuning, "_fields", ()):
        value = getattr(tuning, name)
        settings |= {name: value} if type(value) in KINDS else {f"{name}.{n}": v for n, v in flat(value).items()}
    return settings


def tuned(tuning: Record, changes: Mapping[str, object]) -> Record:
    """The tuning with these settings changed. A value may be given as text."""
    known = flat(tuning)
    for typed, value in changes.items():
        if (name := typed if typed in known else plain_name(typed)) not in known:
            raise TuningError(unknown(typed, list(known)))
        tuning = _replaced(tuning, name.split("."), name, value)
    return tuning


def part_of(tuning: object, defaults: Record) -> Record:
    """`defaults`, with any fields of the same names taken from `tuning`."""
    record: Any = defaults
    return cast(Record, record._make(getattr(tuning, name, value) for name, value in record._asdict().items()))


def plain_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def unknown(name: str, known: list[str]) -> str:
    if not known:
        return f"there is no setting called {name[:40]!r}; the method has none"
    close = [n for n in known if n.endswith(f".{name}")] or difflib.get_close_matches(name[:40], known, n=1)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    return f"there is no setting called {name[:40]!r}.{hint} The settings are {', '.join(known)}"


def _replaced(record: Any, path: list[str], name: str, value: object) -> Any:
    field, old = path[0], getattr(record, path[0])
    if path[1:]:
        return record._replace(**{field: _replaced(old, path[1:], name, value)})
    kind, limits = _declared(type(record)).get(field, (None, None))
    kind = kind if kind in KINDS else type(old)
    with suppress(ValueError, KeyError, OverflowError):
        new = SWITCHES[str(value).strip().lower()] if kind is bool else kind(str(value).strip())
        if kind is str or (math.isfinite(new) and (not limits or limits.least <= new <= limits.most)):
            return record._replace(**{field: new})
    within = f" from {limits.least:,} to {limits.most:,}" if limits else ""
    raise TuningError(f"{name} must be {KINDS[kind]}{within}, not {str(value)[:40]!r}")


def _declared(record: type) -> dict[str, tuple[Any, Between | None]]:
    """Each field's type and limits."""
    hints = get_type_hints(record, include_extras=True)
    return {
        name: (
            getattr(hint, "__origin__", hint),
            next((extra for extra in getattr(hint, "__metadata__", ()) if isinstance(extra, Between)), None),
        )
        for name, hint in hints.items()
    }
