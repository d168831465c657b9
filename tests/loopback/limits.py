"""Discord's documented limits, as pure functions from a JSON payload to a list of problems."""

import re
from collections import Counter

import emoji

from .components import (
    BUTTON,
    CONTAINER,
    FILE,
    GALLERY,
    LABEL,
    ROW,
    SECTION,
    SELECTS,
    SEPARATOR,
    STRING_SELECT,
    TEXT,
    TEXT_INPUT,
    THUMBNAIL,
    V2,
    displayed_texts,
    embed_texts,
    walk,
)

FILE_SIZE = 10 * 1024 * 1024
_CONTAINED = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_LINK = 5
_SUBCOMMAND, _GROUP = 1, 2


def check_message(payload, files=None):
    """Check a whole message: for an edit, the result of it. `files` maps its file names to their bytes."""
    files = files or {}
    components = payload.get("components") or []
    problems = [
        *(_v2(payload, files) if (payload.get("flags") or 0) & V2 else _legacy(payload)),
        *_components(components),
        *_files(payload, files),
        *_mentions(payload.get("allowed_mentions") or {}),
    ]
    if not (components or files or payload.get("embeds") or (payload.get("content") or "").strip()):
        problems.append("the message is empty")
    return problems


def check_modal(payload):
    components = payload.get("components") or []
    return [
        *_size("modal title", payload.get("title"), 1, 45),
        *_size("modal custom_id", payload.get("custom_id"), 1, 100),
        *_size("modal components", components, 1, 5),
        *_only("a modal", components, {ROW, LABEL, TEXT}),
        *_components(components),
    ]


def check_commands(commands):
    """Check the list that a sync sends."""
    problems = [*_size("commands", commands, 0, 100), *_unique("command", [c["name"] for c in commands])]
    for command in commands:
        problems += _command(command)
        if (length := _command_length(command)) > 8000:
            problems.append(f"/{command['name']} has {length} characters in all, over 8000")
    return problems


def _size(what, value, least, most):
    if not least <= len(value or ()) <= most:
        sample = f" ({value[:30]!r})" if isinstance(value, str) else ""
        yield f"{what}{sample}: {len(value or ())} is outside {least} to {most}"


def _unique(what, values):
    for value, count in Counter(values).items():
        if count > 1:
            yield f"{what} {value!r} is used {count} times"


def _only(where, components, kinds):
    for component in components:
        if component["type"] not in kinds:
            yield f"{where} cannot hold a component of type {component['type']}"


def _legacy(payload):
    components, embeds = payload.get("components") or [], payload.get("embeds") or []
    yield from _size("content", payload.get("content"), 0, 2000)
    yield from _size("rows", components, 0, 5)
    yield from _only("a message without the V2 flag", components, {ROW})
    yield from _size("embeds", embeds, 0, 10)
    for embed in embeds:
        yield from _size("embed fields", embed.get("fields"), 0, 25)
    texts = [text for embed in embeds for text in embed_texts(embed)]
    for what, text, limit in texts:
        yield from _size(what, text, 0, limit)
    yield from _size("all embed text", "".join(text for _, text, _ in texts), 0, 6000)


def _v2(payload, files):
    components = payload.get("components") or []
    for key in ("content", "embeds", "poll", "sticker_ids"):
        if payload.get(key):
            yield f"a V2 message cannot have {key}"
    yield from _only("the top level", components, _CONTAINED | {CONTAINER})
    yield from _size("components in all", list(walk(components)), 0, 40)
    yield from _size("all text displays", "".join(displayed_texts(payload)), 0, 4000)
    for name in sorted(files.keys() - _references(payload)):
        yield f"file {name!r} is hidden, as no component points at it"


def _references(payload):
    holders = [embed.get(key) for embed in payload.get("embeds") or () for key in ("image", "thumbnail")]
    for part in walk(payload.get("components")):
        holders += [part.get("media"), part.get("file"), *(i.get("media") for i in part.get("items", ()))]
    urls = [holder.get("url", "") for holder in holders if holder]
    return {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}


def _files(payload, files):
    yield from _size("files", files, 0, 10)
    for name, content in files.items():
        yield from _size(f"bytes in {name}", content, 0, FILE_SIZE)
    for attachment in payload.get("attachments") or ():
        yield from _size("alt text", attachment.get("description"), 0, 1024)
    for name in sorted(_references(payload) - files.keys()):
        yield f"attachment://{name} points at no file"


def _mentions(allowed):
    for kind in ("users", "roles"):
        yield from _size(f"allowed_mentions {kind}", allowed.get(kind), 0, 100)
        if allowed.get(kind) and kind in (allowed.get("parse") or ()):
            yield f"allowed_mentions both parses and lists {kind}"


def _components(components):
    parts = list(walk(components))
    yield from _unique("custom_id", [part["custom_id"] for part in parts if part.get("custom_id")])
    for part in parts:
        if check := _COMPONENT_CHECKS.get(part["type"]):
            yield from check(part)


def _row(row):
    children = row.get("components") or []
    yield from _size("components in a row", children, 1, 5)
    yield from _only("a row", children, {BUTTON, TEXT_INPUT, *SELECTS})
    if len(children) > 1 and any(child["type"] != BUTTON for child in children):
        yield "only buttons can share a row"


def _button(button):
    yield from _size("button label", button.get("label"), 0, 80)
    yield from _emoji(button.get("emoji"))
    if not ((button.get("label") or "").strip() or button.get("emoji")):
        yield f"button {button.get('custom_id')!r} has neither label nor emoji"
    if button.get("style") != _LINK:
        yield from _size("custom_id", button.get("custom_id"), 1, 100)
    elif button.get("custom_id") or not button.get("url"):
        yield "a link button needs a url and no custom_id"


def _emoji(value):
    if value and not value.get("id") and not emoji.is_emoji(value.get("name") or ""):
        yield f"{value.get('name')!r} is not an emoji"


def _select(select):
    yield from _size("custom_id", select.get("custom_id"), 1, 100)
    yield from _size("select placeholder", select.get("placeholder"), 0, 150)
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    options = select.get("options") or []
    available = len(options) if select["type"] == STRING_SELECT else 25
    if not 0 <= least <= most <= available:
        yield f"a select asks for {least} to {most} of {available} values"
    defaults = select.get("default_values") or [option for option in options if option.get("default")]
    yield from _size("select defaults", defaults, 0, most)
    if select["type"] == STRING_SELECT:
        yield from _size("select options", options, 1, 25)
        yield from _unique("select value", [option.get("value") for option in options])
    for option in options:
        yield from _size("option label", option.get("label"), 1, 100)
        yield from _size("option value", option.get("value"), 1, 100)
        yield from _size("option description", option.get("description"), 0, 100)
        yield from _emoji(option.get("emoji"))


def _text_input(field):
    yield from _size("custom_id", field.get("custom_id"), 1, 100)
    yield from _size("input label", field.get("label"), 0, 45)
    yield from _size("input placeholder", field.get("placeholder"), 0, 100)
    yield from _size("input value", field.get("value"), 0, min(field.get("max_length") or 4000, 4000))


def _label(label):
    yield from _size("label", label.get("label"), 1, 45)
    yield from _size("label description", label.get("description"), 0, 100)


def _section(section):
    yield from _size("texts in a section", section.get("components"), 1, 3)
    yield from _only("a section", section.get("components") or [], {TEXT})
    if section.get("accessory", {}).get("type") not in (BUTTON, THUMBNAIL):
        yield "a section needs a button or a thumbnail as its accessory"


def _text(text):
    yield from _size("text display", text.get("content"), 1, 4000)


def _media(item):
    yield from _size("alt text", item.get("description"), 0, 1024)


def _gallery(gallery):
    yield from _size("gallery items", gallery.get("items"), 1, 10)
    for item in gallery.get("items") or ():
        yield from _media(item)


def _container(container):
    yield from _size("components in a container", container.get("components"), 1, 40)
    yield from _only("a container", container.get("components") or [], _CONTAINED)


_COMPONENT_CHECKS = {
    ROW: _row,
    BUTTON: _button,
    TEXT_INPUT: _text_input,
    LABEL: _label,
    SECTION: _section,
    TEXT: _text,
    THUMBNAIL: _media,
    GALLERY: _gallery,
    CONTAINER: _container,
} | dict.fromkeys(SELECTS, _select)


def _command(node, depth=0):
    """Check a command, group, subcommand or option, and all below it."""
    name, options, choices = node["name"], node.get("options") or [], node.get("choices") or []
    if not re.fullmatch(r"[-\w']{1,32}", name) or name != name.lower():
        yield f"name {name!r} is not 1 to 32 lower-case word characters"
    yield from _size(f"description of {name}", node.get("description"), 1, 100)
    for locale, text in (node.get("description_localizations") or {}).items():
        yield from _size(f"description of {name} in {locale}", text, 1, 100)
    yield from _size(f"options of {name}", options, 0, 25)
    yield from _size(f"choices of {name}", choices, 0, 25)
    yield from _unique(f"option of {name}", [option["name"] for option in options])
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    if len({option["type"] in (_SUBCOMMAND, _GROUP) for option in options}) > 1:
        yield f"{name} mixes subcommands with options"
    if depth > 1 and node["type"] == _GROUP:
        yield f"group {name} is inside a group"
    if choices and node.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    for choice in choices:
        for text in _versions(choice, "name"):
            yield from _size(f"choice name in {name}", text, 1, 100)
        yield from _size(f"choice value in {name}", str(choice["value"]), 1, 100)
    for number in (node.get("min_value"), node.get("max_value"), *(choice["value"] for choice in choices)):
        if isinstance(number, int | float) and abs(number) >= 2**53:
            yield f"{number} in {name} is beyond 2^53 - 1"
    for option in options:
        yield from _command(option, depth + 1)


def _versions(node, key):
    return [str(node.get(key, "")), *(node.get(f"{key}_localizations") or {}).values()]


def _command_length(node):
    """Of each field, only the longest translation counts."""
    own = sum(max(map(len, _versions(node, key))) for key in ("name", "description", "value"))
    return own + sum(map(_command_length, (node.get("options") or []) + (node.get("choices") or [])))
