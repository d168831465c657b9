"""Keeps the bot's processes small, for hosts that allow 256 MB. Only glibc needs this; elsewhere it does nothing."""

import ctypes
import platform
import sys

M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """By default each thread gets a heap of its own, whose free space no other thread can use."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    """Return the heap's free pages to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
