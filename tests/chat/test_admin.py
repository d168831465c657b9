import re

import pytest
from discord import ChannelType

from bot.base.refusals import Reason
from bot.chat import actions
from bot.words.refusals import TEXTS
from learner.methods.discovery import Discovery
from tests import cores
from tests.chat.simulator import QUIET_SPELL
from tests.cores import BAIT


@pytest.mark.parametrize("command", ["settings", "reset", "restore", "undo"])
async def test_admin_commands_need_manage_server(server, command):
    options = {"member": server.bob} if command == "undo" else {}
    answer = await server.slash(server.ada, f"admin {command}", **options)
    assert (answer.private, answer.text) == (True, TEXTS[Reason.NOT_ADMIN])


async def test_each_method_keeps_its_own_brain(server):
    await server.play(server.ada, await server.slash(server.ada, "challenge"))
    panel = await server.slash(server.admin, "admin settings")
    await server.choose(server.admin, panel, actions.SET_METHOD, ["linear"])
    await server.restart()
    assert await server.games() == 0
    assert "I was told the shapes" in (await server.slash(server.ada, "challenge")).text
    await server.choose(server.admin, panel, actions.SET_METHOD, ["discovery"])
    assert await server.games() == 1


async def test_the_pace_can_be_set(server):
    await server.choose(server.admin, await server.slash(server.admin, "admin settings"), actions.SET_PACE, ["fast"])
    await server.play(server.ada, await server.slash(server.ada, "challenge"))
    await server.wait(QUIET_SPELL)
    assert await server.games() == 1 + 10


async def test_a_frozen_brain_plays_and_does_not_learn(server):
    panel = await server.slash(server.admin, "admin settings")
    await server.press(server.admin, panel, "Freeze")
    assert "frozen" in (await server.play(server.ada, await server.slash(server.ada, "challenge"))).text
    for command in ("teach", "selfplay"):
        assert (await server.slash(server.admin, command)).text == TEXTS[Reason.FROZEN]
    await server.press(server.admin, panel, "Thaw")
    await server.restart()
    await server.wait(QUIET_SPELL)
    assert await server.games() == 0
    await server.play(server.ada, await server.slash(server.ada, "challenge"))
    assert await server.games() == 1


async def test_allowed_channels_include_their_threads(server):
    other = server.guild.create_text_channel("other")
    await server.env.settle()
    await server.env.bot.get_channel(server.channel.id).create_thread(name="side", type=ChannelType.public_thread)
    panel = await server.slash(server.admin, "admin settings", other)
    await server.choose(server.admin, panel, actions.SET_CHANNELS, [server.channel])

    refusal = TEXTS[Reason.WRONG_CHANNEL].format(choices=server.channel.mention)
    assert (await server.slash(server.ada, "challenge", other)).text == refusal
    assert (await server.press(server.ada, await server.slash(server.ada, "help", other), "Play")).text == refusal
    assert (await server.slash(server.admin, "challenge", server.channel.threads[0])).squares
    await server.choose(server.admin, panel, actions.SET_CHANNELS, [])
    assert (await server.slash(server.ada, "challenge", other)).squares


@pytest.mark.parametrize(("typed", "mark"), [(" 🐱 ", "🐱"), (":Fire:", "🔥"), ("❤", "❤️"), ("", "❎"), ("own", "own")])
async def test_marks_as_people_type_them(server, typed, mark):
    server.guild.create_emoji("own")
    await server.fill(server.admin, await server.slash(server.admin, "admin settings"), x=typed)
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, 0)
    assert board.squares[0]["emoji"]["name"] == mark


@pytest.mark.parametrize(
    "typed",
    [{"x": "@everyone"}, {"x": "🐱🐶"}, {"x": "🅾️"}, {"o": "▫️"}, {"cap": "-1"}, {"cap": "1001"}, {"cap": "many"}],
)
async def test_a_bad_form_changes_nothing(server, typed):
    before = await server.core.servers.settings(server.guild.id)
    answer = await server.fill(server.admin, await server.slash(server.admin, "admin settings"), **typed)
    assert answer.text == (TEXTS[Reason.BAD_CAP].format(n="1,000") if "cap" in typed else TEXTS[Reason.BAD_MARKS])
    assert await server.core.servers.settings(server.guild.id) == before


async def test_reset_needs_confirming_and_restore_brings_the_old_brain_back(server):
    assert (await server.slash(server.admin, "admin reset")).text == TEXTS[Reason.ALREADY_NEWBORN]
    assert (await server.slash(server.admin, "admin restore")).text == TEXTS[Reason.NO_PREVIOUS]
    await server.practise(100)
    await cores.practise(server.core, 42, 7)
    old = (await server.progress()).now
    await server.press(server.admin, await server.slash(server.admin, "admin reset"), "Cancel")
    assert await server.games() == 100

    first, second = [await server.slash(server.admin, "admin reset") for _ in range(2)]
    assert "Generation 2" in (await server.press(server.admin, first, "Reset")).text
    assert (await server.press(server.admin, second, "Reset")).text == TEXTS[Reason.ALREADY_CHANGED]
    assert await server.games() == 0
    assert (await cores.progress(server.core, 42)).now.games == 7

    await server.practise(5)
    await server.slash(server.admin, "admin restore")
    assert (await server.progress()).now == old
    await server.slash(server.admin, "admin restore")
    assert await server.games() == 5
    warning = (
        "Generation 1, which is put aside now, will be deleted for good.\nIt has played 100 games. "
        "It holds the points of 0"
    )
    assert warning in (await server.slash(server.admin, "admin reset")).text


async def test_typing_what_a_reset_card_says_restores_that_game(server):
    await server.duel((0, 3, 1, 4, 2), game="misere")
    card = await server.slash(server.admin, "admin reset", game="misere")
    [game] = re.findall("`/ttt admin restore game:(.+)`", card.text)
    await server.press(server.admin, card, "Reset")
    assert "Generation 1 of my Misère" in (await server.slash(server.admin, "admin restore", game=game)).text


async def test_a_reset_card_deletes_nothing_that_it_did_not_warn_of(server):
    async def play_in_the_other_generation():
        await server.slash(server.admin, "admin restore")
        await server.practise(1)
        await server.slash(server.admin, "admin restore")

    await server.practise(5)
    unwarned = await server.slash(server.admin, "admin reset")
    await server.press(server.admin, await server.slash(server.admin, "admin reset"), "Reset")
    await server.slash(server.admin, "admin restore")
    assert (await server.press(server.admin, unwarned, "Reset")).text == TEXTS[Reason.STAKES_CHANGED]

    underwarned = await server.slash(server.admin, "admin reset")
    await play_in_the_other_generation()
    assert (await server.press(server.admin, underwarned, "Reset")).text == TEXTS[Reason.STAKES_CHANGED]
    await server.slash(server.admin, "admin restore")
    assert await server.games() == 1


async def test_undo_says_what_really_changed(server):
    async def undo():
        return (await server.undo(server.bob)).text

    assert (await undo()).startswith("Nothing has changed")
    await server.teach(server.bob, BAIT, times=3)
    assert "taken back **3 games**" in await undo()
    assert (await undo()).startswith("Nothing has changed")
    await server.configure(method="table")
    await server.teach(server.bob, BAIT)
    said = await undo()
    assert said.startswith("Nothing has changed")
    assert "1 game of theirs went to a method that can't unlearn" in said


async def test_undo_takes_a_guests_duels_and_leaves_the_hosts_lessons(server):
    await server.practise(3000)
    await server.teach(server.ada, BAIT, times=3)
    await server.duel((0, 3, 1, 4, 2), game="misere")
    said = (await server.undo(server.bob)).text
    assert "taken back **1 game**" in said
    assert "too old" not in said
    assert "ada" in (await server.slash(server.bob, "habits", game="classic")).text


async def test_undo_says_what_an_old_brain_keeps(server, monkeypatch):
    monkeypatch.setattr(Discovery, "default_tuning", Discovery.default_tuning._replace(diary=0))
    await server.duel((0, 3, 1, 4, 2))
    said = (await server.undo(server.bob)).text
    assert "taken back **1 game**" in said
    assert "Classic: I'm too old to start over" in said


async def test_forget_me_leaves_no_trace_of_the_id(server, tmp_path):
    def stored(person):
        data = b"".join(file.read_bytes() for file in tmp_path.glob("noughty.db*"))
        return person.id.to_bytes(8) in data or str(person.id).encode() in data

    await server.practise(3000)
    await server.duel((0, 3, 1, 4, 2), side="O", game="misere")  # a find, a rating and a rivalry
    await server.teach(server.bob, BAIT, times=20, game="classic")
    ambush = await server.slash(server.bob, "challenge")
    await server.move(server.bob, ambush, BAIT[0])
    await server.play(server.bob, ambush)
    duel = await server.duel((0, 1), game="classic")
    await server.wait(20)
    question = await server.slash(server.bob, "forget-me")
    assert question.private
    assert stored(server.bob)

    await server.press(server.bob, question, "Forget me")
    assert (stored(server.bob), stored(server.ada)) == (False, True)
    assert "Taught by someone" in (await server.slash(server.ada, "habits")).text
    assert "last person to beat me was someone" in (await server.slash(server.ada, "stats")).text
    assert "shapes: someone (1)" in (await server.slash(server.ada, "brain", game="misere")).text
    assert "Nobody yet" in (await server.slash(server.ada, "leaderboard")).text
    assert (await server.move(server.ada, duel, 2)).text == TEXTS[Reason.OVER]
    assert (await server.press(server.ada, duel, "Rematch")).text == TEXTS[Reason.NOBODY_LEFT]
    assert await server.games() == 3021
