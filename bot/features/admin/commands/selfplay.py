"""Self-play, with its progress bar."""

from functools import partial

from discord.app_commands import Range, choices, describe

from bot.base.inputs import pick
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.cards import Screen
from bot.chat.routing import handles, needs
from bot.chat.slash import choices_of, command, localised
from bot.features.admin.screens import selfplay as screens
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
    ask: Ask, *, games: Range[int, 1, MAX_SELFPLAY] = USUAL_GAMES, opponent: str = SELF, game: Rules
) -> None:
    try:
        run = await ask.core.practice.selfplay(ask.server, game, games, pick("opponent", opponent, OPPONENTS))
    except AlreadyPractising as refusal:
        # The message of the run under way may have been deleted, so offer its Stop button here.
        with ask.reply.speaking(private=True):
            await ask.reply.send(screens.busy(refusal, refusal.detail), private=True)
        return
    await ask.reply.send(screens.selfplay(run))
    _follow(ask, run)


@handles(actions.STOP)
async def stop(ask: Ask, number: int) -> None:
    run = await ask.core.practice.numbered(ask.server, number)
    await ask.core.practice.stop(ask.server, lambda other: other is run)
    await ask.replace(partial(screens.selfplay, run))


@handles(actions.REFRESH)
async def refresh(ask: Ask, number: int) -> None:
    """A click brings a new token, with which the bar can move again."""
    run = await ask.core.practice.numbered(ask.server, number)
    with ask.reply.speaking(ask.clicked_in_private):
        await ask.reply.update(screens.selfplay(run))
        _follow(ask, run)


def _follow(ask: Ask, run: Run) -> None:
    shown = -1

    def next_frame(last_chance: bool) -> tuple[Screen | None, bool]:
        nonlocal shown
        if run.job.played == shown and not run.ending and not last_chance:
            return None, True
        shown = run.job.played
        return screens.selfplay(run, live=not last_chance), not run.ending

    ask.live.animate(run.number, ask.reply, next_frame)
