"""What each REST route does. A handler takes the stand-in, the request and the parts of the path."""

import re

from . import limits
from .errors import Invalid, Refusal
from .messages import PING_ALL, Message
from .world import BOT, SEND_IN_THREADS, SEND_MESSAGES, VIEW_CHANNEL

_ROUTES = []


def route(method, template):
    """Register a handler under a path spelt as in the OpenAPI description."""

    def register(handler):
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template))
        _ROUTES.append((method, pattern, template, handler))
        return handler

    return register


def find(method, path):
    """The template, the handler and the parts of the path."""
    for known_method, pattern, template, handler in _ROUTES:
        if known_method == method and (match := pattern.fullmatch(path)):
            return template, handler, match.groupdict()
    return None, unknown, {}


def unknown(discord, request):
    raise Invalid("the stand-in has no such route")


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def callback(discord, request, **_):
    if request.interaction is None:
        raise Refusal(10062)
    return request.interaction.respond(request.body, request.uploads)


def _webhook(request):
    if request.interaction is None:
        raise Refusal(10015)
    return request.interaction


@route("POST", "/webhooks/{webhook_id}/{webhook_token}")
def follow_up(discord, request, **_):
    return _webhook(request).follow_up(request.body, request.uploads).payload()


@route("PATCH", "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def edit_reply(discord, request, message_id, **_):
    return _webhook(request).edit(message_id, request.body, request.uploads).payload()


@route("GET", "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def get_reply(discord, request, message_id, **_):
    return _webhook(request).fetch(message_id).payload()


@route("DELETE", "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def delete_reply(discord, request, message_id, **_):
    _webhook(request).fetch(message_id).deleted = True


def _channel(discord, channel_id):
    channel = discord.channel_by_id(int(channel_id))
    if channel is None or channel.deleted:
        raise Refusal(10003)
    if not channel.app_permissions & VIEW_CHANNEL or (channel.guild and not channel.guild.has_bot):
        raise Refusal(50001)
    return channel


def _channel_message(discord, channel_id, message_id):
    channel = _channel(discord, channel_id)
    message = discord.store.find(message_id)
    if message.channel is not channel or message.ephemeral or message.deleted:
        raise Refusal(10008)
    return message


@route("POST", "/channels/{channel_id}/messages")
def post_message(discord, request, channel_id):
    channel = _channel(discord, channel_id)
    if not channel.app_permissions & (SEND_IN_THREADS if channel.parent else SEND_MESSAGES):
        raise Refusal(50013)
    nonce = request.body.get("nonce") if request.body.get("enforce_nonce") else None
    if not (nonce and (message := discord.store.by_nonce.get(nonce))):
        message = Message(channel)
        discord.store.post(message, request.body, request.uploads, channel.app_permissions, PING_ALL)
        discord.store.by_nonce[nonce] = message
    return message.payload()


@route("PATCH", "/channels/{channel_id}/messages/{message_id}")
def edit_message(discord, request, **ids):
    message = _channel_message(discord, **ids)
    discord.store.edit(message, request.body, request.uploads, message.channel.app_permissions, PING_ALL)
    return message.payload()


@route("GET", "/channels/{channel_id}/messages/{message_id}")
def get_message(discord, request, **ids):
    return _channel_message(discord, **ids).payload()


@route("DELETE", "/channels/{channel_id}/messages/{message_id}")
def delete_message(discord, request, **ids):
    _channel_message(discord, **ids).deleted = True


@route("GET", "/users/@me")
def current_user(discord, request):
    return BOT.payload()


@route("GET", "/users/{user_id}")
def user(discord, request, user_id):
    if int(user_id) not in discord.users:
        raise Refusal(10013)
    return discord.users[int(user_id)].payload()


@route("GET", "/guilds/{guild_id}/members/{user_id}")
def member(discord, request, guild_id, user_id):
    [guild] = [guild for guild in discord.guilds if guild.id == _scope(discord, guild_id)]
    if int(user_id) not in discord.users:
        raise Refusal(10007)
    person = discord.users[int(user_id)]
    return guild.member(person) | {"user": person.payload()}


@route("GET", "/oauth2/applications/@me")
@route("GET", "/applications/@me")
def application(discord, request):
    return {
        "id": str(BOT.id),
        "name": BOT.display_name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.owner.payload(),
        "verify_key": "0" * 64,
        "flags": 0,
    } | discord.portal


@route("GET", "/gateway/bot")
def gateway(discord, request):
    remaining = 1000 - discord.gateway.identifies
    limit = {"total": 1000, "remaining": remaining, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


def _scope(discord, guild_id):
    if guild_id and not any(guild.id == int(guild_id) and guild.has_bot for guild in discord.guilds):
        raise Refusal(50001)
    return guild_id and int(guild_id)


@route("GET", "/applications/{application_id}/commands")
@route("GET", "/applications/{application_id}/guilds/{guild_id}/commands")
def get_commands(discord, request, application_id, guild_id=None):
    return discord.commands.registered(_scope(discord, guild_id))


@route("PUT", "/applications/{application_id}/commands")
@route("PUT", "/applications/{application_id}/guilds/{guild_id}/commands")
def put_commands(discord, request, application_id, guild_id=None):
    scope = _scope(discord, guild_id)
    if discord.check and (problems := limits.check_commands(request.body)):
        raise Invalid(*problems)
    return discord.commands.overwrite(request.body, scope)
