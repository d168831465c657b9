"""How a language writes numbers and lists."""

import re
from collections.abc import Mapping

from babel import Locale, localedata

KEPT = (
    "decimal_formats",
    "percent_formats",
    "number_symbols",
    "default_numbering_system",
    "list_patterns",
    "ordinal_form",
)


class Formats(Locale):
    """A locale that keeps only those. All of Babel's data would take 5 MB in each process, of a small host's 256."""

    decimal_formats = percent_formats = number_symbols = default_numbering_system = list_patterns = None  # type: ignore[assignment]
    ordinal_form = None  # type: ignore[assignment]

    def __init__(self, code: str) -> None:
        whole = Locale.parse(code)
        super().__init__(whole.language, whole.territory, whole.script)
        vars(self).update({name: _copied(getattr(whole, name)) for name in KEPT})
        release_locale_data()


def release_locale_data() -> None:
    getattr(localedata, "_cache", {}).clear()


def _copied(data: object) -> object:
    """Babel's own mappings refer back to the whole."""
    return {key: _copied(data[key]) for key in data} if isinstance(data, Mapping) else data


def blanks_in(text: str) -> list[str]:
    return re.findall(r"\{([^{}]*)\}", text)
