"""People with awkward names, forged buttons, lost rights and too much to say."""

import asyncio

import pytest

from bot.base.refusals import Reason
from bot.base.settings import Settings
from bot.chat import actions
from bot.features.play.allowances import MAX_OPEN_INVITATIONS, MAX_OPEN_MATCHES
from bot.features.play.lobby import INVITATIONS_PER_MINUTE
from tests.faults import boards
from tests.faults.stage import refused, words
from tests.loopback.waiting import until
from tests.loopback.world import MANAGE_GUILD

pytestmark = pytest.mark.asyncio(loop_scope="module")

FORGED = [
    "square:4",
    "ttt:",
    "ttt:launch",
    "ttt:move",
    "ttt:move:1:0:4:4",
    "ttt:move:-1:0:4",
    "ttt:move:999999:0:4",
    f"ttt:move:{2**63}:0:4",
    "ttt:play:99:0",
    "ttt:teach:0:2",
    "ttt:forget:1",
    "ttt:why:0",
]


async def test_forged_buttons_are_refused_in_private(stage):
    board = await stage.challenge()
    before = stage.stored(board)
    for custom_id in FORGED:
        await refused(stage.discord.click(board, custom_id), Reason.UNKNOWN)
    await refused(stage.discord.click(board, actions.MOVE.id(before["id"], 0, 300)), Reason.TAKEN)
    await refused(stage.discord.click(board, actions.MOVE.id(before["id"], 7, 4)), Reason.STALE)
    await refused(stage.discord.click(board, actions.REFRESH.id(1)), Reason.PRACTICE_OVER)
    assert stage.ledger.matches(stage.guild) == [before]


async def test_no_action_breaks_on_forged_numbers_even_for_an_admin(stage):
    board = await stage.play(stage.guild.owner)
    # These take any number, or none, and show their usual screen.
    lenient = actions.FREEZE, actions.CANCEL, actions.SET_ROLE, actions.SET_CHANNELS, actions.SET_ANNOUNCEMENTS
    lenient += actions.TAKE_BACK, actions.MAKE_HOME
    for action in set(actions.BUTTONS.values()) - {actions.OPEN_FORM}:
        for count in range(4):
            admin = stage.discord.add_user()
            click = await stage.discord.click(board, action.id(*[2**63 - 1] * count), admin, permissions=MANAGE_GUILD)
            assert click.ephemeral or action in lenient or "This game has been removed" in click.text


async def test_a_button_cannot_reach_into_another_server(stage):
    theirs = await stage.challenge(guild=stage.discord.add_guild())
    ours = await stage.challenge(theirs.user)
    await refused(stage.discord.click(ours, boards.free(theirs)[0]), Reason.UNKNOWN)
    reset = actions.RESET_OVER.id(stage.stored(theirs)["brain"], 0, 0)
    await refused(stage.discord.click(ours, reset, stage.guild.owner), Reason.ALREADY_CHANGED)
    assert (stage.stored(theirs)["moves"], stage.ledger.brain(theirs.channel.guild)["generation"]) == (b"", 1)


@pytest.mark.parametrize("who", ["a member", "the admin who lost the right"])
async def test_admin_controls_check_the_right_on_every_click(stage, who):
    discord, admin = stage.discord, stage.discord.add_user()
    role = stage.guild.add_role("Mods", MANAGE_GUILD, [admin])
    await stage.play()
    panel = await stage.slash("admin settings", admin).reply()
    await discord.select(panel, actions.SET_TEACHERS.id(), ["role"])
    form = await stage.press(panel, actions.OPEN_FORM)
    question = await stage.slash("admin reset", admin).reply()
    selfplay = await stage.slash("selfplay", admin, games=200_000, game="5x5")
    settings = stage.ledger.run("SELECT settings FROM servers WHERE id = ?", stage.guild.id)

    role.members.clear()
    user = discord.add_user() if who == "a member" else admin
    picks = {
        actions.SET_METHOD: "table",
        actions.SET_PACE: "off",
        actions.SET_TEACHERS: "nobody",
        actions.SET_ROLE: role,
        actions.SET_CHANNELS: stage.guild.channel,
        actions.SET_ANNOUNCEMENTS: stage.guild.channel,
    }
    attempts = [
        *(discord.select(panel, action.id(), [pick], user) for action, pick in picks.items()),
        stage.press(panel, actions.FREEZE, user),
        stage.press(panel, actions.OPEN_FORM, user),
        stage.press(question, actions.RESET_OVER, user),
        stage.press(selfplay.message, actions.STOP, user),
        await discord.submit(form, {"cap": "1"}, user),
        *(stage.slash(line, user) for line in ("selfplay", "admin settings", "admin reset", "admin restore")),
        stage.slash("admin undo", user, member=user),
    ]
    for attempt in attempts:
        await refused(attempt, Reason.NOT_ADMIN)
    assert stage.ledger.run("SELECT settings FROM servers WHERE id = ?", stage.guild.id) == settings
    assert stage.ledger.brain(stage.guild)["generation"] == 1
    await stage.press(selfplay.message, actions.STOP, stage.guild.owner)
    assert not boards.buttons(selfplay.message, actions.STOP)


async def test_a_flood_of_commands_is_refused_and_holds_up_nobody_else(stage):
    allowed, flooder = Settings().commands_per_minute, stage.discord.add_user()
    board = await stage.challenge()
    flood = [stage.slash("brain", flooder) for _ in range(allowed + 10)]
    chart = stage.slash("brain")
    await asyncio.gather(stage.play_out(board), chart, *(command.acknowledged() for command in flood))
    await refused(flood[-1], Reason.TOO_FAST)
    await chart.picture()
    await asyncio.gather(*flood)
    served = [command for command in flood if command.message.files]
    assert allowed <= len(served) < allowed + 5
    ahead = [c for c in served if c.sent_at + c.reply_latency < chart.sent_at + chart.reply_latency]
    assert len(ahead) < allowed / 2


async def test_a_flood_of_challenges_stops_at_the_limit(stage):
    user = stage.discord.add_user()
    flood = await asyncio.gather(*(stage.slash("challenge", user) for _ in range(MAX_OPEN_MATCHES + 3)))
    for command in flood[MAX_OPEN_MATCHES:]:
        await refused(command, Reason.TOO_MANY_MATCHES)
    assert len(stage.ledger.matches(stage.guild)) == MAX_OPEN_MATCHES


async def test_a_flood_of_invitations_pings_only_a_few_times(stage):
    host, guest = stage.discord.add_user(), stage.discord.add_user()
    stage.invited.add(guest.id)
    flood = await asyncio.gather(*(stage.slash("challenge", host, opponent=guest) for _ in range(8)))
    for command in flood[MAX_OPEN_INVITATIONS:]:
        await refused(command, Reason.TOO_MANY_INVITATIONS)
    invitation = flood[0].message
    # Withdrawing one and sending another must not be a way round.
    for _ in range(2 * INVITATIONS_PER_MINUTE):
        await stage.press(invitation, actions.DECLINE)
        command = await stage.slash("challenge", host, opponent=guest)
        if not boards.buttons(invitation := command.message, actions.DECLINE):
            break
    await command.until(lambda _: words(Reason.TOO_FAST) in command.text)
    assert INVITATIONS_PER_MINUTE <= len(stage.ledger.matches(stage.guild)) < 2 * INVITATIONS_PER_MINUTE


async def test_one_servers_practice_never_starves_anothers(stage):
    endless, other = await stage.selfplay(), stage.discord.add_guild()
    short = await stage.admin("selfplay", other, games=30)
    await until(lambda: not boards.buttons(short.message, actions.STOP), "the short run to end")
    assert stage.ledger.practised(other) == 30
    await stage.practises()
    await stage.stop_practice(endless)
