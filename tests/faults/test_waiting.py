"""What the real bot does while nobody clicks: pings, time-outs, outages and the daily post."""

import asyncio
import time

import pytest
import pytest_asyncio

from bot.base.refusals import Reason
from bot.chat import actions
from tests.faults import boards
from tests.faults.stage import refused, staged
from tests.loopback.faults import ALWAYS
from tests.loopback.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
WARNING = "didn't get through"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared(tmp_path_factory):
    async with staged(tmp_path_factory.mktemp("bot"), TTT_QUIET_MINUTES=0.005) as stage:
        yield stage


def wait(stage, board, minutes):
    stage.ledger.run("UPDATE matches SET moved_at = moved_at - ? WHERE id = ?", minutes * 60, boards.number(board))


def pings(stage):
    return [m for m in stage.discord.messages if m.channel.guild is stage.guild and m.pings and not m.deleted]


async def pinged(stage, board, who, text):
    def alone():
        noted = stage.ledger.run("SELECT message FROM pings WHERE match = ?", boards.number(board))
        alive = [(ping.pings, text in ping.body["content"], {"message": ping.id}) for ping in pings(stage)]
        return noted and alive == [({who.id}, True, noted[0])]

    stage.invited.add(who.id)
    await until(alone, f"one ping, which says {text!r}")


async def test_a_duellist_is_pinged_in_plain_text_after_ten_quiet_minutes_and_one_ping_is_alive(stage):
    ada, bo = stage.discord.add_user(), stage.discord.add_user()
    board = await stage.invite(ada, bo)
    await pinged(stage, board, bo, "challenges you")
    wait(stage, board, 11)
    await stage.press(board, actions.ACCEPT, bo)
    await pinged(stage, board, ada, "has accepted")
    wait(stage, board, 9)
    await stage.move(board, 0, ada)
    await until(lambda: not pings(stage), "the ping that has served to go")
    wait(stage, board, 11)
    await stage.move(board, 4, bo)
    await pinged(stage, board, ada, "your move")
    await stage.press(board, actions.RESIGN, bo)
    await stage.press(board, actions.REALLY_RESIGN, bo)
    await until(lambda: not pings(stage), "the last ping to go")
    assert sum(bool(m.pings) for m in stage.discord.messages if m.channel.guild is stage.guild) == 3


async def test_resign_asks_first_only_when_it_would_cost_rating(stage):
    board, _ = await stage.duel(0)
    number = boards.number(board)
    await stage.press(board, actions.RESIGN)
    assert stage.ledger.match(number)["status"] == "called off"

    board, guest = await stage.duel(0, 4)
    await stage.press(board, actions.RESIGN, guest)
    await refused(stage.press(board, actions.REALLY_RESIGN), Reason.NOT_YOUR_QUESTION)
    await stage.press(board, actions.PLAY_ON, guest)
    assert stage.stored(board)["status"] == "open"
    await stage.press(board, actions.RESIGN, guest)
    await stage.press(board, actions.REALLY_RESIGN, guest)
    assert stage.stored(board)["winner"] == 0


@pytest.mark.parametrize("of_one_server", [False, True], ids=["of the gateway", "of one server"])
async def test_an_outage_uses_up_no_time_and_a_board_that_then_times_out_says_so_by_itself(tmp_path, of_one_server):
    patience = 6
    async with staged(
        tmp_path, TTT_QUIET_MINUTES=0.005, TTT_MATCH_MINUTES=0.01, TTT_SLOW_MATCH_MINUTES=patience / 60
    ) as stage:
        board, _ = await stage.duel(0, 4)
        gateway, match = stage.discord.gateway, boards.number(board)
        if of_one_server:
            stage.discord.outage(stage.guild)
        else:
            gateway.reachable.clear()
            gateway.reconnect()
        await asyncio.sleep(patience + 1)
        assert stage.ledger.match(match)["status"] == "open"
        gateway.reachable.set()
        await gateway.ready()
        stage.discord.outage(stage.guild, over=True)
        await asyncio.sleep(0.5)
        assert stage.ledger.match(match)["status"] == "open"
        await until(lambda: not boards.free(board), "the board to show its time-out")
        assert ("on time" in board.text, stage.ledger.match(match)["winner"]) == (True, 1)


async def with_a_home(stage, guild):
    home, panel = guild.add_channel("news"), await stage.admin("admin settings", guild).reply()
    await stage.discord.select(panel, actions.SET_ANNOUNCEMENTS.id(), [home])
    await stage.play(guild=guild)
    await until(lambda: stage.ledger.run("SELECT 1 FROM days WHERE server = ?", guild.id), "its first day")
    return home


def next_day(stage, guild):
    stage.ledger.run("UPDATE days SET ends_at = ? WHERE server = ?", time.time() - 1, guild.id)


def posts(stage, home):
    return [message for message in stage.discord.messages if message.channel is home]


async def settled(stage, guild):
    sql = "SELECT 1 FROM days WHERE server = ? AND number = 2 AND NOT awaited"
    await until(lambda: stage.ledger.run(sql, guild.id), "the post to be settled")


@pytest.mark.parametrize("after", [False, True], ids=["refused", "taken, and its receipt lost"])
async def test_the_daily_post_outlasts_a_503_and_appears_once(stage, after):
    home = await with_a_home(stage, stage.guild)
    fault = stage.discord.fail(f"POST /channels/{home.id}/messages", 503, times=2, after=after)
    next_day(stage, stage.guild)
    await settled(stage, stage.guild)
    assert (fault.hits, len(posts(stage, home))) == (2, 1)
    assert WARNING not in (await stage.admin("admin settings")).text


async def test_a_post_that_is_refused_for_good_is_tried_once_and_the_settings_warn(stage):
    home = await with_a_home(stage, stage.guild)
    fault = stage.discord.fail(f"POST /channels/{home.id}/messages", 400, times=ALWAYS)
    next_day(stage, stage.guild)
    await settled(stage, stage.guild)
    sql = "SELECT 1 FROM servers WHERE id = ? AND json_extract(settings, '$.announcing_failed')"
    await until(lambda: stage.ledger.run(sql, stage.guild.id), "the warning")
    assert (fault.hits, WARNING in (await stage.admin("admin settings")).text) == (1, True)


async def test_a_server_that_stalls_holds_up_no_other(stage):
    slow, other = await with_a_home(stage, stage.guild), await with_a_home(stage, stage.discord.add_guild())
    stall = stage.discord.fail(f"POST /channels/{slow.id}/messages", delay=50)
    next_day(stage, slow.guild)
    await until(lambda: stall.hits, "the stall")
    next_day(stage, other.guild)
    await until(lambda: posts(stage, other), "the other's post")
    assert not posts(stage, slow)


async def test_a_removal_during_a_lost_session_is_noticed_and_that_server_gets_no_post(stage):
    left, stays = await with_a_home(stage, stage.guild), await with_a_home(stage, stage.discord.add_guild())
    duel, _ = await stage.duel(0, 4)
    stage.discord.gateway.invalidate()
    stage.discord.kick(left.guild)
    sql = "SELECT 1 FROM servers WHERE id = ? AND left_at IS NOT NULL"
    await until(lambda: stage.ledger.run(sql, left.guild.id), "the removal to be noted")
    await stage.discord.gateway.ready()
    for home in left, stays:
        next_day(stage, home.guild)
    await until(lambda: posts(stage, stays), "the post of the server that it is still in")
    assert not stage.ledger.run("SELECT 1 FROM puzzles WHERE server = ? AND number > 1", left.guild.id)
    assert not [request for request in stage.discord.requests if str(left.id) in request.path]
    assert (stage.stored(duel)["status"], stage.stored(duel)["winner"]) == ("called off", None)
    stage.discord.join(left.guild)
    assert WARNING not in (await stage.admin("admin settings")).text


async def test_the_operator_forgets_someone_beside_the_running_bot(stage):
    await stage.play(ada := stage.discord.add_user())
    code, said = await stage.ttt("person", ada.id, "--forget")
    assert (code, "running bot" in said) == (0, True)
    await until(lambda: stage.ledger.matches(stage.guild)[0]["host"] is None, "the bot to forget them")
