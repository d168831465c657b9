"""Pictures are drawn once, and keep no text waiting."""

import asyncio
from functools import partial

from bot.chat import gallery
from bot.chat.cards import Picture, Screen
from bot.school.pool import Pool
from bot.school.workers import Runner
from tests.learner.training import rules_of


async def test_an_unchanged_picture_is_reused_and_a_slow_one_follows_its_text(server, monkeypatch):
    jobs, run, picture = [], server.core.pool.run, gallery.Gallery.drawn

    async def slowly(*arguments):
        await asyncio.sleep(10 * gallery.TEXT_FIRST_SECONDS)
        return await picture(*arguments)

    monkeypatch.setattr(server.core.pool, "run", lambda *job, **how: jobs.append(job) or run(*job, **how))
    first, second = [await server.slash(who, "stats") for who in (server.ada, server.bob)]
    assert await first.picture() == await second.picture()
    assert len(jobs) == 1
    await server.finish(server.ada, await server.slash(server.ada, "challenge"))
    assert await (await server.slash(server.ada, "stats")).picture() != await first.picture()

    monkeypatch.setattr(gallery, "TEXT_FIRST_SECONDS", 0.05)
    monkeypatch.setattr(gallery.Gallery, "drawn", slowly)
    sent = len(server.env.http_requests)
    mind = await server.slash(server.ada, "brain")
    await server.wait(1)
    assert [request.method for request in server.env.http_requests[sent:]] == ["POST", "PATCH"]
    assert await mind.picture()


async def test_games_that_differ_in_one_shape_get_their_own_pictures():
    shared = gallery.Gallery(Pool(Runner))
    games = [rules_of(3, 3, [(0, 1, square)]) for square in (2, 3)]
    screens = [await shared.drawn(1, Screen(picture=Picture(partial(key_of, rules), "", ""))) for rules in games]
    assert [screen.picture.data for screen in screens] == list(map(key_of, games))


def key_of(rules):
    return rules.key.encode()
