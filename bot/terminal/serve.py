"""`ttt bot` and `ttt demo`."""

import asyncio
import errno
import gc
import os
import sys
import webbrowser
from importlib.util import find_spec

import typer

from bot import connect
from bot.base import memory
from bot.base.exits import Exit, Fatal
from bot.base.inputs import InputError
from bot.base.logs import start_logging
from bot.base.settings import Settings
from bot.terminal.options import say

NO_TOKEN = "DISCORD_TOKEN is not set; put your bot's token in .env (see .env.example), or try `ttt demo`"
NO_DEMO = (
    "the demo needs the `demo` extra: run `pip install '.[demo]'` in a checkout, "
    "or `pip install 'simcord[preview]==3.2.1'`. `ttt play` works without it"
)
GOING_LIVE = """\
To go live: make a bot at https://discord.com/developers/applications, put DISCORD_TOKEN=<its token>
in a file named .env, and run this again. docs/going-live.md has every step. Ctrl-C stops the demo."""


def bot(settings: Settings) -> None:
    if not settings.token:
        raise Fatal(Exit.NO_TOKEN, NO_TOKEN)
    start_logging(settings)
    _calm_the_collector()
    memory.share_one_heap()
    asyncio.run(connect.run(settings, settings.token.get_secret_value()))


def demo(settings: Settings, port: int | None, browser: bool, language: str = "en") -> None:
    if not all(map(find_spec, ("simcord", "linkify_it", "regex"))):
        raise Fatal(Exit.NO_DEMO, NO_DEMO)
    from bot import demo

    def announce(url: str) -> None:
        say(f"The demo is the real bot in a simulated Discord. It remembers in {settings.db}. Open:")
        typer.echo(url)
        say(GOING_LIVE)
        # A text browser would take over the terminal, and the event loop with it.
        if browser and sys.stdout.isatty() and _has_a_desktop():
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    start_logging(
        settings if "log_level" in settings.model_fields_set else settings.model_copy(update={"log_level": "WARNING"})
    )
    try:
        asyncio.run(demo.run(settings, port, announce, language))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise InputError(f"cannot serve on port {port}: {error.strerror}; choose another --port") from None


def _calm_the_collector() -> None:
    """By default Python would walk every imported module, and whatever is in flight, many times a second."""
    gc.freeze()
    gc.set_threshold(20_000)


def _has_a_desktop() -> bool:
    return sys.platform != "linux" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
