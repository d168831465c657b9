import re
from datetime import timedelta

import pytest

from bot.base.refusals import Reason
from bot.school.sparring import OPPONENTS
from bot.words.refusals import TEXTS
from learner.games.rules import built_in
from tests.loopback.waiting import until


@pytest.mark.parametrize("opponent", OPPONENTS)
async def test_selfplay_ends_with_before_and_after(server, opponent):
    bar = await server.slash(server.admin, "selfplay", games=12, opponent=opponent)
    assert "Stop" in bar.labels
    await server.wait(0)
    await server.wait(2)
    now = (await server.progress()).now
    assert "I practised 12 games" in bar.text
    assert f"Weak spots: 3,191 → **{now.report.weak_spots:,}**" in bar.text
    assert now.report.weak_spots < 3191
    assert now.practice_games == 12


async def test_selfplay_is_for_admins_one_run_at_a_time_and_can_be_stopped(server):
    assert (await server.slash(server.ada, "selfplay")).text == TEXTS[Reason.NOT_ADMIN]
    bar = await server.slash(server.admin, "selfplay", games=200_000, game="5x5", opponent="minimax")
    assert "limited to depth" in bar.text
    await until(lambda: server.core.practice.runs(server.guild.id)[0].job.played, "a first step")
    assert (await server.slash(server.admin, "selfplay")).text == TEXTS[Reason.ALREADY_PRACTISING]
    assert (await server.press(server.ada, bar, "Stop")).text == TEXTS[Reason.NOT_ADMIN]

    await server.press(server.admin, bar, "Stop")
    games = await server.games(rules=built_in("5x5"))
    assert 0 < games < 200_000
    assert f"Stopped after {games} game" in bar.text
    assert not server.core.practice.runs(server.guild.id)


async def test_the_bar_moves_and_is_throttled(server, monkeypatch):
    monkeypatch.setattr("bot.school.practice.FEWEST_TIMED_SECONDS", 0)
    bar = await server.slash(server.admin, "selfplay", games=200_000, game="4x4")
    [run] = server.core.practice.runs(server.guild.id)
    await until(lambda: run.job.played, "a first step")
    for _ in range(4):
        await server.env.advance_time(1)
    edits = [request for request in server.env.http_requests if request.method == "PATCH"]
    assert 1 <= len(edits) <= 2
    assert " 0 of 200,000" not in bar.text
    assert re.search(r"\*\*[0-9]+%\*\*.*\nAbout .* left", bar.text)
    await server.press(server.admin, bar, "Stop")


async def test_a_bar_that_outlasts_its_token_offers_a_refresh(server, monkeypatch):
    monkeypatch.setattr("bot.chat.live.TOKEN_LIFE", timedelta(seconds=1))
    bar = await server.slash(server.admin, "selfplay", games=200_000, game="5x5", opponent="minimax")
    await server.env.advance_time(2)
    assert bar.labels == ["Stop", "Refresh"]
    await server.press(server.ada, bar, "Refresh")
    assert bar.labels == ["Stop"]
    await server.press(server.admin, bar, "Stop")
    assert "Stopped after" in bar.text
