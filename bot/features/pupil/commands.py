"""A pupil's card, and all that its buttons do."""

from bot.base.games import CLASSIC
from bot.base.match import Kind
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.play.commands.posting import show_board
from bot.features.play.replays import Replays
from bot.features.pupil.bouts import Bouts
from bot.features.pupil.pupils import Pupils
from bot.features.pupil.screens import bouts, pupil
from bot.features.reports.logic import Reports
from bot.features.reports.screens import beliefs as beliefs_screens
from learner.games.rules import Rules


@command("pupil", localised("Raise a newborn of your own, and see whose learns fastest"), private=True)
async def latest(ask: Ask) -> None:
    await card(ask, await ask.core[Pupils].latest_game(ask.person) or CLASSIC)


@handles(actions.PUPIL)
async def card(ask: Ask, game: Rules) -> None:
    report = await ask.core[Pupils].report(ask.person, game)
    await ask.show(pupil.report(ask.look, report, await ask.core.servers.games(ask.server)))


@handles(actions.PUPIL_OF_GAME)
async def choose_game(ask: Ask) -> None:
    await card(ask, await ask.core.servers.game(ask.server, ask.number))


@handles(actions.PUPIL_LESSON)
async def lesson(ask: Ask, game: Rules) -> None:
    await show_board(ask, await ask.core[Pupils].sit_down(ask.person, game, Kind.LESSON))


@handles(actions.PUPIL_MATCH)
async def match(ask: Ask, game: Rules) -> None:
    await show_board(ask, await ask.core[Pupils].sit_down(ask.person, game, Kind.PRIVATE))


@handles(actions.PUPIL_BELIEFS)
async def beliefs(ask: Ask, game: Rules) -> None:
    mind = await ask.core[Reports].mind(await ask.core[Pupils].find(ask.person, game))
    await ask.illustrate(beliefs_screens.mind(ask.look, mind), private=True)


@handles(actions.PUPIL_CURVE)
async def curve(ask: Ask, game: Rules) -> None:
    progress = await ask.core[Reports].progress(await ask.core[Pupils].find(ask.person, game))
    await ask.illustrate(pupil.curve(progress), private=True)


@handles(actions.PUPIL_RANKING)
async def ranking(ask: Ask, game: Rules) -> None:
    await ask.show(pupil.ranking(ask.look, await ask.core[Pupils].ranking(ask.person, game)))


@handles(actions.PUPIL_SHARE)
async def share(ask: Ask, game: Rules) -> None:
    school = await ask.core[Pupils].share(ask.person, game)
    await ask.announce(lambda: pupil.shared(ask.look, school))


@handles(actions.PUPIL_ASK_NAME)
async def ask_name(ask: Ask, game: Rules) -> None:
    await ask.reply.ask_for(pupil.name_form(await ask.core[Pupils].find(ask.person, game)))


@handles(actions.PUPIL_NAME)
async def name(ask: Ask, game: Rules) -> None:
    await ask.core[Pupils].rename(ask.person, game, ask.typed.get("name", ""))
    await card(ask, game)


@handles(actions.PUPIL_ASK_RESTART)
async def ask_restart(ask: Ask, game: Rules) -> None:
    await ask.show(pupil.confirm_restart(await ask.core[Pupils].find(ask.person, game)))


@handles(actions.PUPIL_RESTART)
async def restart(ask: Ask, game: Rules, brain: int) -> None:
    await ask.core[Pupils].start_again(ask.person, game, brain)
    await card(ask, game)


@handles(actions.BOUT_RIVALS)
async def rivals(ask: Ask, game: Rules) -> None:
    own = await ask.core[Pupils].find(ask.person, game)
    await ask.show(bouts.rivals(own, await ask.core[Bouts].rivals(own)))


@handles(actions.BOUT)
async def bout(ask: Ask, game: Rules, _slot: int) -> None:
    """From a menu, against the pupil of whoever was chosen. From the button, against the server's brain."""
    held = await ask.core[Bouts].hold(ask.person, game, ask.number if ask.values else 0)
    replay = await ask.core[Replays].of_game(held.pupil, held.games[held.shown])
    await ask.announce(lambda: bouts.draw(ask.look, held, replay))
