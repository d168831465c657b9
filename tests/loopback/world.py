"""People, servers and channels, and how Discord describes them."""

import itertools
import time
from dataclasses import dataclass, field

ADMINISTRATOR = 1 << 3
MANAGE_GUILD = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
USE_COMMANDS = 1 << 31
SEND_IN_THREADS = 1 << 38
USE_EXTERNAL_APPS = 1 << 50
EVERYTHING = (1 << 53) - 1
BOT_PERMISSIONS = VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | SEND_IN_THREADS
MEMBER_PERMISSIONS = BOT_PERMISSIONS | USE_COMMANDS | USE_EXTERNAL_APPS

LONG_AGO = "2024-01-01T00:00:00+00:00"
_EPOCH_MS = 1420070400000
_serial = itertools.count()


def snowflake():
    """A new ID that carries the present time, from which discord.py works out when a token expires."""
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def shard_of(guild, shards):
    return (guild.id >> 22) % shards if guild else 0


@dataclass(eq=False)
class User:
    display_name: str
    bot: bool = False
    id: int = field(default_factory=snowflake)
    locale: str | None = None

    def payload(self):
        return {
            "id": str(self.id),
            "username": f"user{self.id}",
            "global_name": self.display_name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


BOT = User("Noughty", bot=True, id=1_200_000_000_000_000_001)


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    id: int = field(default_factory=snowflake)
    members: set = field(default_factory=set, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": 0,
            "color": 0,
            "colors": {"primary_color": 0},
            "hoist": False,
            "managed": False,
            "mentionable": True,
            "flags": 0,
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread (it has a parent) or a DM (it has a recipient). Set the fields at will."""

    name: str
    guild: "Guild | None" = field(default=None, repr=False)
    parent: "Channel | None" = None
    recipient: User | None = None
    group: bool = False
    app_permissions: int = BOT_PERMISSIONS
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    hushed: bool = False
    """Whether Discord makes every answer here private, as it may for someone's own app."""
    id: int = field(default_factory=snowflake)

    def add_thread(self, name="thread", **state):
        state.setdefault("app_permissions", self.app_permissions)
        return Channel(name, self.guild, parent=self, **state)

    def payload(self):
        if self.group:
            return {
                "id": str(self.id),
                "type": 3,
                "name": self.name,
                "owner_id": str(self.recipient.id),
                "recipients": [],
            }
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            return common | {"type": 0, "position": 0, "parent_id": None, "permission_overwrites": []}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.guild.owner.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": LONG_AGO,
            },
        }


class Guild:
    """A server. Every user counts as a member, and `channel` is its first channel."""

    def __init__(self, id, name, dispatch):
        self._dispatch = dispatch
        self.id = id
        self.name = name
        self.owner = User("Server owner")
        self.everyone = Role("@everyone", MEMBER_PERMISSIONS, id)
        self.roles = []
        self.channel = Channel("general", self)
        self.channels = [self.channel]
        self.has_bot = True
        self.has_commands = False
        """Whether it has installed the app even when the bot is no member: without the `bot` scope."""
        self.locale = "en-US"

    def add_channel(self, name="channel", **state):
        channel = Channel(name, self, **state)
        self.channels.append(channel)
        self._dispatch(self, "CHANNEL_CREATE", channel.payload())
        return channel

    def add_role(self, name="role", permissions=0, members=()):
        role = Role(name, permissions, members=set(members))
        self.roles.append(role)
        self._dispatch(self, "GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def member(self, user, permissions=None):
        """The member object without its user, as in resolved data."""
        roles = [role for role in self.roles if user in role.members]
        if permissions is None:
            permissions = self.everyone.permissions
            for role in roles:
                permissions |= role.permissions
            if user is self.owner:
                permissions = EVERYTHING
        return {
            "roles": [str(role.id) for role in roles],
            "permissions": str(EVERYTHING if permissions & ADMINISTRATOR else permissions),
            "joined_at": LONG_AGO,
            "flags": 0,
        }

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner.id),
            "preferred_locale": self.locale,
            "member_count": 2,
            "roles": [role.payload() for role in (self.everyone, *self.roles)],
            "channels": [channel.payload() for channel in self.channels if not channel.deleted],
            "members": [self.member(BOT) | {"user": BOT.payload()}],
        }


def resolve(things, guild):
    """The `resolved` field for the users, roles and channels picked in an option or a select, if any."""
    resolved = {}
    for thing in things:
        if isinstance(thing, User):
            resolved.setdefault("users", {})[str(thing.id)] = thing.payload()
            if guild:
                resolved.setdefault("members", {})[str(thing.id)] = guild.member(thing)
        elif isinstance(thing, Role):
            resolved.setdefault("roles", {})[str(thing.id)] = thing.payload()
        elif isinstance(thing, Channel):
            described = thing.payload() | {"permissions": str(MEMBER_PERMISSIONS)}
            resolved.setdefault("channels", {})[str(thing.id)] = described
    return {"resolved": resolved} if resolved else {}


def wire_value(value):
    return str(value.id) if isinstance(value, User | Role | Channel) else value
