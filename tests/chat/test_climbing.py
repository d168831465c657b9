"""The climb as a member meets it, and what a command means when it names no game."""

import pytest

from bot.base.servers import Person
from bot.features.invent.house import House
from storage import people
from tests import cores


async def play_out(server, who, board):
    while "Resign" in board.labels:
        await server.move(who, board, cores.best_move(board.position))
    return board


@pytest.mark.trials
async def test_a_newcomer_climbs_from_newborn_to_flawless_and_is_sent_on(server):
    await server.practise(100)
    top = len(await cores.with_rungs(server.core, server.guild.id))
    board = await server.press(server.ada, await server.slash(server.ada, "help"), "Climb")
    assert f"Noughty as a newborn\n-# Classic: three in a line wins\n🧗 **Rung 1** of {top}." in board.text
    await play_out(server, server.ada, board)
    assert f"Up to **rung 2** of {top}. A new best!" in board.text
    openings = []
    while "Climb" in board.labels:
        assert len(openings) < 2 * top
        openings.append((board := await server.press(server.ada, board, "Climb")).text)
        await play_out(server, server.ada, board)
    assert "games old" in openings[0]
    assert "This is me today" in openings[-1]
    assert "a draw counts as a win" in openings[-1]
    assert "You have climbed every rung.** Four in a row is next." in board.text
    assert "Four in a row: marks fall" in (await server.press(server.ada, board, "Four in a row")).text

    card = await server.slash(server.bob, "stats", player=server.ada)
    assert f"**Best rung:** {top} of {top}. In climbs: " in card.text


async def test_a_best_rung_is_on_the_ladder_and_in_the_daily_post_until_it_is_forgotten(server):
    await server.configure(announcements=server.channel.id)
    await server.wait(16)
    await play_out(server, server.ada, await server.slash(server.ada, "climb"))
    assert "Your best rung is 2." in (await server.slash(server.ada, "leaderboard")).text
    ranked = await server.play(server.ada, await server.slash(server.ada, "challenge"))
    assert "ada 🧗2" in (await server.slash(server.bob, "leaderboard")).text
    assert "**Rung 1**" in (await server.press(server.bob, ranked, "Climb")).text  # The button is anyone's own.
    await server.skip_days(1)
    assert "Classic: rung 2 is a new best for ada." in server.posted()[-1].text
    await server.skip_days(1)
    assert "new best" not in server.posted()[-1].text
    await server.core.forgetting.forget(server.ada.id)
    assert not await server.core.db.read(people.kept, server.ada.id)


async def test_the_list_of_levels_has_only_what_that_brain_has(server):
    async def offered(**options):
        choices = await server.ada.autocomplete(server.channel, "ttt challenge", "level", "", **options)
        return [choice["value"] for choice in choices]

    await server.practise(100)
    assert "flawless" in await offered()
    assert await offered(game="7x6") == ["easy", "newborn"]
    assert await offered(game="chess") == []


async def test_a_bare_command_means_the_game_that_they_last_played_there(server):
    await server.duel((), game="7x6")
    for who, game in (server.ada, "Four in a row"), (server.bob, "Four in a row"), (server.admin, "Classic"):
        assert f"The ladder: {game}" in (await server.slash(who, "leaderboard")).text
    assert "Four in a row" in (await server.slash(server.ada, "climb")).text
    assert "Classic" in (await server.slash(server.ada.user, "challenge")).text

    house = await server.core[House].add(Person(server.ada.id, server.guild.id), cores.CORNER, "Elbow", queued=False)
    await server.slash(server.ada, "challenge", game="Elbow")
    assert "Elbow" in (await server.slash(server.ada, "stats")).text
    await server.core[House].remove(server.guild.id, house.id)
    assert "Classic" in (await server.slash(server.ada, "stats")).text


@pytest.mark.parametrize("command", ["stats", "leaderboard"])
async def test_stats_and_the_ladder_offer_the_other_games_that_have_been_played(server, command):
    assert (await server.slash(server.ada, command)).options == []
    await server.slash(server.bob, "challenge", game="misere")
    card = await server.slash(server.ada, command)
    text, pictures = card.text, len(card.source.attachments)
    assert card.options == ["Misère"]
    other = await server.pick(server.ada, card, "Misère")
    assert ("Misère" in other.text, other.private) == (True, True)
    assert (card.text, len(card.source.attachments), card.options) == (text, pictures, ["Misère"])
