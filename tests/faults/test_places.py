"""Someone's own app in a server that the bot never joined, group DMs, deleted channels, and the way to Discord."""

import ssl
import time
from base64 import b64encode
from itertools import pairwise
from types import SimpleNamespace

import aiohttp
import discord as library
import pytest

from bot.base.inputs import InputError
from bot.base.refusals import Reason
from bot.chat import actions, network
from bot.chat.live import FRAME
from tests.faults import boards
from tests.faults.stage import refused, staged, stand_in
from tests.loopback.faults import EDIT
from tests.loopback.process import BotProcess
from tests.loopback.world import MEMBER_PERMISSIONS, USE_EXTERNAL_APPS, Channel


@pytest.mark.asyncio(loop_scope="module")
async def test_as_someones_own_app_it_honours_the_servers_settings(stage):
    discord, guild = stage.discord, stage.guild
    ada, bo = discord.add_user("Ada"), discord.add_user("Bo")
    teachers, other = guild.add_role(members=[ada]), guild.add_channel()
    discord.kick(guild)
    panel = await stage.admin("admin settings").reply()
    assert "once I have been added" in panel.text
    await discord.select(panel, actions.SET_TEACHERS.id(), ["role"])
    await discord.select(panel, actions.SET_ROLE.id(), [teachers])
    await discord.select(panel, actions.SET_CHANNELS.id(), [guild.channel])

    assert boards.free(await stage.slash("teach", ada, channel=guild.channel.add_thread()).reply())
    await refused(stage.slash("teach", bo), Reason.MAY_NOT_TEACH)
    await refused(stage.slash("challenge", ada, channel=other), Reason.WRONG_CHANNEL)
    await refused(stage.slash("admin reset", ada), Reason.NOT_ADMIN)
    assert (
        "not a member of this server"
        in (await stage.press(await stage.slash("pupil", ada).reply(), actions.EXPLAIN)).text
    )
    await stage.play(ada)
    duel, _ = await stage.duel(0, 3, 1, 4, 2, host=ada, guest=bo)
    assert "Ada **wins" in duel.text
    unseen = stage.slash("challenge", ada, opponent=bo, permissions=MEMBER_PERMISSIONS & ~USE_EXTERNAL_APPS)
    await refused(unseen, Reason.NO_AUDIENCE)


@pytest.mark.asyncio(loop_scope="module")
async def test_no_invitation_is_left_waiting_where_nobody_else_can_see_it(stage):
    ada, bo = map(stage.discord.add_user, ("Ada", "Bo"))
    stage.discord.kick(stage.guild)
    duel, _ = await stage.duel(0, 3, 1, 4, 2, host=ada, guest=bo)
    for pressed in actions.DUEL.id(0, 0), boards.button(duel, actions.REMATCH):
        click = stage.discord.click(duel, pressed, bo, permissions=MEMBER_PERMISSIONS & ~USE_EXTERNAL_APPS)
        await refused(click, Reason.NO_AUDIENCE)
    stage.guild.channel.hushed = True
    unseen = await refused(stage.slash("challenge", ada, anyone=True), Reason.NO_AUDIENCE)
    assert not boards.buttons(unseen.message, actions.ACCEPT)
    assert "no unfinished match" in (await stage.slash("boards", ada)).text


@pytest.mark.asyncio(loop_scope="module")
async def test_the_settings_say_when_it_was_added_without_its_bot(stage):
    assert "⚠️" not in (await stage.admin("admin settings")).text
    stage.discord.kick(stage.guild)
    stage.guild.has_commands = True
    assert "without the `bot` scope" in (await stage.admin("admin settings")).text


@pytest.mark.asyncio(loop_scope="module")
async def test_a_menu_is_redrawn_even_when_its_answer_is_another_message(stage):
    ada = stage.discord.add_user()
    number = boards.number(await stage.challenge(ada))
    listing = await stage.slash("boards", ada).reply()
    for choice, private in (number, False), (number + 1, True):
        before = len(listing.history), listing.text, listing.selects
        chosen = stage.discord.select(listing, actions.BRING_BACK.id(), [str(choice)])
        await chosen.until(lambda chosen: len(chosen.shown) == 2)
        assert (len(listing.history) - 1, listing.text, listing.selects) == before
        assert chosen.shown[-1].ephemeral is private


async def test_help_links_to_the_operators_policy_and_support(tmp_path):
    links = {"TTT_PRIVACY_URL": "https://example.org/privacy", "TTT_SUPPORT_URL": "https://example.org/help"}
    async with staged(tmp_path, **links) as stage:
        page = await stage.slash("help").reply()
        assert [f"](<{url}>)" in page.text for url in links.values()] == [True, True]


@pytest.mark.asyncio(loop_scope="module")
async def test_a_group_dm_has_duels_and_names_their_players(stage):
    ada, bo, cy = map(stage.discord.add_user, ("Ada", "Bo", "Cy"))
    group = Channel("friends", recipient=ada, group=True)
    duel, _ = await stage.duel(0, 3, host=ada, guest=bo, channel=group)
    await refused(stage.move(duel, 8, cy), Reason.ONLOOKER)
    for square, player in (1, ada), (4, bo), (2, ada):
        await stage.move(duel, square, player)
    assert "Ada **wins" in duel.text
    assert "Bo: 1,000 → **968**" in duel.text
    await stage.press(await stage.challenge(ada, anyone=True, channel=group), actions.ACCEPT, cy)
    assert "Ada" not in (await stage.slash("leaderboard", bo, channel=group)).text
    await refused(stage.move(await stage.challenge(ada, channel=group), 0, bo), Reason.ONLOOKER)
    await refused(stage.slash("challenge", ada, opponent=bo, channel=stage.discord.dm(ada)), Reason.DUEL_IN_DM)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_board_in_a_group_dm_keeps_its_language_and_one_in_a_dm_has_the_readers(stage):
    ada, bo = map(stage.discord.add_user, ("Ada", "Bo"))
    ada.locale, bo.locale = "ru", "de"
    duel, _ = await stage.duel(0, 3, host=ada, guest=bo, channel=Channel("friends", recipient=ada, group=True))
    alone = await stage.challenge(bo, channel=stage.discord.dm(bo))
    assert {boards.button(version, actions.RESIGN).label for version in duel.history[1:]} == {"Сдаться"}
    assert boards.button(alone, actions.RESIGN).label == "Aufgeben"


@pytest.mark.asyncio(loop_scope="module")
async def test_a_guest_who_may_not_use_external_apps_leaves_the_board_in_the_servers_language(stage):
    ada, bo = map(stage.discord.add_user, ("Ada", "Bo"))
    stage.discord.kick(stage.guild)
    stage.guild.locale, bo.locale = "de", "ru"
    duel = await stage.invite(ada, bo)
    await stage.press(duel, actions.ACCEPT, bo, permissions=MEMBER_PERMISSIONS & ~USE_EXTERNAL_APPS)
    assert boards.button(duel, actions.RESIGN).label == "Aufgeben"


@pytest.mark.asyncio(loop_scope="module")
async def test_a_deleted_channel_is_no_longer_one_of_those_allowed(stage):
    first, second = stage.guild.add_channel(), stage.guild.add_channel()
    await stage.discord.select(await stage.admin("admin settings").reply(), actions.SET_CHANNELS.id(), [first, second])
    stage.discord.delete_channel(first)
    assert (await stage.slash("challenge")).text.endswith(f"Find me in <#{second.id}>.")
    stage.discord.delete_channel(second)
    assert boards.free(await stage.challenge())


@pytest.mark.asyncio(loop_scope="module")
async def test_a_slow_edit_is_not_followed_by_a_burst(stage):
    stage.discord.fail(EDIT, delay=2.2 * FRAME.total_seconds(), times=1)
    show, times = stage.admin("selfplay", games=200_000, game="4x4"), []
    for frames in 2, 3:
        await show.until(lambda show, frames=frames: len(show.shown) >= frames)
        times.append(time.monotonic())
    assert min(later - earlier for earlier, later in pairwise(times)) > FRAME.total_seconds() / 2
    await stage.stop_practice(show)


async def test_it_goes_through_a_proxy_and_keeps_its_password_out_of_the_log(tmp_path):
    async with stand_in() as discord:
        proxy = f"http://me:hunter%402@127.0.0.1:{discord.port}"
        async with staged(tmp_path, discord, ALL_PROXY=proxy) as stage:
            await stage.challenge()
            assert {request.proxy_login for request in discord.requests} == {
                f"Basic {b64encode(b'me:hunter@2').decode()}"
            }
            assert "hunter" not in stage.log


def test_no_proxy_is_honoured_and_an_unusable_proxy_is_refused(monkeypatch):
    monkeypatch.setenv("https_proxy", "socks5://me:hunter2@proxy:1080")
    monkeypatch.setenv("no_proxy", "example.com")
    with pytest.raises(InputError, match=r"SOCKS will not do$"):
        network.proxy_options()
    monkeypatch.setenv("no_proxy", "example.com,.discord.com")
    assert network.proxy_options() == {}


def test_a_missing_certificate_store_and_a_ban_get_their_own_remedies():
    unverified = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    assert network.remedy(unverified) == network.NO_CERTIFICATES
    for status, page, banned in (
        (429, "<html>Access denied", True),
        (403, "error code: 1010", True),
        (502, "cloudflare", False),
    ):
        error = library.HTTPException(SimpleNamespace(status=status, reason=""), page)
        assert (network.remedy(error) == network.BANNED) is banned


async def test_a_crash_loop_never_uses_up_the_days_logins(tmp_path):
    async with stand_in(shards=2) as discord:
        discord.gateway.identifies = 850
        async with BotProcess(discord, tmp_path) as bot:
            await bot.logged("Only 150 logins are left for today, so waiting 3456 s")
            assert discord.gateway.identifies == 850
