"""Matches, duels and lessons."""

import discord

from bot.chat.incoming.ask import Ask
from bot.chat.screens import hindsight
from bot.chat.screens.match import moved_on
from bot.chat.screens.next_steps import LEVELS
from bot.chat.screens.parts import Screen
from bot.core.play.lobby import HasSequel
from bot.core.play.notes import Answer
from bot.core.play.state import Kind
from bot.core.refusals import Reason, Refusal
from learner.board import SIDES, Side
from learner.rules import Rules


async def challenge(ask: Ask, opponent: discord.abc.User | None, rules: Rules, side: Side, level: str | None) -> None:
    if opponent is None or opponent == ask.interaction.client.user:
        await ask.post(await ask.core.lobby.challenge(ask.person, rules, side, level))
    elif opponent.bot:
        raise Refusal(Reason.BOT_DUEL)
    elif level:
        raise Refusal(Reason.LEVEL_IN_DUEL)
    else:
        ask.require_an_audience()
        await ask.post(await ask.core.lobby.invite(ask.person, opponent.id, rules, side))


async def challenge_anyone(ask: Ask, rules: Rules, side: Side) -> None:
    ask.require_an_audience()
    await ask.post(await ask.core.lobby.invite(ask.person, None, rules, side))


async def teach(ask: Ask, rules: Rules, side: Side) -> None:
    await ask.post(await ask.core.lobby.start_lesson(ask.person, rules, side), private=True)


async def play_button(ask: Ask, game: int, side: int) -> None:
    ask.require_allowed_channel()
    await challenge(ask, None, *await _game_and_side(ask, game, side), None)


async def level_button(ask: Ask, game: int, side: int, level: int) -> None:
    ask.require_allowed_channel()
    if level >= len(LEVELS):
        raise Refusal(Reason.UNKNOWN)
    await challenge(ask, None, *await _game_and_side(ask, game, side), LEVELS[level])


async def duel_button(ask: Ask, game: int, side: int) -> None:
    ask.require_allowed_channel()
    await challenge_anyone(ask, *await _game_and_side(ask, game, side))


async def teach_button(ask: Ask, game: int, side: int) -> None:
    ask.require_allowed_channel()
    await teach(ask, *await _game_and_side(ask, game, side))


async def _game_and_side(ask: Ask, game: int, side: int) -> tuple[Rules, Side]:
    if side >= len(SIDES):
        raise Refusal(Reason.UNKNOWN)
    return await ask.game(game), SIDES[side]


async def move(ask: Ask, match: int, revision: int, square: int) -> None:
    await ask.redraw(await ask.core.matches.move(ask.person, match, revision, square))


async def only_a_picture(ask: Ask, _square: int) -> None:
    raise Refusal(Reason.ONLY_A_PICTURE)


async def resign(ask: Ask, match: int, revision: int) -> None:
    await ask.redraw(await ask.core.matches.resign(ask.person, match, revision))


async def accept(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await ask.redraw(await ask.core.matches.accept(ask.person, match, revision))


async def decline(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await ask.redraw(await ask.core.matches.decline(ask.person, match, revision))


async def _left_behind(ask: Ask, invitation: int) -> bool:
    if behind := (await ask.core.matches.get(ask.person, invitation)).notes.answer is Answer.REMATCH:
        with ask.reply.speaking(ask.clicked_in_private):
            await ask.reply.update(moved_on())
    return behind


async def undo(ask: Ask, match: int, revision: int) -> None:
    await ask.redraw(await ask.core.matches.undo(ask.person, match, revision))


async def suggest(ask: Ask, match: int, revision: int) -> None:
    await ask.redraw(await ask.core.tutor.suggest(ask.person, match, revision))


async def repeat(ask: Ask, match: int) -> None:
    await ask.redraw(await ask.core.lobby.repeat_lesson(ask.person, match))


async def rematch(ask: Ask, match: int) -> None:
    ask.require_allowed_channel()
    if (await ask.core.matches.get(ask.person, match)).kind is Kind.DUEL:
        ask.require_an_audience()
    try:
        sequel = await ask.core.lobby.rematch(ask.person, match)
    except HasSequel as refusal:
        # The rematch may have been stored just before a failure, and never shown. If so, show it now.
        if not refusal.detail.live or ask.has_posted(refusal.detail):
            raise
        sequel = refusal.detail
    await ask.post(sequel)


async def why(ask: Ask, number: int) -> None:
    match = await ask.core.matches.get(ask.person, number)
    if not match.notes.decision:
        raise Refusal(Reason.NO_MOVE_YET)
    await ask.reply.send(hindsight.why(match, match.notes.decision), private=True)


async def review(ask: Ask, number: int) -> None:
    await ask.reply.send(await _review(ask, number, 1), private=True)


async def step(ask: Ask, number: int, move: int, _slot: int) -> None:
    await ask.reply.update(await _review(ask, number, move))


async def _review(ask: Ask, number: int, move: int) -> Screen:
    match = await ask.core.matches.get(ask.person, number)
    if match.live:
        raise Refusal(Reason.STILL_PLAYING)
    if not 1 <= move <= len(match.moves):
        raise Refusal(Reason.UNKNOWN)
    return hindsight.review(ask.look, match, move, await ask.core.reviews.turning_move(match))
