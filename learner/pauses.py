"""Where long work may be put aside. Nothing happens there, unless whoever runs the work has asked to be called."""

from collections.abc import Callable
from contextvars import ContextVar

at_each_pause: ContextVar[Callable[[], None]] = ContextVar("at_each_pause", default=lambda: None)


def may_pause() -> None:
    at_each_pause.get()()
