"""Two mysteries that agree on every game played give the same screens, until the bot says that it has solved one."""

import json
import pickle
import re
from dataclasses import replace
from functools import wraps

import pytest

from bot.base.games import SecretRules
from bot.base.servers import Person
from bot.chat.cards import BLANK
from bot.features.invent.house import House
from bot.features.mystery.seasons import Seasons
from learner.games.board import HALF, MAX_SQUARES, set_of, trace
from learner.games.patterns import Design
from tests import cores
from tests.chat.every_language import DRAWERS
from tests.chat.simulator import Server

SECRETS = {
    "small, so that the exam could judge it": Design(3, set_of((0, 1, 5)), turns=True, wins=False),
    "large, and the pattern wins": Design(4, set_of((0, 1, 2)), turns=True, wins=True),
}


async def live(path, secret, design):
    """Everything that people can see of a mystery, and the games that were played in it."""
    async with Server(path) as server:
        ada, admin, seen = server.ada, server.admin, []

        async def look(message):
            pictures = [await attachment.read() for attachment in message.source.attachments]
            text = re.sub(r"<t:\d+", "<t:", json.dumps(message.payload, ensure_ascii=False))
            seen.append((re.sub(r"I solved it in \d+ games", "I haven't solved it yet", text), pictures))
            return message

        await server.configure(announcements=server.channel.id)
        await cores.plant_mystery(server.core, server.guild.id, secret)
        card = await look(await server.slash(ada, "mystery"))
        for _ in range(3):
            board = await look(await server.press(ada, card, "Play"))
            while "Resign" in board.labels:
                await look(await server.move(ada, board, board.free[-1]))
            assert not [
                square for square in board.squares if square.get("disabled") and square["emoji"]["name"] != BLANK
            ]
            more = await look(await server.more(ada, board))
            await look(await server.press(ada, more, "Why?"))
            review = await look(await server.press(ada, more, "Review"))
            for _ in range(len(board.squares) - len(board.free) - 1):
                await look(await server.press(ada, review, "Next"))
        await look(await server.press(ada, board, "Notebook"))
        await look(await server.press(ada, board, "Guess"))
        await server.draw(ada, board, (0, 1, 2, 8))
        await look(await server.press(ada, board, "That's it"))
        await server.skip_days(1)
        await look(await server.press(ada, await server.press(ada, card, "Peek"), "Peek"))
        await look(await server.slash(ada, "mystery"))
        await look(await server.slash(admin, "admin games"))
        await look(await server.undo(ada))

        # Someone invents the very rules of one of the two.
        await server.core[House].add(Person(ada.id, server.guild.id), design, "Twin", queued=False)
        await look(await server.slash(ada, "challenge", game="Twin"))
        for command in "stats", "brain", "habits", "leaderboard":
            await look(await server.slash(ada, command, game="Twin"))
        await server.skip_days(1)
        [*_, post] = [message.text for message in server.posted() if "🧩" in message.text]
        seen.append(re.sub("<t:.*|Mystery 1(: only I have solved it| is still unsolved)", "", post))

        season = await server.core[Seasons].running(server.guild.id, 1)
        assert isinstance(season.rules, SecretRules)
        rival = await server.core.brains.get(season.rival)
        assert rival.practice_games
        return seen, list(rival.learner.diary)


@pytest.mark.parametrize("design", SECRETS.values(), ids=SECRETS)
async def test_nothing_leaks(design, tmp_path):
    secret = design.rules()
    seen, games = await live(tmp_path / "first.db", secret, design)

    # The least that these games allow, and a shape that nobody happened to make.
    finals = [trace(game.moves)[-1] for game in games]
    made = {secret.ending_shape(final) for final in finals} - {0}
    held = [half for final in finals for half in (final & HALF, final >> MAX_SQUARES)]
    unmade = next(
        s
        for s in reversed(range(1 << secret.size))
        if s.bit_count() == 3 and s not in secret.shapes and all(s & ~h for h in held)
    )
    other = replace(secret, shapes=(*made, unmade))
    assert set(secret.shapes) - made

    also_seen, same_games = await live(tmp_path / "second.db", other, design)
    assert same_games == games
    assert len(seen) > 40
    for first, second in zip(seen, also_seen, strict=True):
        assert first == second


async def test_no_screen_is_even_handed_a_secret(server, monkeypatch):
    ada, handed = server.ada, {}
    running, queued = Design(4, set_of((0, 1, 2)), turns=True, wins=True), Design(5, set_of((0, 1, 2, 6)), True, True)

    def spied_on(draw):
        @wraps(draw)
        def spy(*arguments, **named):
            handed[draw.__name__] = handed.get(draw.__name__, b"") + pickle.dumps(arguments)
            return draw(*arguments, **named)

        return spy

    await cores.plant_mystery(server.core, server.guild.id, running.rules())
    await server.core[House].add(Person(server.bob.id, server.guild.id), queued, "Hidden name", queued=True)
    for module, function in DRAWERS:
        monkeypatch.setattr(module, function.__name__, spied_on(function))
    board = await server.finish(ada, await server.press(ada, await server.slash(ada, "mystery"), "Play"))
    more = await server.more(ada, board)
    for message, label in (more, "Why?"), (more, "Review"), (board, "Notebook"), (board, "Guess"):
        await server.press(ada, message, label)
    await server.slash(ada, "help")
    await server.slash(server.admin, "admin games")

    assert handed.keys() >= {"card_of", "draw", "why", "step", "notebook", "sketch", "panel", "details", "help_page"}
    secrets = [design.rules().key.rpartition(":")[2].encode() for design in (running, queued)]
    for secret in *secrets, b"Hidden name", b"Change":
        assert [name for name, data in handed.items() if secret in data] == []
