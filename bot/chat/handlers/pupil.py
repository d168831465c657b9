"""A pupil's card, and all that its buttons do."""

from functools import partial

from bot import charts
from bot.chat.handlers.practice import replay
from bot.chat.incoming.ask import Ask
from bot.chat.screens import bouts, pupil, reports
from bot.core.play.state import Kind
from learner.rules import Rules, built_in


async def card(ask: Ask, rules: Rules | None = None) -> None:
    """With no rules, the pupil that they last taught."""
    rules = rules or await ask.core.pupils.latest_game(ask.person) or built_in("classic")
    report = await ask.core.pupils.report(ask.person, rules)
    await ask.show(pupil.report(ask.look, report, await ask.core.house.games(ask.server)))


async def card_button(ask: Ask, game: int) -> None:
    ask.require_allowed_channel()
    await card(ask, await ask.game(game))


async def choose_game(ask: Ask) -> None:
    await card(ask, await ask.game(ask.number))


async def lesson(ask: Ask, game: int) -> None:
    ask.require_allowed_channel()
    await ask.show_board(await ask.core.pupils.sit_down(ask.person, await ask.game(game), Kind.LESSON))


async def match(ask: Ask, game: int) -> None:
    ask.require_allowed_channel()
    await ask.show_board(await ask.core.pupils.sit_down(ask.person, await ask.game(game), Kind.PRIVATE))


async def beliefs(ask: Ask, game: int) -> None:
    mind = await ask.core.reports.mind(await ask.core.pupils.find(ask.person, await ask.game(game)))
    await ask.illustrate(charts.portrait, mind, partial(reports.mind, look=ask.look), private=True)


async def curve(ask: Ask, game: int) -> None:
    progress = await ask.core.reports.progress(await ask.core.pupils.find(ask.person, await ask.game(game)))
    await ask.illustrate(charts.learning_curve, progress, pupil.curve, private=True)


async def ranking(ask: Ask, game: int) -> None:
    await ask.show(pupil.ranking(ask.look, await ask.core.pupils.ranking(ask.person, await ask.game(game))))


async def ask_name(ask: Ask, game: int) -> None:
    await ask.reply.ask_for(pupil.name_form(await ask.core.pupils.find(ask.person, await ask.game(game))))


async def name(ask: Ask, game: int) -> None:
    rules = await ask.game(game)
    await ask.core.pupils.rename(ask.person, rules, ask.typed.get("name", ""))
    await card(ask, rules)


async def ask_restart(ask: Ask, game: int) -> None:
    await ask.show(pupil.confirm_restart(await ask.core.pupils.find(ask.person, await ask.game(game))))


async def restart(ask: Ask, game: int, brain: int) -> None:
    rules = await ask.game(game)
    await ask.core.pupils.start_again(ask.person, rules, brain)
    await card(ask, rules)


async def rivals(ask: Ask, game: int) -> None:
    own = await ask.core.pupils.find(ask.person, await ask.game(game))
    await ask.show(bouts.rivals(own, await ask.core.bouts.rivals(own)))


async def bout(ask: Ask, game: int, _slot: int) -> None:
    """From a menu, against the pupil of whoever was chosen. From the button, against the server's brain."""
    ask.require_allowed_channel()
    held = await ask.core.bouts.hold(ask.person, await ask.game(game), ask.number if ask.values else 0)
    await replay(ask, len(held.games[held.shown].moves), partial(bouts.draw, ask.look, held))
