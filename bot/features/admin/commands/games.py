"""What admins decide about mysteries and house games."""

from bot.base.inputs import pick
from bot.base.refusals import Reason, Refusal
from bot.base.servers import SEASON_DAYS, Teachers
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.place import look_of
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.admin.logic import Admin
from bot.features.admin.screens import games as screens
from bot.features.invent.house import House
from bot.features.mystery.seasons import Seasons


@command(
    "admin games", localised("Mysteries, who may invent, and removing a house game"), private=True, need=Need.ADMIN
)
async def games(ask: Ask) -> None:
    await panel(ask)


async def panel(ask: Ask, was_running: int | None = None) -> None:
    """If the season that `was_running` has ended, it shows the answer."""
    look = look_of(ask.interaction, await ask.core.servers.settings(ask.server))
    season, ended = await ask.core[Seasons].as_they_stand(ask.server)
    revealed = ended if ended and ended.number == was_running else None
    await ask.show(screens.panel(look, season, await ask.core[House].listed(ask.server), revealed))


@handles(actions.SET_SEASON_DAYS)
async def set_season_days(ask: Ask) -> None:
    if ask.number not in (0, *SEASON_DAYS):
        raise Refusal(Reason.UNKNOWN)
    await _configure(ask, season_days=ask.number)


@handles(actions.SET_INVENTORS)
async def set_inventors(ask: Ask) -> None:
    await _configure(ask, inventors=pick("choice", "".join(ask.values), Teachers))


@handles(actions.SET_INVENTOR_ROLE)
async def set_inventor_role(ask: Ask) -> None:
    await _configure(ask, inventor_role=ask.number)


@handles(actions.END_SEASON)
async def end_season(ask: Ask, season: int, confirmed: bool) -> None:
    if confirmed:
        await ask.core[Seasons].turn(ask.server, cut_short=season)
        await panel(ask, season)
    else:
        await ask.show(screens.confirm_end(await ask.core[Seasons].running(ask.server, season)))


@handles(actions.ASK_REMOVE_GAME)
async def ask_remove(ask: Ask) -> None:
    if not (chosen := [game for game in await ask.core[House].listed(ask.server) if game.id == ask.number]):
        raise Refusal(Reason.NO_SUCH_GAME)
    await ask.show(screens.confirm_removal(ask.look, chosen[0]))


@handles(actions.REMOVE_GAME)
async def remove(ask: Ask, invention: int) -> None:
    await ask.core[House].remove(ask.server, invention)
    await panel(ask)


async def _configure(ask: Ask, **changes: object) -> None:
    running, _ = await ask.core[Seasons].as_they_stand(ask.server)
    await ask.core[Admin].configure(ask.server, **changes)
    if "season_days" in changes:
        await ask.core[Seasons].turn(ask.server)
    await panel(ask, running.number if running else None)
