"""The languages that there are: one for each file in `catalogues/`.

A wheel holds them compiled. A checkout holds `.po` files, which are compiled as they are read, so none is ever stale.
"""

import io
import logging
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, localedata

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("catalogues")


@dataclass(frozen=True)
class Language:
    code: str
    """Such as `de` or `pt_BR`."""
    file: Path | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process reads each catalogue once."""
        return _language, (self.code, self.file)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code if self.file else "en_GB")

    @cached_property
    def translations(self) -> NullTranslations:
        if self.file is None:
            return NullTranslations()
        try:
            if self.file.suffix == ".mo":
                return GNUTranslations(io.BytesIO(self.file.read_bytes()))
            from bot.words.compiling import compiled

            return GNUTranslations(io.BytesIO(compiled(self.file)))
        except (OSError, ValueError) as error:
            log.error("English takes the place of %s, which cannot be read: %s", self.file.name, error)
            return NullTranslations()

    @property
    def name(self) -> str:
        """What its speakers call it. Asking Babel would load megabytes of data for each language in a menu."""
        name = self.translations.gettext(OWN_NAME)
        return self.code if self.file and name == OWN_NAME else name


ENGLISH = Language("en")
OWN_NAME = "English"


@cache
def _language(code: str, file: Path | None) -> Language:
    return Language(code, file)


@cache
def languages() -> dict[str, Language]:
    found = {ENGLISH.code: ENGLISH}
    for file in sorted(FOLDER.glob("*.[mp]o")):
        if localedata.exists(file.stem):
            found[file.stem] = Language(file.stem, file)
        else:
            log.warning("%s is ignored: name it by its language's code, such as it.po or zh_CN.po", file.name)
    return found


@lru_cache(maxsize=128)  # Every click asks several times.
def closest(locale: str | None) -> Language | None:
    """For a code such as Discord's `es-419`: that very variant, or else the language at large, or another variant."""
    wanted = (locale or "").strip().replace("-", "_").lower()
    base = wanted.partition("_")[0]
    related = [language for code, language in languages().items() if code.partition("_")[0] == base]
    return min(related, key=lambda language: (language.code.lower() != wanted, language.code), default=None)
