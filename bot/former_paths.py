"""Keeps released import paths working: `bot.core.matches` is the very module `bot.core.play.matches`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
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
MOVED_NAMES = {
    "bot.charts.curve": {"LINEAR_UP_TO": "bot.charts.timeline:LINEAR_UP_TO"},
    "bot.chat.screens.reports": {"MEDALS": "bot.chat.screens.parts:MEDALS"},
}
"""For each module, by its path today: the released names that have left it, and where they are."""


class FormerPaths(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if fullname in MOVED_NAMES and (spec := PathFinder.find_spec(fullname, path)) and spec.origin:
            spec.loader = _WithMovedNames(fullname, spec.origin)
            return spec
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def moved(name: str) -> object:
            if name not in MOVED_NAMES[self.name]:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(MOVED_NAMES[self.name][name])

        super().exec_module(module)
        vars(module)["__getattr__"] = moved
