"""Inventing a game. The design travels in the buttons' IDs, and nothing is stored until it is named."""

from bot.base.games import rules_in
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.drawings import BLANK_DESIGN
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.invent import screens
from bot.features.invent.house import House
from bot.words import names
from learner.games.patterns import BOARDS, Design


@command("invent", localised("Draw a pattern, and make it a game for this server or a mystery"), private=True)
async def start(ask: Ask) -> None:
    room = await ask.core[House].admit(ask.person)
    await ask.show(screens.drawing_board(BLANK_DESIGN, room, ask.core[House].drafts.get(ask.person[:2])))


@handles(actions.DESIGN)
async def design(ask: Ask, edge: int, drawing: int, turns: bool, wins: bool) -> None:
    draft, room = _design(edge, drawing, turns, wins), await ask.core[House].admit(ask.person)
    if drawing.bit_count() > 1:  # One square is not worth keeping, and its ID would be that of a square on a blank pad.
        ask.core[House].drafts[ask.person[:2]] = draft
    await ask.show(screens.drawing_board(draft, room))


@handles(actions.PLAYTEST)
async def playtest(ask: Ask, edge: int, drawing: int, turns: bool, wins: bool) -> None:
    prototype = await ask.core[House].try_out(ask.person, _design(edge, drawing, turns, wins))
    await ask.show(screens.playtest(ask.look, prototype))


@handles(actions.SHAPES)
async def shapes(ask: Ask, edge: int, drawing: int, turns: bool, wins: bool) -> None:
    rules = (await ask.core[House].try_out(ask.person, _design(edge, drawing, turns, wins))).rules
    await ask.illustrate(screens.shapes(rules), private=True)


@handles(actions.ASK_TITLE)
async def ask_title(ask: Ask, queued: bool, edge: int, drawing: int, turns: bool, wins: bool) -> None:
    await ask.core[House].admit(ask.person)
    await ask.reply.ask_for(screens.title_form(_design(edge, drawing, turns, wins), queued))


@handles(actions.INVENT)
async def submit(ask: Ask, queued: bool, edge: int, drawing: int, turns: bool, wins: bool) -> None:
    title, draft = ask.typed.get("name", ""), _design(edge, drawing, turns, wins)
    game = await ask.core[House].add(ask.person, draft, title, queued, names.of_built_in_games())
    ask.core[House].drafts.pop(ask.person[:2], None)
    await ask.show(screens.accepted(rules_in(game), game.queued))
    if not game.queued:
        await ask.announce(lambda: screens.launch(ask.look, rules_in(game)))


def _design(edge: int, drawing: int, turns: bool, wins: bool) -> Design:
    design = Design(edge, drawing, turns, wins)
    if edge not in BOARDS or drawing >> design.pad**2:
        raise Refusal(Reason.UNKNOWN)
    return design
