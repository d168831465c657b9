"""Starting up, and refusing to."""

from contextlib import AsyncExitStack

import pytest
from discord import Intents

from bot.base.exits import Exit
from tests.faults.ledger import Ledger
from tests.faults.stage import staged, stand_in, ttt
from tests.loopback.faults import SYNC
from tests.loopback.waiting import until
from tests.loopback.world import BOT, BOT_PERMISSIONS, SEND_MESSAGES


@pytest.fixture
async def discord():
    async with stand_in() as discord:
        yield discord


async def fails(discord, folder, command, code, remedy, **env):
    returned, output = await ttt(discord, folder, command, **env)
    assert returned == code, output
    *progress, message = output.splitlines()
    assert message.startswith("error: ")
    assert remedy in message
    assert all(" INFO " in line or ": ok" in line for line in progress)
    assert discord.token not in output


async def test_a_first_start_from_a_pasted_token(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN="Bot {discord.token}"\nTTT_LOG_LEVEL=debug\n')
    async with staged(tmp_path, discord, arguments=(), DISCORD_TOKEN=None) as stage:
        await stage.play()
        intents = Intents(discord.gateway.intents)
        assert not any([intents.members, intents.presences, intents.message_content])
        assert discord.commands.seen_in(stage.guild) == discord.commands.seen_in(None) == ["ttt"]
        [link] = [line for line in stage.log.splitlines() if "oauth2/authorize" in line]
        assert f"client_id={BOT.id}" in link
        assert f"permissions={BOT_PERMISSIONS}" in link
        assert " DEBUG " in stage.log
        assert not [token for token in (discord.token, *discord.interactions) if token in stage.log]


@pytest.mark.parametrize("command", ["bot", "doctor"])
class TestRefusals:
    async def test_no_token(self, discord, tmp_path, command):
        await fails(discord, tmp_path, command, Exit.NO_TOKEN, ".env", DISCORD_TOKEN=None)
        assert not discord.requests

    async def test_a_rejected_token(self, discord, tmp_path, command):
        await fails(discord, tmp_path, command, Exit.TOKEN_REJECTED, "Developer Portal", DISCORD_TOKEN="a.stale.one")
        assert (len(discord.requests), discord.gateway.connections) == (1, 0)

    async def test_an_unwritable_folder(self, discord, tmp_path, command):
        # Not even root can make a folder inside a file.
        (tmp_path / "file").touch()
        await fails(discord, tmp_path, command, Exit.STORAGE, "writable", TTT_DB=tmp_path / "file" / "data" / "ttt.db")
        assert not discord.requests

    async def test_a_database_from_a_newer_release(self, discord, tmp_path, command):
        database = tmp_path / "ttt.db"
        Ledger(database).run("PRAGMA user_version = 9999")
        before = database.read_bytes()
        await fails(discord, tmp_path, command, Exit.DATABASE_TOO_NEW, "upgrade")
        assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("close_code", "code", "remedy"),
    [(4004, Exit.TOKEN_REJECTED, "Developer Portal"), (4011, Exit.BAD_INPUT, "TTT_SHARD_COUNT")],
)
async def test_a_refusal_by_the_gateway_is_not_tried_again(discord, tmp_path, close_code, code, remedy):
    discord.gateway.refuse_with = close_code
    await fails(discord, tmp_path, "bot", code, remedy)
    assert discord.gateway.identifies == 1


async def test_a_token_that_is_reset_while_the_bot_practises(tmp_path):
    async with staged(tmp_path) as stage:
        await stage.selfplay()
        stage.discord.gateway.close(4004)
        assert await stage.bot.wait() == Exit.TOKEN_REJECTED
        assert (stage.discord.gateway.identifies, stage.bot.workers()) == (1, [])


async def test_the_command_appears_once_after_a_test_server(discord, tmp_path):
    home, elsewhere = discord.guild, discord.add_guild()
    discord.kick(home)
    async with staged(tmp_path, discord, TTT_TEST_SERVER=home.id) as stage:
        stage.expected += ["Could not sync"]
        discord.join(home)
        await until(lambda: discord.commands.seen_in(home) == ["ttt"], "a sync once the bot is invited")
        assert discord.commands.seen_in(elsewhere) == []
        await stage.play()
    async with staged(tmp_path, discord) as stage:
        await until(lambda: not discord.commands.registered(home.id), "the test server's copy to go")
        assert discord.commands.seen_in(home) == discord.commands.seen_in(elsewhere) == ["ttt"]

    # A bot in many servers does not search them all, and finds the copy when it is used.
    discord.commands.overwrite(discord.commands.registered(), home.id)
    for _ in range(30):
        discord.add_guild()
    discord.fail(SYNC, 429, retry_after=3600)
    async with staged(tmp_path, discord) as stage:
        stage.expected += ["Could not sync"]
        assert discord.commands.seen_in(home) == ["ttt", "ttt"]
        await stage.play()
        await until(lambda: discord.commands.seen_in(home) == ["ttt"], "the copy to go once it is used")


async def test_it_runs_as_many_shards_as_discord_asks_for(tmp_path):
    async with stand_in(shards=3) as discord, staged(tmp_path, discord) as stage:
        assert sorted(discord.gateway.sessions) == [0, 1, 2]
        for shard in range(3):
            await stage.play(guild=discord.add_guild(shard=shard))


async def test_ranges_of_shards_keep_their_own_databases(tmp_path):
    async with stand_in(shards=4) as discord, AsyncExitStack() as stack:
        guilds, stages = [discord.guild, *(discord.add_guild(shard=shard) for shard in (1, 2, 3))], []
        for first in (0, 2):
            (folder := tmp_path / str(first)).mkdir()
            settings = {"TTT_SHARD_COUNT": 4, "TTT_SHARDS": f"{first}-{first + 1}"}
            bot = staged(folder, discord, listening_on=[first, first + 1], **settings)
            stages.append(await stack.enter_async_context(bot))
        for shard, guild in enumerate(guilds):
            await stages[shard // 2].play(guild=guild)
        user = discord.add_user()
        await stages[0].play(user, channel=discord.dm(user))
        servers = [{row["server"] for row in stage.ledger.run("SELECT server FROM brains")} for stage in stages]
        assert servers == [{0, guilds[0].id, guilds[1].id}, {guilds[2].id, guilds[3].id}]
        assert (discord.gateway.identifies, discord.commands.syncs) == (4, 1)


def add_app(*scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}}


@pytest.mark.parametrize(
    ("installs", "advice"),
    [
        ({"0": add_app("bot", permissions=BOT_PERMISSIONS), "1": add_app()}, None),
        ({"0": {}}, None),
        ({"0": add_app()}, "add the `bot` scope"),
        ({"0": add_app("bot", permissions=SEND_MESSAGES)}, "add View Channel, Attach Files"),
        ({"1": add_app()}, "tick Guild Install"),
    ],
)
async def test_doctor_checks_the_default_install_settings(discord, tmp_path, installs, advice):
    discord.portal = {"integration_types_config": installs, "bot_public": False}
    code, output = await ttt(discord, tmp_path, "doctor")
    warnings = [line for line in output.splitlines() if line.startswith("warning: ")]
    assert (code, [advice in line for line in warnings]) == (0, [True] if advice else [])


async def test_doctor_names_the_links_that_a_public_bot_lacks(discord, tmp_path):
    _, output = await ttt(discord, tmp_path, "doctor", TTT_PRIVACY_URL="https://example.org/privacy")
    assert "set TTT_SUPPORT_URL, Privacy Policy URL in the Developer Portal" in output


async def test_commands_are_synced_again_when_user_install_is_switched(discord, tmp_path):
    def looks():
        return sum(request.template == "/oauth2/applications/@me" for request in discord.requests)

    discord.portal = {"integration_types_config": (installs := {"0": {}})}
    async with staged(tmp_path, discord, TTT_QUIET_MINUTES=0.001):
        await until(lambda: looks() >= 3, "two looks at the portal, after the login's")
        assert discord.commands.syncs == 1
        installs["1"] = {}
        await until(lambda: discord.commands.syncs == 2, "a sync once it is on")
        del installs["1"]
        await until(lambda: discord.commands.syncs == 3, "a sync once it is off")
