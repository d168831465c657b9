"""The gateway: a session for each shard, which outlives its connection so that it can be resumed."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from .waiting import TIMEOUT, until
from .world import BOT, shard_of, snowflake

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11
_FATAL_CODES = {4004, 4010, 4011, 4012, 4013, 4014}
_REPLAYABLE = 1000


class Connection:
    """A socket with a queue, so that events are sent in order and without awaiting."""

    def __init__(self, socket):
        self.socket = socket
        self.session = None
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    def close(self, code):
        self.outbox.put_nowait(code)

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self.outbox.get(), str):
                await self.socket.send_str(item)
            # Only the frame: `close()` hangs up before the bot has echoed it, and then the bot sees code 1006.
            await self.socket.send_frame(item.to_bytes(2), WSMsgType.CLOSE)


class Session:
    def __init__(self, number):
        self.id = str(snowflake())
        self.number = number
        self.connection = None
        self.sequence = 0
        self.backlog = deque(maxlen=_REPLAYABLE)
        self.ready = False
        self._ready_at = 0

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def attach(self, connection):
        self.connection, connection.session = connection, self

    def detach(self):
        connection, self.connection, self.ready = self.connection, None, False
        return connection

    def probe(self):
        """Ask for a heartbeat, whose sequence number shows that the bot has read everything so far."""
        self.ready, self._ready_at = False, self.sequence
        self.connection.send(HEARTBEAT)

    def heard(self, sequence):
        self.ready = self.ready or (sequence or 0) >= self._ready_at


class Gateway:
    """`connections`, `identifies` and `resumes` count over all shards and all bot processes.

    Set `refuse_with` to a close code, such as 4004, to turn every identify away. Clear `reachable` for an outage.
    """

    def __init__(self, discord):
        self.connections = self.identifies = self.resumes = 0
        self.refuse_with = None
        self.reachable = asyncio.Event()
        self.reachable.set()
        self.intents = None
        self.sessions = {}
        self._discord = discord
        self._shards = discord.shards
        self._open = set()

    def dispatch(self, guild, event, data):
        """Send an event to the guild's shard. As on Discord, it is lost if that shard has no session."""
        if session := self.sessions.get(shard_of(guild, self._shards)):
            session.dispatch(event, data)

    def is_ready(self, shards=None, since=0):
        """Whether these shards (or all) are listening, each from an identify later than number `since`."""
        sessions = [self.sessions.get(shard) for shard in shards or range(self._shards)]
        return all(session and session.ready and session.number > since for session in sessions)

    async def ready(self, shards=None, within=TIMEOUT):
        await until(lambda: self.is_ready(shards), "the gateway to be ready", within)

    def reconnect(self, shard=0):
        """Send op 7, which asks for a resume."""
        self.sessions[shard].detach().send(RECONNECT)

    def invalidate(self, shard=0, resumable=False):
        """Send op 9, which unless `resumable` asks for a new identify."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        session.detach().send(INVALID_SESSION, resumable)

    def close(self, code=4000, shard=0):
        session = self.sessions.pop(shard) if code in _FATAL_CODES else self.sessions[shard]
        session.detach().close(code)

    def abort(self):
        for transport in self._open:
            transport.abort()

    async def serve(self, request):
        await self.reachable.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self.connections += 1
        self._open.add(transport := request.transport)
        connection = Connection(socket)
        connection.send(HELLO, {"heartbeat_interval": 41250})
        writer = asyncio.create_task(connection.write())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(connection, **json.loads(frame.data))
        finally:
            self._open.discard(transport)
            if connection.session and connection.session.connection is connection:
                connection.session.detach()
            # The writer may be half way through sending a close code, so it is left to finish.
            connection.close(1000)
            await writer
        return socket

    def _receive(self, connection, op, d=None):
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
            if connection.session and connection.session.connection is connection:
                connection.session.heard(d)
        elif op == IDENTIFY:
            self._identify(connection, d)
        elif op == RESUME:
            self._resume(connection, d)

    def _identify(self, connection, data):
        self.identifies += 1
        self.intents = data["intents"]
        shard, shards = data.get("shard", (0, 1))
        refusal = self.refuse_with if data["token"] == self._discord.token else 4004
        if refusal or not 0 <= shard < shards:
            connection.close(refusal or 4010)
            return
        self._shards = shards
        session = self.sessions[shard] = Session(self.identifies)
        session.attach(connection)
        guilds = [g for g in self._discord.guilds if g.has_bot and shard_of(g, shards) == shard]
        ready = {
            "v": 10,
            "user": BOT.payload(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
        session.probe()

    def _resume(self, connection, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or data["seq"] < session.sequence - _REPLAYABLE:
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.attach(connection)
        for sequence, frame in session.backlog:
            if sequence > data["seq"]:
                connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        session.probe()
