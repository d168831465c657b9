"""One interaction: the rules for answering it, and the record of how it was answered."""

import asyncio
import time

from . import limits
from .components import EPHEMERAL, LOADING
from .errors import Invalid, Refusal
from .messages import Message
from .waiting import TIMEOUT

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
POST, THINK, DEFER, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
DEADLINE = 3.0


class Unanswered(TimeoutError):
    pass


class Interaction:
    """Awaiting it waits for the first visible reply, and gives the interaction back.

    callback       the type of the first response, or None
    latency        seconds until that response; `reply_latency`, until something was visible
    message        the live message that carried the first visible reply
    shown          a frozen copy of everything shown through this interaction, in order
    modal, choices what a type 9 or type 8 response held
    errors         the JSON code (or else the HTTP status) of each refused request
    """

    def __init__(self, payload, user, channel, source, messages, lifetime):
        self.payload = payload
        self.user = user
        self.channel = channel
        self.source = source
        self.sent_at = time.monotonic()
        self.expires_at = self.sent_at + lifetime
        self.callback = self.latency = self.reply_latency = None
        self.message = self.modal = self.choices = None
        self.shown = []
        self.errors = []
        self._messages = messages
        self._permissions = int(payload["app_permissions"])
        self._original = None
        self._changed = asyncio.Event()

    def __repr__(self):
        data = self.payload["data"]
        name = data.get("custom_id") or data.get("options") or data.get("name")
        return f"<Interaction {name} callback={self.callback} errors={self.errors} shown={self.shown}>"

    def __await__(self):
        yield from self.reply().__await__()
        return self

    @property
    def ephemeral(self):
        message = self.message or self._original
        return bool(message and message.ephemeral)

    @property
    def text(self):
        """What the latest reply said."""
        return self.shown[-1].text if self.shown else ""

    def expire(self):
        """Let the token's 15 minutes be over."""
        self.expires_at = 0

    async def acknowledged(self):
        """Wait for the first response, and raise Unanswered as soon as it would be too late."""
        if self.callback is None:
            left = self.sent_at + DEADLINE - time.monotonic()
            await self.until(lambda _: self.callback, within=left)
        return self

    async def reply(self, within=TIMEOUT):
        """Wait for the first visible reply, and return its live message (None for a modal or choices)."""
        await self.acknowledged()
        await self.until(lambda _: self.reply_latency is not None, within)
        return self.message

    async def picture(self, within=TIMEOUT):
        """Wait for a picture, which may follow the text."""
        return await self.until(lambda _: any(version.files for version in self.shown), within)

    async def until(self, condition, within=TIMEOUT):
        """Wait until `condition(self)`, such as a progress message reaching its last edit."""
        if not condition(self):
            try:
                async with asyncio.timeout(within):
                    while not condition(self):
                        self._changed.clear()
                        await self._changed.wait()
            except TimeoutError:
                if not condition(self):
                    raise Unanswered(f"gave up on {self!r}") from None
        return self

    def refused(self, refusal):
        self.errors.append(refusal.code or refusal.status)
        self._changed.set()

    def preempt(self):
        """Acknowledge behind the bot's back, which is the state that error 40060 reports."""
        if self.callback is None and time.monotonic() - self.sent_at <= DEADLINE:
            self.respond({"type": DEFER if self.source else THINK}, [])

    def respond(self, body, uploads):
        """Take the first response, and return Discord's answer to it."""
        latency = time.monotonic() - self.sent_at
        if self.callback is not None:
            raise Refusal(40060)
        if latency > DEADLINE:
            raise Refusal(10062)
        kind, data = body["type"], body.get("data") or {}
        if kind not in self._possible_callbacks():
            raise Invalid(f"callback type {kind} cannot answer an interaction of type {self.payload['type']}")
        self._apply(kind, data, uploads)
        self.callback, self.latency = kind, latency
        if kind not in (THINK, DEFER):
            self._show(self._original)
        self._changed.set()
        return self._receipt()

    def follow_up(self, data, uploads):
        self._require_token()
        if self._original and self._original.loading:
            # Discord turns a first follow-up into the edit of the placeholder, whose visibility stays.
            return self.edit("@original", data, uploads)
        message = self._post(data, uploads)
        self._show(message)
        return message

    def edit(self, which, data, uploads):
        message = self.fetch(which)
        self._messages.edit(message, data, uploads, self._permissions)
        self._show(message)
        return message

    def fetch(self, which):
        self._require_token()
        message = self._original if which == "@original" else self._messages.find(which)
        if message is None:
            raise Refusal(10008)
        self._messages.require(message)
        return message

    def _possible_callbacks(self):
        if self.payload["type"] == AUTOCOMPLETE:
            return (CHOICES,)
        updates = (DEFER, UPDATE) if self.source else ()
        modal = () if self.payload["type"] == MODAL_SUBMIT else (MODAL,)
        return (POST, THINK, *updates, *modal)

    def _apply(self, kind, data, uploads):
        if kind == POST:
            self._original = self._post(data, uploads)
        elif kind == THINK:
            if (data.get("flags") or 0) & ~EPHEMERAL:
                raise Invalid("a deferral takes no flag but ephemeral")
            self._original = self._post(data, [], LOADING)
        elif kind == DEFER:
            self._original = self.source
        elif kind == UPDATE:
            self._messages.edit(self.source, data, uploads, self._permissions)
            self._original = self.source
        elif kind == CHOICES:
            if len(data["choices"]) > 25:
                raise Invalid("more than 25 autocomplete choices")
            self.choices = data["choices"]
        else:
            if self._messages.check and (problems := limits.check_modal(data)):
                raise Invalid(*problems)
            self.modal = data

    def _post(self, data, uploads, flags=0):
        origin = {key: self.payload[key] for key in ("id", "type", "authorizing_integration_owners")}
        flags |= EPHEMERAL if self.channel.hushed else (data.get("flags") or 0) & EPHEMERAL
        message = Message(self.channel, flags, origin | {"user": self.user.payload()}, self.user)
        self._messages.post(message, data, uploads, self._permissions)
        return message

    def _show(self, message):
        if self.reply_latency is None:
            self.message, self.reply_latency = message, time.monotonic() - self.sent_at
        if message:
            self.shown.append(message.copy())
        self._changed.set()

    def _require_token(self):
        if self.callback is None:
            raise Refusal(10015)
        if time.monotonic() > self.expires_at:
            raise Refusal(50027)

    def _receipt(self):
        about = {"id": self.payload["id"], "type": self.payload["type"]}
        resource = {"type": self.callback}
        if self._original and self.callback != DEFER:
            about["response_message_id"] = str(self._original.id)
            about["response_message_loading"] = self._original.loading
            about["response_message_ephemeral"] = self._original.ephemeral
            resource["message"] = self._original.payload()
        return {"interaction": about, "resource": resource}
