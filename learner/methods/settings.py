"""A method's tuning is a NamedTuple. Its settings are the fields by name, and a nested one's have dots between."""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, TypeAlias, TypeVar, get_type_hints

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

Value: TypeAlias = bool | int | float | str
Record = TypeVar("Record", bound=tuple[Any, ...])

KINDS = {"boolean": "true or false", "integer": "a whole number", "number": "a number"}


class TuningError(ValueError):
    """A setting that the method lacks, or a value that it cannot take. The message names the cause."""


def Between(least: float, most: float) -> Any:
    """A field's limits, both included: `rate: Annotated[float, Between(0, 1)] = 0.1`."""
    return Field(ge=least, le=most)


Share: TypeAlias = Annotated[float, Between(0, 1)]
Count: TypeAlias = Annotated[int, Between(0, 1_000_000)]
Positive: TypeAlias = Annotated[int, Between(1, 1_000_000)]


def flat(tuning: Any) -> dict[str, Value]:
    """Every setting, with its value."""
    settings: dict[str, Value] = {}
    for name, value in zip(getattr(tuning, "_fields", ()), tuning, strict=False):
        if isinstance(value, tuple):
            settings |= {f"{name}.{inner}": setting for inner, setting in flat(value).items()}
        elif isinstance(value, Value):
            settings[name] = value
    return settings


def tuned(tuning: Record, changes: Mapping[str, object]) -> Record:
    """The tuning with these settings changed. A value may be given as text."""
    known = flat(tuning)
    for typed, value in changes.items():
        if (name := typed if typed in known else plain_name(typed)) not in known:
            raise TuningError(unknown(typed, list(known)))
        tuning = _replaced(tuning, name.split("."), name, str(value).strip())
    return tuning


def plain_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def unknown(name: str, known: list[str]) -> str:
    if not known:
        return f"there is no setting called {name[:40]!r}; the method has none"
    close = [n for n in known if n.endswith(f".{name}")] or difflib.get_close_matches(name[:40], known, n=1)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    return f"there is no setting called {name[:40]!r}.{hint} The settings are {', '.join(known)}"


def _replaced(record: Any, path: list[str], name: str, text: str) -> Any:
    field, old = path[0], getattr(record, path[0])
    if path[1:]:
        return record._replace(**{field: _replaced(old, path[1:], name, text)})
    declared = get_type_hints(type(record), include_extras=True).get(field, type(old))
    reader = TypeAdapter[Value](declared, config=ConfigDict(allow_inf_nan=False))
    try:
        return record._replace(**{field: reader.validate_python(text)})
    except ValidationError:
        schema = reader.json_schema()
        within = " from {minimum:,} to {maximum:,}".format(**schema) if {"minimum", "maximum"} <= schema.keys() else ""
        kind = KINDS.get(schema.get("type", ""), "of the kind that the method declares")
        raise TuningError(f"{name} must be {kind}{within}, not {text[:40]!r}") from None
