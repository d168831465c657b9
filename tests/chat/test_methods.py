"""Installed methods, in Discord."""

import pytest

from bot.chat import actions
from tests.methods import installed


async def choose(server, method):
    panel = await server.slash(server.admin, "admin settings")
    assert method.capitalize() in panel.options
    await server.choose(server.admin, panel, actions.SET_METHOD, [method])
    return panel


async def test_an_installed_method_can_be_chosen_and_uninstalling_it_locks_nobody_out(server, monkeypatch, tmp_path):
    with installed(monkeypatch, tmp_path, first="First"):
        await choose(server, "first")
        match = await server.play(server.ada, await server.slash(server.ada, "challenge"))
        assert (await server.press(server.ada, match, "Review")).private
        assert (await server.why(server.ada, match)).private
        await server.teach(server.ada, (0, 3, 1, 4, 2))
        for command in "stats", "brain", "habits", "help", "leaderboard":
            assert "went wrong" not in (await server.slash(server.ada, command)).text
        assert await server.games() == 2
        left_open = await server.slash(server.bob, "challenge")

    await server.restart()
    assert "no longer installed" in (await server.move(server.bob, left_open, 4)).text
    fresh = await server.slash(server.bob, "challenge")
    assert "The first method is no longer installed, so I play with my discovery brain" in fresh.text
    await server.play(server.bob, fresh)
    assert "no longer installed" not in (await choose(server, "table")).text

    with installed(monkeypatch, tmp_path / "again", first="First"):
        assert await server.games(method="first") == 2


@pytest.mark.parametrize(("kind", "board"), [("Illegal", "alled off"), ("Raises", "Something is wrong with my brain")])
async def test_a_method_that_goes_wrong_ends_the_match_and_says_so(server, monkeypatch, tmp_path, kind, board):
    with installed(monkeypatch, tmp_path, theirs=kind, absent="NoSuchClass"):
        await choose(server, "theirs")
        match = await server.slash(server.ada, "challenge")
        while "Resign" in match.labels:
            answer = await server.move(server.ada, match, match.free[0])
        assert ("The theirs method went wrong" in answer.text) == answer.private == (kind == "Illegal")
        assert board in match.text

        await choose(server, "absent")
        assert "The absent method went wrong" in (await server.slash(server.ada, "challenge")).text
        await choose(server, "discovery")
        await server.play(server.ada, await server.slash(server.ada, "challenge"))


async def test_nothing_from_discord_names_code(server):
    with pytest.raises(ValueError, match="method"):
        await server.configure(method="tests/methods.py:Dies")
