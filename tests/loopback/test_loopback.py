"""The stand-in refuses what Discord refuses, and a real discord.py understands all that it sends."""

import asyncio

import aiohttp
import pytest

from tests.loopback import spec
from tests.loopback.faults import ALWAYS, CALLBACK, CHANNELS
from tests.loopback.interactions import Unanswered
from tests.loopback.process import BARE_BOT, BotProcess
from tests.loopback.server import Loopback
from tests.loopback.waiting import until
from tests.loopback.world import ATTACH_FILES, BOT_PERMISSIONS, MANAGE_GUILD, User

ADA = User("Ada")


@pytest.fixture
async def discord():
    async with Loopback(shards=2) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path, entry="tests.loopback.probe_bot:main") as bot:
        yield await bot.ready()
        print(bot.log)


async def refusal(interaction):
    await interaction.until(lambda i: i.errors)
    return interaction.errors[0]


async def test_clicks(discord, bot):
    board = await discord.slash(ADA, "ttt challenge").reply()
    stale = board.copy()
    both = await asyncio.gather(discord.click(board, "square:0"), discord.click(board, "square:1"))
    assert [click.shown[0].button("❌").custom_id for click in both] == ["square:0", "square:1"]
    click = await discord.click(stale, stale.buttons[4])
    assert (click.callback, click.message, click.ephemeral) == (7, board, False)
    assert (board.buttons[4].emoji, stale.buttons[4].emoji, len(board.history)) == ("❌", "⬜", 4)
    assert await refusal(discord.redeliver(click)) == 40060
    assert (await discord.click(board, "square:9")).callback == 7
    discord.delete_message(board)
    assert await refusal(discord.click(stale, "square:0")) == 10008
    assert not discord.violations


async def test_selects_modals_and_deferrals(discord, bot):
    guild = discord.guild
    panel = await discord.slash(ADA, "ttt admin panel").reply()
    picks = {"string": "a", "user": ADA, "role": guild.add_role("Mods"), "channel": guild.add_channel("den")}
    texts = [(await discord.select(panel, id, [pick])).text for id, pick in picks.items()]
    assert texts == ["a", "Ada", "Mods", "den"]
    opener = await discord.click(panel, panel.button("Form"))
    assert (await discord.submit(opener, {"Name": "Bo"})).text == "Bo/none"
    later = await discord.click(panel, panel.button("Later")).until(lambda i: len(i.shown) == 2)
    assert [(shown.text, shown.ephemeral) for shown in later.shown] == [("later", False), ("aside", True)]
    assert (await discord.slash(ADA, "ttt chart", word="a", focused="word")).choices[0]["name"] == "aa"
    assert not discord.violations


async def test_places_rights_and_pings(discord, bot):
    guild = discord.add_guild("Second", shard=1)
    guild.add_role("Mods", MANAGE_GUILD, [ADA])
    thread = guild.channel.add_thread()
    here = await discord.slash(ADA, "ttt whoami", channel=thread)
    assert here.text == f"public_thread {guild.channel.id} ['Mods'] True"
    assert (await discord.slash(ADA, "ttt whoami", guild=guild, permissions=0)).text.endswith("False")
    assert (await discord.slash(ADA, "ttt whoami", channel=discord.dm(ADA))).text.startswith("private")
    rogue = discord.add_user("<@&5> <@6> @everyone")
    assert (await discord.slash(ADA, "ttt invite", user=rogue, careful=True).reply()).pings == {rogue.id}
    await discord.slash(ADA, "ttt invite", user=rogue, careful=False)
    assert discord.pinged == {rogue.id, 5, 6, "everyone"}
    assert not discord.violations


async def test_message_rules(discord, bot):
    chart = await discord.slash(ADA, "ttt chart").until(lambda i: len(i.shown) == 2)
    assert (chart.ephemeral, chart.message.files) == (True, {"new.png": b"png"})
    bare = BOT_PERMISSIONS & ~ATTACH_FILES
    assert await refusal(discord.slash(ADA, "ttt chart", app_permissions=bare)) == 50013
    assert not (await discord.slash(ADA, "ttt slow")).ephemeral
    assert not discord.violations
    assert await refusal(discord.slash(ADA, "ttt downgrade")) == 50035
    assert "a V2 message cannot have content" in discord.violations[0]


async def test_channel_route(discord, bot):
    thread = discord.guild.channel.add_thread()
    panel = await discord.slash(ADA, "ttt admin panel", channel=thread).reply()

    def rewrite():
        return discord.slash(ADA, "ttt rewrite", channel=thread, message=str(panel.id))

    assert ((await rewrite()).text, panel.text) == ("0", "rewritten")
    forbidden = discord.fail(CHANNELS, code=50001, times=ALWAYS)
    assert [(await rewrite()).text for _ in range(2)] == ["50001"] * 2
    forbidden.lift()
    thread.archived = True
    assert (await rewrite()).text == "50083"
    discord.delete_channel(thread)
    assert await refusal(rewrite()) == 10003


async def test_clocks(discord, bot):
    late = discord.slash(ADA, "ttt slow", before=3.1)
    discord.token_lifetime = 0.2
    assert await refusal(discord.slash(ADA, "ttt slow", after=0.3)) == 50027
    forgotten = await discord.slash(ADA, "ttt slow", after=0.3).acknowledged()
    del discord.interactions[forgotten.payload["token"]]
    discord.token_lifetime = 900
    aged = await discord.slash(ADA, "ttt slow", after=0.3).acknowledged()
    discord.expire_tokens()
    assert await refusal(aged) == 50027
    with pytest.raises(Unanswered):
        await late
    assert await refusal(late) == 10062
    assert 10015 in [request.code for request in discord.requests]


async def test_faults(discord, bot):
    board = await discord.slash(ADA, "ttt challenge").reply()
    discord.fail(CALLBACK, 429, times=2)
    assert (await discord.click(board, "square:0")).errors == [429, 429]
    discord.fail(CALLBACK, delay=0.2)
    assert (await discord.click(board, "square:1")).latency > 0.2
    for how, logged in (({"status": 429, "via": False}, "429 Too Many"), ({"code": 40060}, "40060")):
        discord.fail(CALLBACK, **how)
        discord.click(board, "square:2")
        await bot.logged(logged)
    assert board.button("❌").custom_id == "square:1"
    discord.fail(CALLBACK, 500, after=True)
    lost = await discord.click(board, "square:3").until(lambda i: len(i.errors) == 2)
    assert (lost.errors, board.button("❌").custom_id) == ([500, 40060], "square:3")


async def test_gateway(discord, bot):
    gateway = discord.gateway
    await bot.logged("ready")
    for disturb in (gateway.reconnect, gateway.close, lambda: gateway.invalidate(resumable=True)):
        disturb()
        await discord.slash(ADA, "ttt challenge")
        await gateway.ready()
    guild = discord.add_guild("Second")
    discord.outage(guild)
    discord.outage(guild, over=True)
    discord.kick(guild)
    await bot.logged("joined Second\nlost Second\nleft Second")
    assert (gateway.identifies, gateway.resumes) == (2, 3)
    gateway.invalidate(1)
    await gateway.ready()
    assert gateway.identifies == 3
    gateway.close(4004)
    assert await bot.wait() == 1
    assert "4004" in bot.log


@pytest.mark.posix("signals that one process can send another")
async def test_commands_and_boards_outlive_the_process(discord, bot):
    board = await discord.slash(ADA, "ttt challenge").reply()
    await discord.slash(ADA, "ttt sync")
    await discord.slash(ADA, "ttt spawn")
    (worker,) = await until(bot.workers)
    assert await bot.kill() == -9
    assert worker in await bot.orphans(grace=0)
    await bot.restart()
    assert not worker.is_running() or worker.status() == "zombie"
    assert (discord.commands.seen_in(discord.guild), discord.commands.seen_in(None)) == (["ttt"] * 2, ["ttt"])
    await discord.click(board, "square:0")
    assert not discord.violations
    bot.interrupt()
    assert await bot.wait() == 0


async def test_the_bot_reaches_only_its_stand_in(discord, bot):
    async with Loopback() as other:
        assert (await discord.slash(ADA, "ttt dial", port=other.port)).text == "fenced"
    assert (await discord.slash(ADA, "ttt dial", port=discord.port)).text == "connected"


async def test_an_identify_can_be_refused(discord, tmp_path):
    discord.gateway.refuse_with = 4014
    async with BotProcess(discord, tmp_path, entry=BARE_BOT) as bot:
        assert await bot.wait(30) == 1
    assert "PrivilegedIntentsRequired" in bot.log


async def test_a_wrong_token_is_rejected(discord, tmp_path):
    async with BotProcess(discord, tmp_path, entry=BARE_BOT, env={"DISCORD_TOKEN": "wrong"}) as bot:
        assert await bot.wait(30) == 1
    assert "LoginFailure" in bot.log
    assert discord.gateway.identifies == 0


@pytest.mark.skipif(not spec.AVAILABLE, reason=spec.SKIP_REASON)
async def test_a_body_against_the_description_is_a_violation(discord):
    body = {"content": "hello", "allowed_mentions": {"parse": ["nobody"]}}
    url = f"{discord.api_url}/channels/{discord.guild.channel.id}/messages"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:
        await session.post(url, json=body)
    (violation,) = discord.violations
    assert "OpenAPI: $.allowed_mentions.parse[0]" in violation
