"""Request bodies against Discord's OpenAPI description, which is kept beside the repository."""

import copy
import functools
import json
from pathlib import Path

from jsonschema import Draft202012Validator

from .components import walk

PATH = Path(__file__).resolve().parents[3] / "shared" / "data" / "discord-openapi.json"
AVAILABLE = PATH.is_file()
SKIP_REASON = "../shared/data/discord-openapi.json is absent"


def check_request(method, route, body):
    """The problems with a body. `route` is a path as the description spells it, braces and all."""
    validator = _validator(method, route) if AVAILABLE else None
    if validator is None:
        return []
    errors = map(_deepest, validator.iter_errors(_excuse(body)))
    return [f"OpenAPI: {error.json_path}: {error.message[-200:]}" for error in errors]


@functools.cache
def _description():
    return json.loads(PATH.read_bytes())


@functools.cache
def _validator(method, route):
    request = _description()["paths"][route][method.lower()].get("requestBody")
    if request is None:
        return None
    schema = request["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": _description()["components"]})


def _deepest(error):
    """Among a union's failures, the deepest one is in the branch that the sender meant."""
    causes = [_deepest(cause) for cause in error.context]
    return max(causes, key=lambda e: (len(e.absolute_path), e.validator != "enum"), default=error)


def _excuse(body):
    """Turn into strings the IDs that discord.py sends as numbers.

    The description has every snowflake as a string, but Discord takes both, and its own examples number
    attachments with integers.
    """
    if not isinstance(body, dict):
        return body
    body = copy.deepcopy(body)
    message = body.get("data") or body
    numbered = list(message.get("attachments") or ())
    for part in walk(message.get("components")):
        numbered += part.get("default_values") or ()
        numbered += [holder.get("emoji") or {} for holder in (part, *part.get("options", ()))]
    for thing in numbered:
        if isinstance(thing.get("id"), int):
            thing["id"] = str(thing["id"])
    allowed = message.get("allowed_mentions") or {}
    for kind in allowed.keys() & {"users", "roles"}:
        allowed[kind] = [str(id) for id in allowed[kind] or ()]
    return body
