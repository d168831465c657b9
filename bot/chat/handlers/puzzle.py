"""The daily puzzle."""

from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.handlers.ask import Ask
from bot.chat.handlers.routing import handles
from bot.chat.screens import puzzle
from bot.core.daily.puzzles import Puzzles


@handles(actions.PUZZLE)
async def card(ask: Ask) -> None:
    await ask.show(puzzle.draw(ask.look, await ask.core[Puzzles].sit_down(ask.person)))


@handles(actions.PUZZLE_MOVE)
async def move(ask: Ask, day: int, step: int, square: int) -> None:
    sitting = await ask.core[Puzzles].move(ask.person, day, step, square)
    await ask.show(puzzle.draw(ask.look, sitting))
    if sitting.day.number != day:
        raise Refusal(Reason.PUZZLE_OVER)


@handles(actions.PUZZLE_SHARE)
async def share(ask: Ask, day: int) -> None:
    async with ask.core[Puzzles].sharing(ask.person, day) as sitting:
        await ask.announce(lambda: puzzle.shared(ask.look, sitting))
