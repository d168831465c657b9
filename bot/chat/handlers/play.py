"""Matches, duels and lessons."""

import discord

from bot.base.match import Match
from bot.base.notes import Answer
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.handlers.ask import Ask
from bot.chat.handlers.pings import tell_the_other
from bot.chat.handlers.routing import handles
from bot.chat.screens import ended, hindsight
from bot.chat.screens.match import confirm_resigning, moved_on
from bot.chat.screens.next_steps import LEVELS
from bot.chat.screens.parts import Screen
from bot.core.play.lobby import HasSequel, Lobby
from bot.core.play.matches import Matches
from bot.core.play.reviews import Reviews
from bot.core.play.tutor import Tutor
from learner.games.board import Side
from learner.games.rules import Rules


async def challenge(ask: Ask, opponent: discord.abc.User | None, rules: Rules, side: Side, level: str | None) -> None:
    if opponent is None or opponent == ask.interaction.client.user:
        await ask.post(await ask.core[Lobby].challenge(ask.person, rules, side, level))
    elif opponent.bot:
        raise Refusal(Reason.BOT_DUEL)
    elif level:
        raise Refusal(Reason.LEVEL_IN_DUEL)
    else:
        ask.require_an_audience()
        await ask.post(invitation := await ask.core[Lobby].invite(ask.person, opponent.id, rules, side))
        await tell_the_other(ask, invitation)


async def challenge_anyone(ask: Ask, rules: Rules, side: Side) -> None:
    ask.require_an_audience()
    await ask.post(await ask.core[Lobby].invite(ask.person, None, rules, side))


async def teach(ask: Ask, rules: Rules, side: Side) -> None:
    await ask.post(await ask.core[Lobby].start_lesson(ask.person, rules, side), private=True)


@handles(actions.PLAY)
async def play_button(ask: Ask, game: Rules, side: Side) -> None:
    await challenge(ask, None, game, side, None)


@handles(actions.LEVEL)
async def level_button(ask: Ask, game: Rules, side: Side, level: int) -> None:
    if level >= len(LEVELS):
        raise Refusal(Reason.UNKNOWN)
    await challenge(ask, None, game, side, LEVELS[level])


@handles(actions.DUEL)
async def duel_button(ask: Ask, game: Rules, side: Side) -> None:
    await challenge_anyone(ask, game, side)


@handles(actions.TEACH)
async def teach_button(ask: Ask, game: Rules, side: Side) -> None:
    await teach(ask, game, side)


@handles(actions.MOVE)
async def move(ask: Ask, match: int, revision: int, square: int) -> None:
    await _show_and_tell(ask, await ask.core[Matches].move(ask.person, match, revision, square))


async def _show_and_tell(ask: Ask, match: Match) -> None:
    """The other's time is running, even if the board could not be redrawn."""
    try:
        await ask.redraw(match)
    finally:
        await tell_the_other(ask, match)


@handles(actions.NOTHING)
async def only_a_picture(ask: Ask, _square: int) -> None:
    raise Refusal(Reason.ONLY_A_PICTURE)


@handles(actions.RESIGN)
async def resign(ask: Ask, number: int, revision: int) -> None:
    """It sits right under the squares, so it asks first if it would cost rating."""
    match = await ask.core[Matches].in_play(ask.person, number, revision)
    if not (match.at_stake and match.is_rated):
        await ask.redraw(await ask.core[Matches].resign(ask.person, number, revision))
        return
    await ask.replace(lambda: confirm_resigning(ask.look, match, match.side_of(ask.person.id)))


@handles(actions.REALLY_RESIGN)
async def really_resign(ask: Ask, number: int, revision: int, side: Side) -> None:
    if (await ask.core[Matches].in_play(ask.person, number, revision)).person_on(side) != ask.person.id:
        raise Refusal(Reason.NOT_YOUR_QUESTION)
    await ask.redraw(await ask.core[Matches].resign(ask.person, number, revision))


@handles(actions.PLAY_ON)
async def play_on(ask: Ask, number: int, revision: int) -> None:
    await ask.redraw(await ask.core[Matches].in_play(ask.person, number, revision))


@handles(actions.ACCEPT)
async def accept(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await _show_and_tell(ask, await ask.core[Matches].accept(ask.person, match, revision))


@handles(actions.DECLINE)
async def decline(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await ask.redraw(await ask.core[Matches].decline(ask.person, match, revision))


async def _left_behind(ask: Ask, invitation: int) -> bool:
    if behind := (await ask.core[Matches].get(ask.person, invitation)).notes.answer is Answer.REMATCH:
        await ask.replace(moved_on)
    return behind


@handles(actions.UNDO)
async def undo(ask: Ask, match: int, revision: int) -> None:
    await ask.redraw(await ask.core[Matches].undo(ask.person, match, revision))


@handles(actions.SUGGEST)
async def suggest(ask: Ask, match: int, revision: int) -> None:
    await ask.redraw(await ask.core[Tutor].suggest(ask.person, match, revision))


@handles(actions.REPEAT)
async def repeat(ask: Ask, match: int) -> None:
    await ask.redraw(await ask.core[Lobby].repeat_lesson(ask.person, match))


@handles(actions.REMATCH)
async def rematch(ask: Ask, match: int) -> None:
    if (await ask.core[Matches].get(ask.person, match)).traits.has_guest:
        ask.require_an_audience()
    try:
        sequel = await ask.core[Lobby].rematch(ask.person, match)
    except HasSequel as refusal:
        # The rematch may have been stored just before a failure, and never shown. If so, show it now.
        if not refusal.detail.live or ask.has_posted(refusal.detail):
            raise
        sequel = refusal.detail
    await ask.post(sequel)
    await tell_the_other(ask, sequel)


@handles(actions.WHY)
async def why(ask: Ask, number: int) -> None:
    match = await ask.core[Matches].get(ask.person, number)
    if not match.notes.decision:
        raise Refusal(Reason.NO_MOVE_YET)
    await ask.reply.send(hindsight.why(match, match.notes.decision), private=True)


@handles(actions.MORE)
async def more(ask: Ask, number: int) -> None:
    match = await ask.core[Matches].get(ask.person, number)
    if match.live:
        raise Refusal(Reason.STILL_PLAYING)
    await ask.reply.send(ended.details(ask.look, match), private=True)


@handles(actions.REVIEW)
async def review(ask: Ask, number: int) -> None:
    await ask.reply.send(await _review(ask, number, 1), private=True)


@handles(actions.STEP)
async def step(ask: Ask, number: int, move: int, _slot: int) -> None:
    await ask.reply.update(await _review(ask, number, move))


async def _review(ask: Ask, number: int, move: int) -> Screen:
    match = await ask.core[Matches].get(ask.person, number)
    if match.live:
        raise Refusal(Reason.STILL_PLAYING)
    if not 1 <= move <= len(match.moves):
        raise Refusal(Reason.UNKNOWN)
    return hindsight.review(ask.look, match, move, await ask.core[Reviews].turning_move(match))
