"""The buttons that look back at a match. All but a replay answer in private."""

from bot.base.match import Match
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.cards import Screen
from bot.chat.routing import handles
from bot.features.play.matches import Matches
from bot.features.play.replays import Replays
from bot.features.play.reviews import Reviews
from bot.features.play.screens import ended, replays, review, why


@handles(actions.WHY)
async def explain(ask: Ask, number: int) -> None:
    match = await ask.core[Matches].get(ask.person, number)
    if not match.notes.decision:
        raise Refusal(Reason.NO_MOVE_YET)
    await ask.reply.send(why.why(match, match.notes.decision), private=True)


@handles(actions.MORE)
async def more(ask: Ask, number: int) -> None:
    await ask.reply.send(ended.details(ask.look, await _over(ask, number)), private=True)


@handles(actions.REVIEW)
async def open_review(ask: Ask, number: int) -> None:
    await ask.reply.send(review.opening(ask.look, await _judged(ask, number)), private=True)


@handles(actions.REPLAY)
async def replay(ask: Ask, number: int) -> None:
    match = await _judged(ask, number)
    if match.host_score is None:
        raise Refusal(Reason.UNKNOWN)
    ask.core[Replays].admit(ask.person)
    shown, private = await ask.core[Replays].of_match(match), match.brain_traits.secret
    with ask.reply.speaking(private):
        await ask.illustrate(replays.of_match(ask.look, match, shown), private)


@handles(actions.STEP)
async def step(ask: Ask, number: int, move: int, _slot: int) -> None:
    await ask.reply.update(review.step(ask.look, await _judged(ask, number, move), move))


@handles(actions.TRY)
async def attempt(ask: Ask, number: int, square: int, shown: int) -> None:
    await ask.reply.update(await _answer(ask, await _judged(ask, number), square, shown))


async def _answer(ask: Ask, match: Match, square: int, shown: int) -> Screen:
    if not (slip := match.notes.slip):
        raise Refusal(Reason.UNKNOWN)
    if not shown:
        return review.question(ask.look, match, slip)
    if square not in match.rules.legal_moves(match.positions[slip.turn]):
        raise Refusal(Reason.TAKEN)
    if square in slip.better:
        return review.solved(ask.look, match, slip, square)
    if match.winner is None:
        return review.question(ask.look, match, slip, wrong=square)
    line = await ask.core[Reviews].punishment(match, square)
    return review.punished(ask.look, match, slip, line, min(shown, len(line)))


async def _over(ask: Ask, number: int) -> Match:
    match = await ask.core[Matches].get(ask.person, number)
    if match.live:
        raise Refusal(Reason.STILL_PLAYING)
    return match


async def _judged(ask: Ask, number: int, move: int = 1) -> Match:
    match = await _over(ask, number)
    if not 1 <= move <= len(match.moves):
        raise Refusal(Reason.UNKNOWN)
    return await ask.core[Reviews].judged(match)
