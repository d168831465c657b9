"""Messages as Discord keeps them, and as a person reads them."""

import copy
import re
import weakref
from dataclasses import dataclass

from . import limits
from .components import BUTTON, EPHEMERAL, LOADING, SELECTS, V2, displayed_texts, embed_texts, walk
from .errors import DeadEmoji, Invalid, Refusal
from .world import ATTACH_FILES, BOT, LONG_AGO, snowflake

PING_USERS = {"parse": ["users"]}
PING_ALL = {"parse": ["users", "roles", "everyone"]}


@dataclass(frozen=True)
class Button:
    custom_id: str | None
    label: str
    emoji: str
    style: int
    disabled: bool


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    content: bytes

    def payload(self):
        url = f"http://127.0.0.1/attachments/{self.id}/{self.name}"
        size = len(self.content)
        return {"id": str(self.id), "filename": self.name, "size": size, "url": url, "proxy_url": url}


class Message:
    """A live message: it changes as the bot edits it. `copy()` freezes it, and `history` has each version."""

    def __init__(self, channel, flags=0, origin=None, user=None):
        self.id = snowflake()
        self.channel = channel
        self.origin = origin
        self.user = user
        self.body = {"content": "", "embeds": [], "components": [], "flags": flags}
        self.attachments = []
        self.allowed_mentions = {}
        self.deleted = False
        self.history = []
        self.live = self

    def __repr__(self):
        return f"<Message {self.text!r} with {len(self.buttons)} buttons>"

    def copy(self):
        # An edit replaces `body` and `attachments` whole, so they can be shared.
        return copy.copy(self)

    @property
    def ephemeral(self):
        return bool(self.body["flags"] & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.body["flags"] & LOADING)

    @property
    def v2(self):
        return bool(self.body["flags"] & V2)

    @property
    def files(self):
        return {attachment.name: attachment.content for attachment in self.attachments}

    @property
    def components(self):
        return list(walk(self.body["components"]))

    @property
    def text(self):
        """Content, text displays and embeds, without the labels of buttons."""
        embedded = [text for embed in self.body["embeds"] for _, text, _ in embed_texts(embed)]
        return "\n".join(filter(None, [self.body["content"], *displayed_texts(self.body), *embedded]))

    @property
    def buttons(self):
        return [
            Button(
                part.get("custom_id"),
                part.get("label") or "",
                (part.get("emoji") or {}).get("name", ""),
                part["style"],
                part.get("disabled", False),
            )
            for part in self.components
            if part["type"] == BUTTON
        ]

    @property
    def selects(self):
        return [part for part in self.components if part["type"] in SELECTS]

    def button(self, face):
        """The first button with this label or emoji."""
        for button in self.buttons:
            if face in (button.label, button.emoji):
                return button
        raise LookupError(f"no button {face!r} among {[b.label or b.emoji for b in self.buttons]}")

    @property
    def pings(self):
        """The IDs of the users and roles that this version mentions for real, and "everyone" or "here".

        It errs towards too many: a mention counts inside code marks, and in an edit.
        """
        text = "\n".join([self.body["content"], *displayed_texts(self.body)])
        parsed = self.allowed_mentions.get("parse") or ()
        pings = set(re.findall(r"@(everyone|here)", text)) if "everyone" in parsed else set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            listed = {int(id) for id in self.allowed_mentions.get(kind) or ()}
            pings |= {id for id in map(int, re.findall(pattern, text)) if kind in parsed or id in listed}
        return pings

    def payload(self):
        payload = self.body | {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.origin else 0,
            "author": BOT.payload(),
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [] if self.v2 else [attachment.payload() for attachment in self.attachments],
        }
        if self.origin:
            payload["interaction_metadata"] = self.origin
        return payload


class Messages:
    """Applies Discord's rules to each post and edit. A refused one changes nothing."""

    def __init__(self, check, record):
        self.check = check
        self.record = record
        self.posted = []
        self.dead_emoji = set()
        # Held weakly, so that an unrecorded run keeps only the messages that its caller still uses.
        self._by_id = weakref.WeakValueDictionary()
        self.by_nonce = weakref.WeakValueDictionary()

    def find(self, id):
        message = self._by_id.get(int(id))
        if message is None:
            raise Refusal(10008)
        return message

    def post(self, message, data, uploads, permissions, mentions=PING_USERS):
        channel = message.channel
        if channel.deleted:
            raise Refusal(10003)
        if channel.locked and not message.ephemeral:
            raise Refusal(160005)
        if not message.loading:
            self._write(message, data, uploads, permissions, mentions)
        if not message.ephemeral:
            channel.archived = False
        self._by_id[message.id] = message
        if self.record:
            self.posted.append(message)

    def edit(self, message, data, uploads, permissions, mentions=PING_USERS):
        self.require(message)
        if message.channel.locked and not message.ephemeral:
            raise Refusal(160005)
        if message.channel.archived and not message.ephemeral:
            raise Refusal(50083)
        self._write(message, data, uploads, permissions, mentions)

    def require(self, message):
        if message.channel.deleted:
            raise Refusal(10003)
        if message.deleted:
            raise Refusal(10008)

    def _write(self, message, data, uploads, permissions, mentions):
        if uploads and not permissions & ATTACH_FILES:
            raise Refusal(50013)
        for part in walk(data.get("components")) if self.dead_emoji else ():
            if int((part.get("emoji") or {}).get("id") or 0) in self.dead_emoji:
                raise DeadEmoji
        body = message.body.copy()
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in data:
                body[key] = data[key] or empty
        # V2 can be gained and never lost; ephemeral can be neither.
        body["flags"] = body["flags"] & ~LOADING | (data.get("flags") or 0) & V2
        attachments = message.attachments
        if "attachments" in data:
            kept = {int(entry["id"]) for entry in data["attachments"] or ()}
            attachments = [attachment for attachment in attachments if attachment.id in kept]
        attachments = attachments + [Attachment(snowflake(), *upload) for upload in uploads]
        if self.check:
            files = {attachment.name: attachment.content for attachment in attachments}
            if problems := limits.check_message(data | body, files):
                raise Invalid(*problems)
        message.body, message.attachments = body, attachments
        allowed = data.get("allowed_mentions")
        message.allowed_mentions = mentions if allowed is None else allowed
        if self.record:
            message.history.append(message.copy())
