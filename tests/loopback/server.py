"""The stand-in itself: its state, and the server that the bot connects to."""

import asyncio
import time

from aiohttp import web

from . import spec
from .commands import Commands
from .driver import Driver
from .faults import Fault
from .gateway import Gateway
from .messages import Messages
from .rest import PREFIX, Rest
from .world import Channel, Guild, User, shard_of

# Three parts, the first being the bot's ID in base 64, as in a real token.
TOKEN = ".".join(["MTIwMDAwMDAwMDAwMDAwMDAwMQ", "Gloopb", "not-a-secret-" * 3])
_FIRST_GUILD_MS = 300_000_000_000


class Loopback(Driver):
    """An async context manager. It starts with one server, `guild`, and the application's `owner`.

    For load runs, `check=False` skips the limits and the OpenAPI description, and `record=False` keeps no
    requests, messages or history. `openapi=False` skips only the description, which is the slow part.
    """

    def __init__(self, shards=1, token_lifetime=900, check=True, record=True, openapi=True):
        self.shards = shards
        self.token_lifetime = token_lifetime
        self.check = check
        self.record = record
        self.checks_spec = check and openapi and spec.AVAILABLE
        self.token = TOKEN
        self.owner = User("Operator")
        self.portal = {}
        """What the operator has changed in the Developer Portal, as fields of the application."""
        self.guilds = []
        self.users = {}
        self.interactions = {}
        self.commands = Commands()
        self.store = Messages(check, record)
        self.gateway = Gateway(self)
        self._rest = Rest(self)
        self._dms = {}
        self._used_channels = {}
        self._presses = {}
        self._guild_ms = _FIRST_GUILD_MS
        self.guild = self.add_guild()

    async def __aenter__(self):
        server = web.Server(self._serve, access_log=None, request_factory=self._request)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{self.port}{PREFIX}"
        self.gateway_url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        self.gateway.abort()
        await self._runner.cleanup()

    @staticmethod
    def _request(*parts):
        # The size of an upload is for the limits to judge, not for aiohttp.
        return web.BaseRequest(*parts, asyncio.get_running_loop(), client_max_size=1 << 30)

    async def _serve(self, request):
        return await (self.gateway if request.path == "/" else self._rest).serve(request)

    @property
    def violations(self):
        """All that the bot has sent against Discord's limits or its OpenAPI description."""
        return self._rest.violations()

    @property
    def requests(self):
        return self._rest.requests

    @property
    def messages(self):
        return self.store.posted

    @property
    def pinged(self):
        """Everyone whom any version of any message has pinged."""
        return {ping for message in self.messages for version in message.history for ping in version.pings}

    def fail(self, route, status=None, **how):
        """Add a Fault, and return it. The earliest one that matches a request applies."""
        self._rest.faults.append(Fault(route, status, **how))
        return self._rest.faults[-1]

    def lift_faults(self):
        self._rest.faults.clear()

    def expire_tokens(self):
        """Let 15 minutes have passed for every interaction so far."""
        for interaction in self.interactions.values():
            interaction.expire()

    def forget(self, older_than=5):
        """Drop recorded requests, and old interactions, whose tokens then get 10015."""
        cutoff = time.monotonic() - older_than
        self.interactions = {token: i for token, i in self.interactions.items() if i.sent_at > cutoff}
        self.requests.clear()

    def add_user(self, display_name="Player", bot=False):
        user = User(display_name, bot)
        self.users[user.id] = user
        return user

    def dm(self, user):
        if user not in self._dms:
            self._dms[user] = Channel("DM", recipient=user)
        return self._dms[user]

    def add_guild(self, name="Server", shard=None, locale="en-US"):
        """Servers take turns among the shards, and get the same IDs in every run."""
        guild = Guild(self._guild_ms << 22, name, self.gateway.dispatch)
        guild.locale = locale
        self._guild_ms += 1
        if shard is not None and shard_of(guild, self.shards) != shard % self.shards:
            return self.add_guild(name, shard, locale)
        self.guilds.append(guild)
        self.join(guild)
        return guild

    def join(self, guild):
        """Add the bot to a server, or back to one."""
        guild.has_bot = True
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())

    def kick(self, guild):
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def outage(self, guild, over=False):
        """A GUILD_DELETE that does not mean that the bot was removed, or the GUILD_CREATE that ends it."""
        if over:
            self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False})
        else:
            self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def delete_message(self, message):
        # The bot is not told: that would take the messages intent.
        message.live.deleted = True

    def delete_emoji(self, id):
        self.store.dead_emoji.add(id)

    def delete_channel(self, channel):
        channel.deleted = True
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(channel.guild, event, channel.payload())

    def channel_by_id(self, id):
        listed = (channel for guild in self.guilds for channel in guild.channels if channel.id == id)
        return self._used_channels.get(id) or next(listed, None)
