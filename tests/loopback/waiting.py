"""Waiting for a condition, in place of sleeping and hoping."""

import asyncio
import time

TIMEOUT = 30
"""Only a failing test waits this long, so it allows for a very busy machine."""


async def until(condition, what="the condition", within=TIMEOUT):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + within
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {within} s for {what}")
        await asyncio.sleep(0.01)
    return value
