"""The way of every REST request: read, authorise, inject a fault, run the route, note what was wrong."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import web

from . import routes, spec
from .errors import Invalid, Refusal
from .interactions import Interaction

PREFIX = "/api/v10"


@dataclass
class Request:
    method: str
    path: str
    body: dict | list | None
    uploads: list = field(repr=False)
    interaction: Interaction | None = field(default=None, repr=False)
    template: str | None = None
    status: int | None = None
    code: int | None = None
    proxy_login: str | None = None


class Rest:
    def __init__(self, discord):
        self.requests = []
        self.faults = []
        self._discord = discord
        self._violations = []
        self._unchecked = []

    def violations(self):
        # Validating one board takes tens of milliseconds, which must not be added to the bot's latency.
        for method, template, body in self._unchecked:
            self._note(method, template, spec.check_request(method, template, body))
        self._unchecked.clear()
        return list(self._violations)

    async def serve(self, http):
        try:
            request = Request(http.method, http.path.removeprefix(PREFIX), *await _read(http))
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed while sending.
        template, handler, parts = routes.find(request.method, request.path)
        request.template, request.proxy_login = template, http.headers.get("Proxy-Authorization")
        token = parts.get("interaction_token") or parts.get("webhook_token")
        request.interaction = self._discord.interactions.get(token)
        if self._discord.record:
            self.requests.append(request)
        if self._discord.checks_spec and template and request.body is not None:
            self._unchecked.append((request.method, template, request.body))
        if not token and http.headers.get("Authorization") != f"Bot {self._discord.token}":
            return _respond(request, Refusal(status=401))

        def run():
            try:
                return handler(self._discord, request, **parts)
            except Refusal as refusal:
                if isinstance(refusal, Invalid):
                    self._note(request.method, template or request.path, refusal.problems)
                return refusal
            except Exception as error:
                self._note(request.method, template, [f"the stand-in could not handle it: {error!r}"])
                raise

        for fault in self.faults:
            if fault.matches(request):
                return await _disturb(fault, request, run)
        return _respond(request, run())

    def _note(self, method, route, problems):
        self._violations += [f"{method} {route}: {problem}" for problem in problems]


async def _disturb(fault, request, run):
    fault.hits += 1
    refusal, headers = fault.refusal()
    result = run() if fault.after else None
    await asyncio.sleep(fault.delay)
    if refusal is None:
        return _respond(request, result if fault.after else run())
    if refusal.code == 40060 and request.interaction:
        request.interaction.preempt()
    return _respond(request, refusal, headers)


async def _read(http):
    """The JSON body, and the uploads as (name, bytes)."""
    if not http.body_exists:
        return None, []
    if http.content_type != "multipart/form-data":
        return json.loads(await http.content.read()), []
    body, uploads = {}, []
    async for part in await http.multipart():
        content = bytes(await part.read())
        if part.name == "payload_json":
            body = json.loads(content)
        else:
            uploads.append((part.filename, content))
    return body, uploads


def _respond(request, result, headers=None):
    if isinstance(result, Refusal):
        request.status, request.code = result.status, result.code
        if request.interaction:
            request.interaction.refused(result)
        result = result.body
    elif result is None:
        request.status = 204
        return web.Response(status=204)
    else:
        request.status = 200
    # Bytes, because text would add a charset to the content type, and discord.py would not parse it.
    body = json.dumps(result).encode()
    return web.Response(status=request.status, body=body, content_type="application/json", headers=headers)
