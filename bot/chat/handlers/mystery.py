"""The mystery's card, and all that its buttons do."""

from functools import partial

from bot import charts
from bot.chat.incoming.ask import Ask
from bot.chat.screens import mystery, reports, sleuthing


async def card(ask: Ask) -> None:
    await ask.reply.send(mystery.card_of(ask.look, *await ask.core.seasons.look(ask.server)))


async def card_button(ask: Ask) -> None:
    """It works in any channel, since the news that carries it may be in one where the bot does not play."""
    await ask.show(mystery.card_of(ask.look, *await ask.core.seasons.look(ask.server)))


async def match(ask: Ask, season: int) -> None:
    ask.require_allowed_channel()
    await ask.show_board(await ask.core.sleuthing.sit_down(ask.person, season))


async def notebook(ask: Ask, season: int, drawing: int, page: int) -> None:
    await ask.show(sleuthing.notebook(await ask.core.sleuthing.notebook(ask.person, season, page), drawing))


async def sketch(ask: Ask, season: int, drawing: int) -> None:
    await ask.show(sleuthing.sketch(await ask.core.sleuthing.notebook(ask.person, season), drawing))


async def guess(ask: Ask, season: int, drawing: int) -> None:
    book = await ask.core.sleuthing.guess(ask.person, season, drawing)
    await ask.show(sleuthing.verdict(book, drawing))
    if book.sleuth.matches is not None:
        with ask.reply.speaking(private=False):
            await ask.reply.send(mystery.solved(ask.look, book.season, book.sleuth), private=False)


async def peek(ask: Ask, season: int, agreed: int) -> None:
    if mind := await ask.core.sleuthing.peek(ask.person, season, bool(agreed)):
        if agreed:
            await card_button(ask)
        await ask.illustrate(charts.portrait, mind, partial(reports.mind, look=ask.look), private=True)
    else:
        await ask.show(sleuthing.confirm_peek(season))


async def fame(ask: Ask) -> None:
    await older_fame(ask, None)


async def older_fame(ask: Ask, before: int | None) -> None:
    await ask.show(mystery.hall_of_fame(ask.look, await ask.core.seasons.fame(ask.server, before)))
