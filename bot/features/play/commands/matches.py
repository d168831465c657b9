"""Matches, climbs, duels and lessons."""

import random

import discord
from discord.app_commands import autocomplete, choices, describe

from bot.base.inputs import pick
from bot.base.match import Match
from bot.base.notes import Answer
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.routing import handles
from bot.chat.slash import choices_of, command, localised
from bot.features.play.commands import level_option
from bot.features.play.commands.pings import tell_the_other
from bot.features.play.commands.posting import has_posted, post, redraw
from bot.features.play.lobby import HasSequel, Lobby
from bot.features.play.matches import Matches
from bot.features.play.screens.match import confirm_resigning, moved_on
from bot.features.play.tutor import Tutor
from learner.games.board import SIDES, Side
from learner.games.rules import Rules

SIDE_CHOICES = ("X", "O", "random")


@command("challenge", localised("Play me, or challenge a member or anyone to a duel"))
@describe(
    opponent=localised("A member to duel (me if you don't say)"),
    side=localised("Your side. X moves first"),
    level=localised("Play me as I was when I was younger. Unranked"),
    anyone=localised("Post an open challenge, which any member may accept"),
)
@choices(side=choices_of(SIDE_CHOICES))
@autocomplete(level=level_option.suggest)
async def challenge(
    ask: Ask,
    *,
    opponent: discord.User | None = None,
    game: Rules,
    side: str = "X",
    level: str | None = None,
    anyone: bool = False,
) -> None:
    if anyone and opponent:
        raise Refusal(Reason.TWO_OPPONENTS)
    if not anyone and (opponent is None or opponent == ask.interaction.client.user):
        await play(ask, game, _side(side), level and level_option.resolve(ask, level))
    elif opponent and opponent.bot:
        raise Refusal(Reason.BOT_DUEL)
    elif level:
        raise Refusal(Reason.LEVEL_IN_DUEL)
    else:
        await duel(ask, game, _side(side), opponent.id if opponent else None)


@command("climb", localised("Play my younger selves, from newborn to today. A win moves you up a rung"))
@handles(actions.CLIMB)
async def climb(ask: Ask, game: Rules) -> None:
    await post(ask, await ask.core[Lobby].climb(ask.person, game))


@command("teach", localised("Give me a private lesson, moving for both sides. Bad habits welcome"), private=True)
@describe(side=localised("My side in the lesson (O if you don't say)"))
@choices(side=choices_of("XO"))
async def teach(ask: Ask, game: Rules, side: str = "O") -> None:
    await lesson(ask, game, _side(side))


def _side(side: str) -> Side:
    chosen = pick("side", side, SIDE_CHOICES)
    return random.choice(SIDES) if chosen == "random" else Side[chosen]


@handles(actions.PLAY)
async def play(ask: Ask, game: Rules, side: Side, level: str | None = None) -> None:
    await post(ask, await ask.core[Lobby].challenge(ask.person, game, side, level))


@handles(actions.DUEL)
async def duel(ask: Ask, game: Rules, side: Side, guest: int | None = None) -> None:
    ask.require_an_audience()
    await post(ask, invitation := await ask.core[Lobby].invite(ask.person, guest, game, side))
    await tell_the_other(ask, invitation)


@handles(actions.TEACH)
async def lesson(ask: Ask, game: Rules, side: Side) -> None:
    await post(ask, await ask.core[Lobby].start_lesson(ask.person, game, side), private=True)


@handles(actions.MOVE)
async def move(ask: Ask, match: int, revision: int, square: int) -> None:
    await _show_and_tell(ask, await ask.core[Matches].move(ask.person, match, revision, square))


async def _show_and_tell(ask: Ask, match: Match) -> None:
    """The other's time is running, even if the board could not be redrawn."""
    try:
        await redraw(ask, match)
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
        await redraw(ask, await ask.core[Matches].resign(ask.person, number, revision))
        return
    await ask.replace(lambda: confirm_resigning(ask.look, match, match.side_of(ask.person.id)))


@handles(actions.REALLY_RESIGN)
async def really_resign(ask: Ask, number: int, revision: int, side: Side) -> None:
    if (await ask.core[Matches].in_play(ask.person, number, revision)).person_on(side) != ask.person.id:
        raise Refusal(Reason.NOT_YOUR_QUESTION)
    await redraw(ask, await ask.core[Matches].resign(ask.person, number, revision))


@handles(actions.PLAY_ON)
async def play_on(ask: Ask, number: int, revision: int) -> None:
    await redraw(ask, await ask.core[Matches].in_play(ask.person, number, revision))


@handles(actions.ACCEPT)
async def accept(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await _show_and_tell(ask, await ask.core[Matches].accept(ask.person, match, revision))


@handles(actions.DECLINE)
async def decline(ask: Ask, match: int, revision: int) -> None:
    if not await _left_behind(ask, match):
        await redraw(ask, await ask.core[Matches].decline(ask.person, match, revision))


async def _left_behind(ask: Ask, invitation: int) -> bool:
    if behind := (await ask.core[Matches].get(ask.person, invitation)).notes.answer is Answer.REMATCH:
        await ask.replace(moved_on)
    return behind


@handles(actions.UNDO)
async def undo(ask: Ask, match: int, revision: int) -> None:
    await redraw(ask, await ask.core[Matches].undo(ask.person, match, revision))


@handles(actions.SUGGEST)
async def suggest(ask: Ask, match: int, revision: int) -> None:
    await redraw(ask, await ask.core[Tutor].suggest(ask.person, match, revision))


@handles(actions.REPEAT)
async def repeat(ask: Ask, match: int) -> None:
    await redraw(ask, await ask.core[Lobby].repeat_lesson(ask.person, match))


@handles(actions.REMATCH)
async def rematch(ask: Ask, match: int) -> None:
    if (await ask.core[Matches].get(ask.person, match)).traits.has_guest:
        ask.require_an_audience()
    try:
        sequel = await ask.core[Lobby].rematch(ask.person, match)
    except HasSequel as refusal:
        # The rematch may have been stored just before a failure, and never shown. If so, show it now.
        if not refusal.detail.live or has_posted(ask, refusal.detail):
            raise
        sequel = refusal.detail
    await post(ask, sequel)
    await tell_the_other(ask, sequel)
