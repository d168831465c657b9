"""Each limit passes at its edge or is caught just beyond it."""

import pytest

from tests.loopback.components import V2
from tests.loopback.limits import FILE_SIZE, check_commands, check_message, check_modal


def buttons(count, prefix="", **fields):
    made = [{"type": 2, "style": 2, "label": "x", "custom_id": f"{prefix}{i}"} | fields for i in range(count)]
    return {"type": 1, "components": made}


def text(length=1):
    return {"type": 10, "content": "x" * length}


def v2(*components, **rest):
    return check_message({"flags": V2, "components": list(components), **rest})


def command(**fields):
    return {"name": "ttt", "description": "x", "type": 1} | fields


def options(count, **fields):
    return [command(name=f"o{i}", type=3) | fields for i in range(count)]


def select(count):
    made = [{"label": "x", "value": str(i)} for i in range(count)]
    return {"type": 1, "components": [{"type": 3, "custom_id": "s", "options": made}]}


EDGES = {
    "content": (2000, lambda n: check_message({"content": "x" * n})),
    "rows": (5, lambda n: check_message({"components": [buttons(1, str(i)) for i in range(n)]})),
    "embed title": (256, lambda n: check_message({"embeds": [{"title": "x" * n}]})),
    "embed total": (3000, lambda n: check_message({"embeds": [{"description": "x" * n}] * 2})),
    "files": (10, lambda n: check_message({}, {str(i): b"x" for i in range(n)})),
    "file size": (FILE_SIZE, lambda n: check_message({}, {"a": bytes(n)})),
    "buttons": (5, lambda n: v2(buttons(n))),
    "label": (80, lambda n: v2(buttons(1, label="x" * n))),
    "custom_id": (100, lambda n: v2(buttons(1, custom_id="x" * n))),
    "components": (39, lambda n: v2({"type": 17, "components": [text()] * n})),
    "text total": (2000, lambda n: v2(text(n), text(n))),
    "select": (25, lambda n: v2(select(n))),
    "gallery": (10, lambda n: v2({"type": 12, "items": [{"media": {"url": "x"}}] * n})),
    "section": (3, lambda n: v2({"type": 9, "components": [text()] * n, "accessory": {"type": 11}})),
    "modal title": (45, lambda n: check_modal({"title": "x" * n, "custom_id": "m", "components": [text()]})),
    "name": (32, lambda n: check_commands([command(name="x" * n)])),
    "description": (100, lambda n: check_commands([command(description="x" * n)])),
    "options": (25, lambda n: check_commands([command(options=options(n))])),
    "integer": (2**53 - 1, lambda n: check_commands([command(options=options(1, max_value=n))])),
}


@pytest.mark.parametrize(("limit", "check"), EDGES.values(), ids=EDGES)
def test_edges(limit, check):
    assert check(limit) == []
    assert check(limit + 1)


BULKY = options(4, choices=[{"name": "x" * 100, "value": 1}] * 25)
MISTAKES = {
    "empty": lambda: check_message({"content": " "}),
    "neither label nor emoji": lambda: v2(buttons(1, label=None)),
    "not an emoji": lambda: v2(buttons(1, emoji={"name": "X"})),
    "used 2 times": lambda: v2(buttons(1), buttons(1)),
    "cannot have embeds": lambda: v2(text(), embeds=[{"title": "x"}]),
    "without the V2 flag": lambda: check_message({"components": [text()]}),
    "is hidden": lambda: check_message({"flags": V2, "components": [text()]}, {"a.png": b"x"}),
    "points at no file": lambda: check_message({"embeds": [{"image": {"url": "attachment://a.png"}}]}),
    "parses and lists": lambda: v2(text(), allowed_mentions={"parse": ["users"], "users": [1]}),
    "lower-case": lambda: check_commands([command(name="TTT")]),
    "after an optional": lambda: check_commands([command(options=[*options(1), command(type=3, required=1)])]),
    "over 8000": lambda: check_commands([command(options=BULKY)]),
}


@pytest.mark.parametrize("complaint", MISTAKES)
def test_mistakes(complaint):
    (problem,) = MISTAKES[complaint]()
    assert complaint in problem
