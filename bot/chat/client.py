"""The Discord client: it registers the command, passes interactions to the funnel, and keeps the clock."""

import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.base.refusals import Reason, Refusal
from bot.base.timekeeper import EVERY_SHARD
from bot.chat import installs, routing, slash
from bot.chat.announcer import Announcer
from bot.chat.ask import Ask
from bot.chat.funnel import Funnel, shard_of
from bot.chat.reply import UNDELIVERED
from bot.chat.slash import Translator
from bot.chat.steady import SteadyLoop
from bot.core import Core
from storage.errors import StorageError

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)
CHORES_SECONDS = 15
CHORES_PER_LOOK_AT_THE_PORTAL = 20
SERVERS_SWEPT = 25
CALL_FAILED = (*UNDELIVERED, discord.RateLimited, TimeoutError)
CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


class Noughty(discord.AutoShardedClient):
    def __init__(self, core: Core, in_demo: bool = False, **options: Any) -> None:
        """The demo may share a real bot's database, and must not take that bot's servers for left."""
        settings = core.settings
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shards and list(settings.shards),
        }
        super().__init__(
            # Neither intent is privileged. The second lets a server use its own emoji as marks.
            intents=discord.Intents(guilds=True, expressions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # A sync can be told to wait for hours, and the bot would stay offline meanwhile.
            max_ratelimit_timeout=30,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **shards,
            **options,
        )
        self.core, self._in_demo = core, in_demo
        self.funnel = Funnel(core)
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)
        self._home = discord.Object(settings.test_server) if settings.test_server else None
        routing.load(core.features)
        self.tree.add_command(slash.group(in_demo), guild=self._home)
        self._announcer = Announcer(self, core, self.funnel.people, self.funnel.gallery, self.funnel.on_screen, in_demo)
        # These run as separate loops, so that a slow backup or announcement delays no other chore.
        pause = max(0.1, min(CHORES_SECONDS, settings.quiet_minutes * 30))
        self._loops = [SteadyLoop(job, pause) for job in (core.do_chores, core.look_after_the_file, self._announce)]
        self._portal_watch = SteadyLoop(self._follow_the_portal, pause * CHORES_PER_LOOK_AT_THE_PORTAL)
        self._install_kinds: tuple[bool, bool] | None = None
        self._swept: set[int] = set()
        self._home_awaits_sync = True
        self._connection.parsers["READY"] = self._read_ready

    def _read_ready(self, data: Any) -> None:
        """A new session lists its servers. discord.py would keep those that removed the bot since the last one."""
        state, shard = self._connection, data.get("shard", (0,))[0]
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in self.guilds:
            if guild.shard_id == shard and guild.id not in listed:
                state.parse_guild_delete({"id": guild.id})
        state.parse_ready(data)

    async def setup_hook(self) -> None:
        self.core.timekeeper.lose_touch(EVERY_SHARD)
        for loop in self._loops:
            loop.start()
        await self.tree.set_translator(Translator())
        # Commands belong to the application, so in a split install one process syncs for all.
        if not self.shard_ids or 0 in self.shard_ids:
            await self._sync(None)
            if self._home:
                self._home_awaits_sync = not await self._sync(self._home)
            elif self.application and not self._in_demo:
                self._install_kinds = installs.kinds(self.application)
                self._portal_watch.start()

    async def on_shard_disconnect(self, shard: int) -> None:
        self.core.timekeeper.lose_touch(shard)

    async def on_shard_connect(self, shard: int) -> None:
        await self.core.timekeeper.regain_touch(shard)

    on_shard_resumed = on_shard_connect

    async def on_shard_ready(self, shard: int) -> None:
        """It may have been added to a server while it had no session, and some may still be down."""
        for guild in self.guilds:
            if guild.unavailable:
                self.core.timekeeper.lose_server(guild.id)
        if self.core.servers.membership_known:
            await self._note_membership({guild.id for guild in self.guilds}, lambda id: False)

    async def on_ready(self) -> None:
        await self.core.timekeeper.regain_touch(EVERY_SHARD)
        log.info(
            "Ready as %s in %s servers, on %s of %s shards",
            self.user,
            len(self.guilds),
            len(self.shards),
            self.shard_count,
        )
        present, shards = {guild.id for guild in self.guilds}, set(self.shards)
        if await self._note_membership(present, lambda id: shard_of(id, self) in shards):
            self.core.servers.membership_known = True
        await self._sync_home_again()
        await self.core.warm_up()
        # A former test server still has its own copy of /ttt. A bot in few servers can afford to check them all.
        # In a larger one, the copy is removed when somebody first uses it.
        if len(self.guilds) <= SERVERS_SWEPT:
            for guild in self.guilds:
                await self._sweep_commands(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.core.timekeeper.lose_server(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.core.timekeeper.regain_server(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.core.timekeeper.regain_server(guild.id)
        log.info("Joined server %s", guild.id)
        await self._note_membership({guild.id}, lambda id: False)
        if (await self.core.servers.settings(guild.id)).announcing_failed:  # A post may have met its removal.
            await self.core.servers.change(guild.id, announcing_failed=False)
        await self._sync_home_again()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Left server %s", guild.id)
        await self._note_membership(set(), lambda id: id == guild.id)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in CLICKS:
            await self.funnel.answer(interaction, routing.route)
        elif interaction.guild_id and interaction.data and interaction.data.get("guild_id"):
            await self._sweep_commands(interaction.guild_id)

    async def on_error(self, event: str, /, *arguments: Any, **named: Any) -> None:
        # An event that is still being handled when the bot stops finds the connections closed.
        if not self.is_closed():
            log.exception("Handling %s failed", event)

    async def close(self) -> None:
        for loop in *self._loops, self._portal_watch:
            loop.cancel()
        self._announcer.close()
        self.funnel.live.stop_all()
        await self.funnel.close()
        await super().close()

    async def _announce(self) -> None:
        if self.is_ready() and self.core.timekeeper.in_touch:
            await self._announcer.announce()

    async def _note_membership(self, present: set[int], covered: Callable[[int], bool]) -> bool:
        if self._in_demo:
            return False
        try:
            await self.core.servers.note_membership(present, covered)
        except StorageError as error:
            log.error("Could not note which servers the bot is in: %s", error)
            return False
        return True

    async def _sync(self, guild: discord.Object | None) -> bool:
        where = f"server {guild.id}" if guild else "all servers"
        try:
            synced = await self.tree.sync(guild=guild)
        except CALL_FAILED as error:
            # The commands from the last sync keep working, so this is no reason to stay offline.
            log.error("Could not sync the commands for %s: %s", where, error)
            return False
        log.info("%s the commands for %s", "Synced" if synced else "Cleared", where)
        return True

    async def _follow_the_portal(self) -> None:
        """A command keeps the kinds of install that were on when it was synced, and no event tells of a change."""
        try:
            kinds = installs.kinds(await self.application_info())
        except CALL_FAILED as error:
            log.info("Could not read the application's settings: %s", error)
            return
        if kinds != self._install_kinds and await self._sync(None):
            self._install_kinds = kinds

    async def _sync_home_again(self) -> None:
        """On a first run, the invite link is followed only after the sync for the test server has failed."""
        if self._home and self._home_awaits_sync and self.get_guild(self._home.id):
            self._home_awaits_sync = not await self._sync(self._home)

    async def _sweep_commands(self, server: int) -> None:
        """Remove a copy of /ttt left from when this was the test server, so that it appears once."""
        if server in self._swept or (self._home and self._home.id == server):
            return
        self._swept.add(server)
        try:
            stale = await self.tree.fetch_commands(guild=discord.Object(server))
        except CALL_FAILED as error:
            log.info("Could not list the commands of server %s: %s", server, error)
            if not isinstance(error, discord.Forbidden):
                self._swept.discard(server)
        else:
            if stale:
                await self._sync(discord.Object(server))

    async def _on_command_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """A command that never reached its handler, as when Discord still shows an older release's."""
        log.warning("A command could not be run: %s", error)

        async def refuse(ask: Ask) -> None:
            raise Refusal(Reason.UNKNOWN_COMMAND)

        await self.funnel.answer(interaction, refuse, private=True)
