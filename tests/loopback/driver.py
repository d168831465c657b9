"""What people do. Each action but `submit` is sent at once, and returns its Interaction."""

import asyncio

from .components import BUTTON, LABEL, ROW, TEXT_INPUT, V2, walk
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from .limits import FILE_SIZE
from .messages import Button
from .world import BOT, resolve, snowflake, wire_value

# discord.py listens for a modal only once it has read the answer to the callback that opened it.
_TYPING_TIME = 0.25
REACTION_SECONDS = 0.25


class Driver:
    """The acting half of `Loopback`.

    Actions with no `await` between them reach the bot together. All take `permissions` and
    `app_permissions`, which otherwise come from the user's roles and from the channel.
    """

    locale = "en-US"
    """Of everyone who has none of their own."""

    def slash(
        self,
        user,
        line,
        /,
        *,
        guild=None,
        channel=None,
        permissions=None,
        app_permissions=None,
        focused=None,
        options=None,
        **named,
    ):
        """Run a command or, with the name of a `focused` option, ask for its autocompletion.

        An option whose name is taken by a parameter here goes in `options`.
        """
        channel = channel or (guild or self.guild).channel
        data = self.commands.invocation(line, named | (options or {}), channel.guild, focused, channel.group)
        kind = AUTOCOMPLETE if focused else COMMAND
        return self._send(kind, data, user, channel, None, permissions, app_permissions)

    def click(self, message, button, user=None, *, plant=True, **rights):
        """Click a Button or any custom_id, by default as the person whom the message answered.

        Pass a `copy()` of the message to click an outdated version. An ID that the message lacks is planted
        on an extra button, as if an older release had drawn it, because discord.py drops a dynamic item's
        click unless it finds the button. `plant=False` sends the message as it is.
        """
        custom_id = button.custom_id if isinstance(button, Button) else button
        if plant and not any(p.get("custom_id") == custom_id for p in walk(message.body["components"])):
            message = _with_button(message, custom_id)
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._send(COMPONENT, data, user or message.user, message.channel, message, **rights)

    def select(self, message, custom_id, values, user=None, **rights):
        """Pick strings, users, roles or channels."""
        kinds = {select["custom_id"]: select["type"] for select in message.selects}
        data = {"component_type": kinds[custom_id], "custom_id": custom_id}
        data["values"] = list(map(wire_value, values))
        data |= resolve(values, message.channel.guild)
        return self._send(COMPONENT, data, user or message.user, message.channel, message, **rights)

    async def submit(self, opener, values, user=None, **rights):
        """Take a moment to fill in the modal that answered `opener`, submit it, and wait for the reply.

        `values` maps a field's label or custom_id to its text, or to a list for a select. A text input that
        is left out keeps what the bot filled in.
        """
        left = dict(values)
        components = [_fill(component, left) for component in opener.modal["components"]]
        if left:
            raise LookupError(f"the modal has no field {list(left)}")
        picked = [thing for value in values.values() if isinstance(value, list) for thing in value]
        data = {"custom_id": opener.modal["custom_id"], "components": components}
        data |= resolve(picked, opener.channel.guild)
        await asyncio.sleep(_TYPING_TIME)
        user = user or opener.user
        return await self._send(MODAL_SUBMIT, data, user, opener.channel, opener.source, **rights)

    def redeliver(self, interaction):
        """Send the very same event again, ID and token included."""
        self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", interaction.payload)
        return interaction

    def _send(self, kind, data, user, channel, message, permissions=None, app_permissions=None):
        id, guild = snowflake(), channel.guild
        own_app = channel.group or (guild and not guild.has_bot and not guild.has_commands)
        payload = {
            "id": str(id),
            "application_id": str(BOT.id),
            "type": kind,
            "token": f"token-{id}",
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.app_permissions if app_permissions is None else app_permissions),
            "attachment_size_limit": FILE_SIZE,
            "locale": user.locale or self.locale,
            "context": 0 if guild else 2 if channel.group else 1,
            "authorizing_integration_owners": {"1": str(user.id)} if own_app else {"0": str(guild.id if guild else 0)},
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild_locale"] = guild.locale
            payload["guild"] = {"id": str(guild.id), "locale": guild.locale, "features": []}
            payload["member"] = guild.member(user, permissions) | {"user": user.payload()}
        else:
            payload["user"] = user.payload()
        if message:
            payload["message"] = message.payload()
            if own_app and message.user:  # Whoever clicks, the app is that of the person whom the message answered.
                payload["authorizing_integration_owners"] = {"1": str(message.user.id)}
        source = message and message.live
        interaction = Interaction(payload, user, channel, source, self.store, self.token_lifetime)
        self.interactions[payload["token"]] = interaction
        self._used_channels[channel.id] = channel
        if message and self.store.record and (wait := self._hesitation(interaction)) > 0:
            asyncio.get_running_loop().call_later(wait, self.redeliver, interaction)
            return interaction
        return self.redeliver(interaction)

    def _hesitation(self, click):
        """Nobody presses a button again at the very moment of its answer, when the bot has yet to hear of that."""
        press = click.user.id, repr(click.payload["data"])
        first, due = self._presses.setdefault(press, (click, 0))
        if first.callback or first.errors:
            self._presses[press] = first, due = click, click.sent_at + REACTION_SECONDS
        return due - click.sent_at + 0.001 * (first is not click)


def _with_button(message, custom_id):
    button = {"type": BUTTON, "style": 2, "label": "?", "custom_id": custom_id}
    rows = message.body["components"]
    # A full message would not parse with one more row, so the planted one takes the place of the rest.
    full = len(message.components) > 38 if message.body["flags"] & V2 else len(rows) > 4
    message = message.copy()
    message.body = message.body | {"components": [*([] if full else rows), {"type": ROW, "components": [button]}]}
    return message


def _fill(component, values, label=None):
    kind = component["type"]
    if kind == ROW:
        return {"type": ROW, "components": [_fill(child, values) for child in component["components"]]}
    if kind == LABEL:
        return {"type": LABEL, "component": _fill(component["component"], values, component["label"])}
    if "custom_id" not in component:
        return {"type": kind}
    field = {"type": kind, "custom_id": component["custom_id"]}
    key = component["custom_id"] if component["custom_id"] in values else label or component.get("label")
    if kind == TEXT_INPUT:
        return field | {"value": values.pop(key, component.get("value") or "")}
    return field | {"values": list(map(wire_value, values.pop(key, [])))}
