"""Run a bot against the stand-in: python -m tests.loopback.launch PORT MODULE:FUNCTION [ARGUMENT...]

Spawned workers import this module again, so importing it does nothing and costs nothing.
"""

import importlib
import os
import signal
import socket
import sys
from pathlib import Path

HOST = "127.0.0.1"


def fence(port):
    """Refuse every connection and name look-up but the stand-in's, in case an address was missed."""

    def guarded(connect):
        def guard(self, address):
            # On Windows, asyncio connects a pair of sockets to each other.
            pairing = sys._getframe(1).f_globals is vars(socket) and "socketpair" in sys._getframe(1).f_code.co_name
            if self.family in (socket.AF_INET, socket.AF_INET6) and tuple(address[:2]) != (HOST, port) and not pairing:
                raise PermissionError(f"only the stand-in may be reached, not {address}")
            return connect(self, address)

        return guard

    look_up = socket.getaddrinfo

    def getaddrinfo(host, *args, **kwargs):
        if host != HOST:
            raise PermissionError(f"only the stand-in may be reached, not {host}")
        return look_up(host, *args, **kwargs)

    socket.socket.connect = guarded(socket.socket.connect)
    socket.socket.connect_ex = guarded(socket.socket.connect_ex)
    socket.getaddrinfo = getaddrinfo


def redirect(port):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/")
    discord.Asset.BASE = f"http://{HOST}:{port}/cdn"


def hurry():
    """Cut discord.py's waits for the real Discord: 5 s between identifies, and 2 s for late guilds."""
    import discord

    async def no_wait(self, shard_id, *, initial=False):
        pass

    initialise = discord.state.ConnectionState.__init__

    def with_short_timeout(self, **options):
        initialise(self, **{"guild_ready_timeout": 0.05} | options)

    discord.Client.before_identify_hook = no_wait
    discord.state.ConnectionState.__init__ = with_short_timeout


def main():
    port, entry, *arguments = sys.argv[1:]
    # A test run started in the background inherits an ignored SIGINT, which a terminal's bot never has.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    fence(int(port))
    redirect(int(port))
    hurry()
    if folder := os.environ.get("TEST_CATALOGUES"):
        importlib.import_module("bot.words.catalogue").FOLDER = Path(folder)
        importlib.import_module("bot.words.budget").IN_TRANSLATION = 1  # They have a word for each of English's.
    module, function = entry.split(":")
    sys.argv = ["ttt", *arguments]
    return getattr(importlib.import_module(module), function)()


if __name__ == "__main__":
    sys.exit(main())
