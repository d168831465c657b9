"""Making chosen requests fail or dawdle."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .errors import Refusal

CALLBACK = "POST /interactions/*/callback"
FOLLOW_UP = "POST /webhooks/*"
EDIT = "PATCH /webhooks/*"
CHANNELS = "* /channels/*"
SYNC = "PUT /applications/*/commands"
ALWAYS = math.inf


@dataclass
class Fault:
    """What happens to the next `times` requests whose "METHOD /path" matches the glob `route`.

    With neither `status` nor `code` they are only delayed. With `after`, the request takes effect first, so
    that only Discord's answer is late or lost. `when` narrows the match, given the Request. discord.py
    retries a 429 only with `via`, and otherwise takes it for a Cloudflare ban.
    """

    route: str
    status: int | None = None
    code: int = 0
    times: float = 1
    after: bool = False
    delay: float = 0
    retry_after: float = 0.1
    via: bool = True
    when: Callable | None = None
    hits: int = 0

    def lift(self):
        self.times = 0

    def matches(self, request):
        return (
            self.hits < self.times
            and fnmatchcase(f"{request.method} {request.path}", self.route)
            and (self.when is None or self.when(request))
        )

    def refusal(self):
        """The error to answer with, or None, and its headers."""
        if not (self.status or self.code):
            return None, {}
        refusal = Refusal(self.code, self.status)
        if refusal.status != 429:
            return refusal, {}
        refusal.body |= {"retry_after": self.retry_after, "global": False}
        headers = {
            "Retry-After": str(math.ceil(self.retry_after)),
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset-After": str(self.retry_after),
            "X-RateLimit-Bucket": "loopback",
            "X-RateLimit-Scope": "user",
        }
        return refusal, headers | ({"Via": "1.1 google"} if self.via else {})
