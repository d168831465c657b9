"""Made-up languages, in which every word of English is in another alphabet."""

import re
import string

from babel.messages import Catalog

from bot.words import compiling, extraction

CYRILLIC, GREEK = "абцдефгхийклмнопярстувшжыз", "αβψδεφγηιξκλμνοπάρστθωέχυζ"
KEPT = re.compile(r"(\{\w+\}|`.*?`)")


def make_up(folder, code, alphabet):
    letters = str.maketrans(string.ascii_letters, alphabet + alphabet.upper())
    catalog = Catalog(code)
    for message in extraction.template():
        forms = [
            "".join(part if KEPT.fullmatch(part) else part.translate(letters) for part in KEPT.split(text))
            for text in compiling.forms(message.id)
        ]
        if message.id:
            catalog.add(message.id, (*forms, forms[-1])[: catalog.num_plurals] if message.pluralizable else forms[0])
    extraction.write(file := folder / f"{code}.po", catalog)
    return file


def english_in(text):
    """Its words in Latin letters, but for commands, Discord's markup, and the names of methods."""
    text = re.sub(r"`/ttt.*?`|`game`|<[^ <>]+>", "", text)
    return set(re.findall("[a-z]{2,}", text.lower())) - {"discovery", "table", "linear", "minimax"}
