"""Self-play with its progress bar, and watching one game."""

from collections.abc import Callable
from functools import partial
from itertools import count

from bot.base.games import CLASSIC
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.cards import Screen
from bot.chat.routing import handles
from bot.chat.screens import practice
from bot.chat.slash import command, localised
from learner.games.rules import Rules


@command("watch", localised("Watch me play one practice game"))
@handles(actions.WATCH)
async def watch(ask: Ask, game: Rules = CLASSIC) -> None:
    showing = await ask.core.practice.watch(ask.server, game)
    await replay(ask, len(showing.game.moves), partial(practice.watch, ask.look, game, showing))


async def replay(ask: Ask, last: int, after_move: Callable[[int], Screen]) -> None:
    """Show everyone a game, move by move."""
    moves = count(2)

    def next_frame(last_chance: bool) -> tuple[Screen, bool]:
        move = last if last_chance else min(next(moves), last)
        return after_move(move), move < last

    with ask.reply.speaking(private=False):
        await ask.reply.send(after_move(1), private=False)
        ask.live.animate(ask.interaction.id, ask.reply, next_frame)
