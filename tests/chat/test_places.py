"""Boards that are out of sight, and settings that name what is gone."""

from bot.base.refusals import Reason
from bot.base.servers import Person
from bot.chat import actions
from bot.features.play.allowances import MAX_OPEN_MATCHES
from bot.features.play.lobby import Lobby
from bot.words.refusals import TEXTS
from learner.games.board import Side
from tests import cores


async def test_lost_boards_can_be_brought_back_or_called_off(server):
    ada, bob = server.ada, server.bob
    await server.duel([4])
    elsewhere = Person(ada.id, 0)
    for _ in range(MAX_OPEN_MATCHES - 1):
        await server.core[Lobby].challenge(elsewhere, cores.CLASSIC, Side.X)
    await server.move(ada, lost := await server.slash(ada, "challenge"), 4)  # The duel has used up nothing.
    assert "`/ttt boards`" in (await server.slash(ada, "challenge")).text
    await server.slash(ada, "challenge", opponent=bob)

    card = await server.slash(ada, "boards")
    assert card.private
    assert "12 unfinished boards" in card.text
    assert card.options[:4] == [
        "Classic: a duel, after 1 move",
        "Classic: against me, after 2 moves",
        "Classic: an invitation",
        "Classic: a duel, after 1 move",
    ]
    pings = server.pinged()
    assert "Accept" in (await server.choose(ada, card, actions.BRING_BACK, ["12"])).labels
    assert server.pinged() == pings
    again = await server.choose(ada, card, actions.BRING_BACK, ["11"])
    assert (again.private, again.board) == (False, lost.board)
    await server.finish(ada, again)

    stale = await server.slash(ada, "boards")
    for number in "2", "12":
        assert "called off" in (await server.choose(ada, card, actions.GIVE_UP, [number])).text
    assert "9 unfinished boards" in card.text
    assert (await server.choose(ada, stale, actions.GIVE_UP, ["2"])).text == TEXTS[Reason.OVER]
    assert "1 unfinished board" in (await server.slash(bob, "boards")).text


async def test_a_role_setting_with_no_role_says_so(server):
    panel = await server.slash(server.admin, "admin settings")
    assert (
        "Nobody may until you choose a role"
        in (await server.choose(server.admin, panel, actions.SET_TEACHERS, ["role"])).text
    )
    assert (await server.slash(server.ada, "teach")).text == TEXTS[Reason.NO_ROLE_CHOSEN]
    await server.configure(teacher_role=12345, inventors="role", inventor_role=12345)  # one that has been deleted
    for command in "admin settings", "admin games":
        assert "Nobody may" in (await server.slash(server.admin, command)).text


async def test_a_cap_is_read_as_it_was_meant_or_refused(server):
    panel = await server.slash(server.admin, "admin settings")
    for typed in "1,5", "1.5", "0,500", ",5", "1,0,0", "1 5":
        assert "whole number" in (await server.fill(server.admin, panel, cap=typed)).text
    for typed in "1,000", "1.000", "1 000":
        await server.fill(server.admin, panel, cap="7")
        assert "1,000 a person" in (await server.fill(server.admin, panel, cap=typed)).text
