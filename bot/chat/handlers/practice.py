"""Self-play with its progress bar, and watching one game."""

from collections.abc import Callable
from functools import partial
from itertools import count

from discord.app_commands import Range, choices, describe

from bot.base.games import CLASSIC
from bot.base.inputs import pick
from bot.base.refusals import Reason, Refusal
from bot.base.servers import LOCAL
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.cards import Screen
from bot.chat.routing import handles, needs
from bot.chat.screens import practice
from bot.chat.slash import choices_of, command, localised
from bot.core import local
from bot.school.practice import MAX_SELFPLAY, AlreadyPractising, Run
from bot.school.sparring import OPPONENTS
from bot.words.language import N_
from learner.games.rules import Rules
from learner.training.practice import SELF

USUAL_GAMES = 200


@command("selfplay", localised("Fast-forward my practice (Manage Server)"))
@describe(
    games=localised(
        N_("How many games ({usual} if you don't say, and {most} at most)"), usual=USUAL_GAMES, most=str(MAX_SELFPLAY)
    ),
    opponent=localised("Whom I practise against (myself if you don't say)"),
)
@choices(opponent=choices_of(OPPONENTS))
@needs(Need.ADMIN)
async def selfplay(
    ask: Ask, games: Range[int, 1, MAX_SELFPLAY] = USUAL_GAMES, opponent: str = SELF, game: Rules = CLASSIC
) -> None:
    try:
        run = await ask.core.practice.selfplay(ask.server, game, games, pick("opponent", opponent, OPPONENTS))
    except AlreadyPractising as refusal:
        # The message of the run under way may have been deleted, so offer its Stop button here.
        with ask.reply.speaking(private=True):
            await ask.reply.send(practice.busy(refusal, refusal.detail), private=True)
        return
    await ask.reply.send(practice.selfplay(run))
    _follow(ask, run)


@handles(actions.STOP)
async def stop(ask: Ask, number: int) -> None:
    run = await ask.core.practice.numbered(ask.server, number)
    await ask.core.practice.stop(ask.server, lambda other: other is run)
    ask.live.stop(number)
    await ask.replace(partial(practice.selfplay, run))


@handles(actions.REFRESH)
async def refresh(ask: Ask, number: int) -> None:
    """A click brings a new token, with which the bar can move again."""
    run = await ask.core.practice.numbered(ask.server, number)
    with ask.reply.speaking(ask.clicked_in_private):
        await ask.reply.update(practice.selfplay(run))
        _follow(ask, run)


def _follow(ask: Ask, run: Run) -> None:
    shown = -1

    def next_frame(last_chance: bool) -> tuple[Screen | None, bool]:
        nonlocal shown
        if run.job.played == shown and not run.ending and not last_chance:
            return None, True
        shown = run.job.played
        return practice.selfplay(run, live=not last_chance), not run.ending

    ask.live.animate(run.number, ask.reply, next_frame)


@command("skip-a-day", localised("Let a day go by, with its practice (only in the demo)"), in_demo_only=True)
@handles(actions.SKIP)
async def skip_a_day(ask: Ask) -> None:
    if ask.server != LOCAL:
        raise Refusal(Reason.UNKNOWN)
    with ask.reply.speaking(private=False):
        await ask.reply.send(practice.skipped(await local.skip_a_day(ask.core)))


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
