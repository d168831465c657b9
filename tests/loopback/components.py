"""Reading the components and the text of a payload."""

ROW, BUTTON, STRING_SELECT, TEXT_INPUT = 1, 2, 3, 4
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER, LABEL = 9, 10, 11, 12, 13, 14, 17, 18
SELECTS = {STRING_SELECT, 5, 6, 7, 8}

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15


def walk(components):
    """Every component, parents before their children."""
    for component in components or ():
        yield component
        if "components" in component:
            yield from walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                yield component[key]


def displayed_texts(payload):
    return [part.get("content") or "" for part in walk(payload.get("components")) if part["type"] == TEXT]


def embed_texts(embed):
    """Each text of an embed as (what it is, the text, its limit)."""
    yield "embed title", embed.get("title") or "", 256
    yield "embed description", embed.get("description") or "", 4096
    yield "embed author", (embed.get("author") or {}).get("name") or "", 256
    for field in embed.get("fields") or ():
        yield "embed field name", field.get("name") or "", 256
        yield "embed field value", field.get("value") or "", 1024
    yield "embed footer", (embed.get("footer") or {}).get("text") or "", 2048
