"""The JSON inside the database. Some of it is positional, so moving a field would misread what is stored.

`json-schema-N.json` has a sample of each kind with every field set, as stored and as it must be understood. A new
field needs a sample in a new file.
"""

import dataclasses
import json
from typing import get_args, get_type_hints

import pytest
from pydantic import BaseModel

from bot.terminal.audit import READERS
from tests.fixtures.write import FOLDER

UNREAD = {"suggestion"}
"""What is passed over, since no screen has a use for it."""
SAMPLES = [sample for file in sorted(FOLDER.glob("json-*.json")) for sample in json.loads(file.read_text("utf-8"))]


def fields_of(kind):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return list(kind.model_fields)
    return (
        [field.name for field in dataclasses.fields(kind)]
        if dataclasses.is_dataclass(kind)
        else getattr(kind, "_fields", ())
    )


def by_name(value, path=""):
    """Every plain value inside, under the names that lead to it."""
    if fields := fields_of(type(value)):
        parts = {field: getattr(value, field) for field in fields}
    elif isinstance(value, dict | list | tuple):
        parts = value if isinstance(value, dict) else dict(enumerate(value))
    else:
        return {path: value}
    return {
        name: leaf for key, part in parts.items() for name, leaf in by_name(part, f"{path}.{key}".lstrip(".")).items()
    }


def names_in(kind):
    hints = get_type_hints(kind) if fields_of(kind) else {}
    inner = [hints[field] for field in fields_of(kind)] or get_args(kind)
    return {*fields_of(kind), *(name for part in inner for name in names_in(part))}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: ".".join(sample["column"]))
def test_it_is_read_as_it_was_meant(sample):
    read = by_name(READERS[tuple(sample["column"])](sample["stored"]))
    meaning = {name: value for name, value in sample["meaning"].items() if name not in UNREAD}
    assert {name: read[name] for name in meaning} == meaning


@pytest.mark.parametrize("column", READERS, ids=".".join)
def test_every_field_has_a_sample(column):
    samples = [sample for sample in SAMPLES if tuple(sample["column"]) == column]
    sampled = {part for sample in samples for name in sample["meaning"] for part in name.split(".")}
    assert names_in(type(READERS[column](samples[0]["stored"]))) <= sampled
