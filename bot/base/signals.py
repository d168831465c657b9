"""Turns Ctrl-C and SIGTERM into a request to stop, so that work ends between steps and is saved."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager


class Stop:
    requested = False
    """Set at once, even while the event loop is busy."""

    def request(self, *_: object) -> None:
        self.requested = True

    async def wait(self) -> None:
        # A signal that lands on another thread is only handled once this one wakes.
        while not self.requested:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@contextmanager
def stop_signal() -> Iterator[Stop]:
    stop = Stop()
    previous = {number: signal.signal(number, stop.request) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
