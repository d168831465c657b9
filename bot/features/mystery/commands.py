"""The mystery's card, and all that its buttons do."""

import asyncio
from functools import partial

from bot.chat import actions
from bot.chat.announcer import SOURCES, Announcer, Job
from bot.chat.ask import Ask
from bot.chat.cards import Look
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.mystery.screens import mystery
from bot.features.mystery.screens import notebook as notebook_screens
from bot.features.mystery.seasons import Seasons
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.play.commands.posting import show_board
from bot.features.reports.commands import FEATS
from bot.features.reports.screens import beliefs
from storage.boards import Posted


@command("mystery", localised("A game whose rules nobody knows, me included. Work them out first"))
async def card(ask: Ask) -> None:
    running, ended = await ask.core[Seasons].look(ask.server)
    await ask.reply.send(mystery.card_of(ask.look, running, ended))
    if running and ask.own_channel and ask.reply.posted:
        await ask.core[Seasons].note_card(running, ask.own_channel, ask.reply.posted)


@handles(actions.MYSTERY)
async def card_button(ask: Ask) -> None:
    await ask.show(mystery.card_of(ask.look, *await ask.core[Seasons].look(ask.server)))


@handles(actions.MYSTERY_MATCH)
async def match(ask: Ask, season: int) -> None:
    await show_board(ask, await ask.core[Sleuthing].sit_down(ask.person, season))


@handles(actions.NOTEBOOK)
async def notebook(ask: Ask, season: int, drawing: int, page: int) -> None:
    await ask.show(notebook_screens.notebook(await ask.core[Sleuthing].notebook(ask.person, season, page), drawing))


@handles(actions.SKETCH)
async def sketch(ask: Ask, season: int, drawing: int) -> None:
    await ask.show(notebook_screens.sketch(await ask.core[Sleuthing].notebook(ask.person, season), drawing))


@handles(actions.GUESS)
async def guess(ask: Ask, season: int, drawing: int) -> None:
    book = await ask.core[Sleuthing].guess(ask.person, season, drawing)
    await ask.show(notebook_screens.verdict(book, drawing))
    if book.sleuth.matches is not None:
        await ask.announce(lambda: mystery.solved(ask.look, book.season, book.sleuth))


@handles(actions.PEEK)
async def peek(ask: Ask, season: int, agreed: bool) -> None:
    if mind := await ask.core[Sleuthing].peek(ask.person, season, agreed):
        if agreed:
            await card_button(ask)
        await ask.illustrate(beliefs.mind(ask.look, mind), private=True)
    else:
        await ask.show(notebook_screens.confirm_peek(season))


@handles(actions.FAME)
async def fame(ask: Ask) -> None:
    await ask.show(mystery.hall_of_fame(ask.look, await ask.core[Seasons].fame(ask.server)))


@handles(actions.OLDER_FAME)
async def older_fame(ask: Ask, before: int) -> None:
    await ask.show(mystery.hall_of_fame(ask.look, await ask.core[Seasons].fame(ask.server, before)))


@SOURCES.append
async def _cards_with_news(announcer: Announcer) -> dict[tuple[int, int], Job]:
    return {key: partial(_redraw_cards, announcer, *key) for key in await announcer.core[Seasons].with_news()}


async def _redraw_cards(announcer: Announcer, server: int, number: int, look: Look) -> None:
    seasons = announcer.core[Seasons]
    if announcer.has_left(server) or not (season := await seasons.take_news(server, number)):
        return
    _, ended = await seasons.as_they_stand(server)
    cards = await seasons.cards(season)
    edits = [announcer.edit(Posted(*card), look, mystery.news(look, season, ended)) for card in cards]
    if errors := [error for error in await asyncio.gather(*edits, return_exceptions=True) if error]:
        await seasons.redraw_later(season)  # An edit does no harm twice.
        raise errors[0]


@FEATS.append
async def _solves(ask: Ask, person: int) -> str | None:
    return mystery.solves(*await ask.core[Sleuthing].solves(ask.server, person))
