"""Compiles the catalogues into the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It reads the checkout's .po files.
            return
        sys.path.insert(0, self.root)
        from bot.words.catalogue import FOLDER
        from bot.words.compiling import compiled

        self._built = tempfile.TemporaryDirectory()
        for source in FOLDER.glob("*.po"):
            file = Path(self._built.name, f"{source.stem}.mo")
            file.write_bytes(compiled(source))
            build_data["force_include"][str(file)] = f"bot/words/catalogues/{file.name}"
