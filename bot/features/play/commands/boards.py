"""A person's unfinished matches, for when their messages are deleted or far away."""

from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.play.commands.posting import post
from bot.features.play.matches import Matches
from bot.features.play.screens import unfinished as screens


@command("boards", localised("Bring back or call off your unfinished matches and invitations"), private=True, need=None)
async def unfinished(ask: Ask) -> None:
    await _listing(ask)


async def _listing(ask: Ask, remark: str | None = None) -> None:
    await ask.show(screens.listing(ask.look, await ask.core[Matches].unfinished(ask.person), remark))


@handles(actions.BRING_BACK)
async def bring_back(ask: Ask) -> None:
    match = await ask.core[Matches].own(ask.person, ask.number)
    if not screens.belongs_here(ask.look, match):
        raise Refusal(Reason.UNKNOWN)
    await post(ask, match, private=not match.traits.public)


@handles(actions.GIVE_UP)
async def give_up(ask: Ask) -> None:
    number, at_a_loss = ask.number, ask.values[0].startswith(screens.AT_A_LOSS)
    await _listing(ask, screens.given_up(await ask.core[Matches].give_up(ask.person, number, at_a_loss)))
