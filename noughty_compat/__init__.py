"""All that exists only so that programs written against a release keep working. Nothing else uses any of it.

`names` lists what has moved or been renamed, and the `retired_` modules hold what today's code can do without. This
module puts them back in their released places as each module is imported, and loads nothing until it is asked for.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from noughty_compat.names import GROUPED as GROUPED
from noughty_compat.names import MOVED, NAMES, RENAMED, REWORDED, WORDS


class FormerPaths(MetaPathFinder, Loader):
    """`bot.core.matches` is the very module `bot.core.play.matches`."""

    def find_spec(self, fullname: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if fullname in MOVED:
            return ModuleSpec(fullname, self)
        spec = PathFinder.find_spec(fullname, path) if fullname in _RESTORED else None
        if spec and spec.origin:
            spec.loader = _Restoring(fullname, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _Restoring(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        restore(module)


def restore(module: ModuleType) -> None:
    """Give a module that has been loaded its released names."""
    vars(module)["__getattr__"] = partial(_former, module.__name__)
    for member in (*NAMES, *RENAMED):
        home, _, path = member.partition(":")
        if home == module.__name__ and "." in path:
            kind, name = path.split(".")
            setattr(getattr(module, kind), name, _Member(NAMES[member]) if member in NAMES else _Alias(RENAMED[member]))
    for path in REWORDED.get(module.__name__, "").split():
        kind, _, name = path.rpartition(".")
        owner = getattr(module, kind) if kind else module
        setattr(owner, name, _reworded(getattr(owner, name)))


def _former(module: str, name: str) -> Any:
    if not (today := NAMES.get(f"{module}:{name}") or MOVED.get(f"{module}.{name}")):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(today if ":" in today else f"{today}:")


class _Member:
    """A method, property or value that is looked up when it is first used."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, kind: type) -> Any:
        found = resolve_name(self._place)
        return found.__get__(instance, kind) if hasattr(found, "__get__") else found


class _Alias:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, kind: type) -> Any:
        return getattr(kind if instance is None else instance, self._name)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._name, value)


def _reworded(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: object, **named: object) -> Any:
        return function(*arguments, **{WORDS.get(word, word): value for word, value in named.items()})

    return call


_RESTORED = {
    *REWORDED,
    *(name.partition(":")[0] for name in (*NAMES, *RENAMED)),
    *(p.rpartition(".")[0] for p in MOVED),
}

# First, so that a file left behind by an upgrade in place is not loaded instead.
sys.meta_path.insert(0, FormerPaths())
