"""The commands that the bot has registered. They outlive its process, as they do on Discord."""

from .world import BOT, resolve, snowflake, wire_value

_SUBCOMMAND, _GROUP = 1, 2


class Commands:
    def __init__(self):
        self.syncs = 0
        self._scopes = {}

    def registered(self, guild_id=None):
        return self._scopes.get(guild_id, [])

    def overwrite(self, commands, guild_id=None):
        ids = {command["name"]: command["id"] for command in self.registered(guild_id)}
        added = {"application_id": str(BOT.id), "version": "1"}
        if guild_id:
            added["guild_id"] = str(guild_id)
        self._scopes[guild_id] = [
            command | added | {"id": ids.get(command["name"]) or str(snowflake())} for command in commands
        ]
        self.syncs += 1
        return self._scopes[guild_id]

    def seen_in(self, guild):
        """The names that a guild (None for a DM) is offered. One synced both ways is there twice."""
        return [command["name"] for command in self._offered(guild)]

    def invocation(self, line, options, guild, focused=None, in_group=False):
        """The `data` of an interaction.

        Names are checked, since a typo in a test would look like a bug in the bot. Values are not, so that
        a test can send what an outdated client might.
        """
        top, *rest = line.removeprefix("/").split()
        node = _named(self._offered(guild, in_group), top)
        data = leaf = {key: node[key] for key in ("id", "name", "type", "guild_id") if key in node}
        for word in rest:
            node = _named(node.get("options", []), word)
            leaf["options"] = [{"name": word, "type": node["type"]}]
            leaf = leaf["options"][0]
        declared = node.get("options", [])
        if any(option["type"] in (_SUBCOMMAND, _GROUP) for option in declared):
            raise LookupError(f"/{line} needs a subcommand")
        missing = [o["name"] for o in declared if o.get("required") and o["name"] not in options]
        if missing and not focused:
            raise LookupError(f"/{line} needs {missing}")
        leaf["options"] = [
            {"name": name, "type": _named(declared, name)["type"], "value": wire_value(value)}
            | ({"focused": True} if name == focused else {})
            for name, value in options.items()
        ]
        return data | resolve(options.values(), guild)

    def _offered(self, guild, in_group=False):
        context = 0 if guild else 2 if in_group else 1
        everywhere = [c for c in self.registered() if context in (c.get("contexts") or (0, 1))]
        return (self.registered(guild.id) if guild else []) + everywhere


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"the bot has registered no {name!r} here, only {[node['name'] for node in nodes]}")
