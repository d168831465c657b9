"""A person's unfinished matches, for when their messages are deleted or far away."""

from bot.chat.incoming.ask import Ask
from bot.chat.screens import boards
from bot.core.play.state import Kind
from bot.core.refusals import Reason, Refusal


async def listing(ask: Ask, remark: str | None = None) -> None:
    await ask.show(boards.listing(ask.look, await ask.core.matches.unfinished(ask.person), remark))


async def bring_back(ask: Ask) -> None:
    ask.require_allowed_channel()
    match = await ask.core.matches.own(ask.person, ask.number)
    if not boards.belongs_here(ask.look, match):
        raise Refusal(Reason.UNKNOWN)
    await ask.post(match, private=match.kind in (Kind.PRIVATE, Kind.LESSON), new=False)


async def give_up(ask: Ask) -> None:
    await listing(ask, boards.given_up(await ask.core.matches.give_up(ask.person, ask.number)))
