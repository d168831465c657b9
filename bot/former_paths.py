"""Keeps released import paths working: `bot.core.matches` is the very module `bot.core.play.matches`."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

GROUPED = {
    "bot.core.play": ("allowances", "endings", "lobby", "matches", "scores", "state", "story", "takeaways", "tutor"),
    "bot.core.growth": ("batches", "brains", "checkups", "practice", "reports", "trainer"),
    "bot.core.upkeep": ("admin", "local"),
    "bot.chat.connection": ("client", "connect"),
    "bot.chat.incoming": ("ask", "clicks", "commands", "funnel"),
    "bot.chat.outgoing": ("announcer", "live", "people", "reply"),
}
"""The modules of each group that were released one level up."""
MOVED = {f"{group.rpartition('.')[0]}.{name}": f"{group}.{name}" for group, names in GROUPED.items() for name in names}


class FormerPaths(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
