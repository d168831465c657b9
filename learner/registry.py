"""Every method, by name: the three that are built in, those that are installed, and those that a program adds.

A name only ever picks among these. Code is loaded from a path by `run_file` alone, which only a command line calls.
"""

import importlib.util
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from learner.guard import MethodError, blamed_on
from learner.methods.base import Learner
from learner.methods.discovery import Discovery
from learner.methods.linear import Linear
from learner.methods.table import Table

Method: TypeAlias = str | type[Learner]

BUILT_IN: dict[str, type[Learner]] = {kind.name: kind for kind in (Discovery, Table, Linear)}
ENTRY_POINTS = "noughty.methods"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_ .-]{0,39}")

_added: dict[str, type[Learner]] = {}
_folders: list[str] = []


class NotInstalledError(MethodError):
    pass


def names() -> list[str]:
    """Those that every process has, and so that a server may choose."""
    return list(dict.fromkeys([*BUILT_IN, *_installed()]))


def has(name: str) -> bool:
    return name in BUILT_IN or name in _added or name in _installed()


def find(name: str) -> type[Learner]:
    if kind := BUILT_IN.get(name) or _added.get(name):
        return kind
    if name not in _installed():
        raise NotInstalledError(name, f"is not installed. The methods here are {', '.join(names())}")
    with blamed_on(name, "loading"):
        return _checked(name, _installed()[name].load())


def traits(name: str) -> type[Learner]:
    """What a method declares. One that cannot be loaded can do nothing."""
    try:
        return find(name)
    except MethodError:
        return Learner


def name_of(method: Method) -> str:
    """A class is added under its `name` or, if it inherits that or a built-in method has it, under the class's own."""
    if isinstance(method, str):
        return method
    kind = _checked(getattr(method, "__name__", "given"), method)
    if kind in BUILT_IN.values():
        return kind.name
    wished = (vars(kind).get("name"), kind.__name__, f"my {kind.__name__}")
    name = next(name for name in wished if name and name not in BUILT_IN)
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise MethodError(kind.__name__, "needs a `name` of up to 40 letters, digits, spaces, dots and dashes")
    _added[name] = kind
    return name


def held(name: str) -> Method:
    """The class itself, if a program added it: another may be added under the same name."""
    return _added.get(name, name)


@contextmanager
def for_now() -> Iterator[None]:
    """What is added inside this is forgotten again."""
    before = dict(_added)
    try:
        yield
    finally:
        _added.clear()
        _added.update(before)


def from_file(path: Path, class_name: str) -> type[Learner]:
    """Run a Python file, and take a class from it."""
    label = f"{path}:{class_name}"
    module = run_file(path, label)
    if not hasattr(module, class_name):
        found = [
            name for name, kind in vars(module).items() if _is_learner(kind) and kind.__module__ == module.__name__
        ]
        raise MethodError(label, f"is not in that file, whose learners are: {', '.join(found) or 'none'}")
    return _checked(label, getattr(module, class_name))


def run_file(path: Path, label: str) -> ModuleType:
    file = path.resolve()
    module_name = f"noughty_method_{re.sub(r'[^A-Za-z0-9]', '_', str(file))}"
    spec = importlib.util.spec_from_file_location(module_name, file)
    if not file.is_file() or not spec or not spec.loader:
        raise MethodError(label, f"cannot be loaded: there is no Python file called {path}")
    _find_files_beside(file)
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    with blamed_on(label, "loading"):  # A cached .pyc can miss an edit made within a second.
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def _find_files_beside(file: Path) -> None:
    """Last on the path, so that they hide no library, but ahead of a classmate's files of the same names."""
    folder = str(file.parent)
    for other in set(_folders) - {folder}:
        for name, module in list(sys.modules.items()):
            top = name.partition(".")[0]
            loaded = Path(getattr(module, "__file__", None) or "")
            theirs = loaded == Path(other, f"{top}.py") or Path(other, top) in loaded.parents
            if theirs and PathFinder.find_spec(top, [folder]):
                del sys.modules[name]
    if folder in _folders or folder not in sys.path:
        _folders[:] = dict.fromkeys([folder, *_folders])
        sys.path[:] = [*(entry for entry in sys.path if entry not in _folders), *_folders]


@cache
def _installed() -> dict[str, metadata.EntryPoint]:
    points = sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return {point.name: point for point in points if NAME.fullmatch(point.name)}


def _is_learner(kind: object) -> bool:
    return inspect.isclass(kind) and issubclass(kind, Learner)


def _checked(name: str, kind: type[Learner]) -> type[Learner]:
    if not _is_learner(kind):
        hint = ". A function plays as `learner.envs.player(rules, function)`, or policy:FILE.py:function"
        raise MethodError(name, "is not a subclass of learner.Learner" + hint * inspect.isfunction(kind))
    if inspect.isabstract(kind):
        raise MethodError(name, f"lacks {', '.join(sorted(kind.__abstractmethods__))}")
    return kind
