"""The puzzle, the home screen and the daily post."""

import logging
from functools import partial

from bot.base.refusals import Reason, Refusal
from bot.base.servers import LOCAL
from bot.chat import actions
from bot.chat.announcer import SOURCES, Announcer, Job
from bot.chat.ask import Ask
from bot.chat.cards import Look
from bot.chat.reply import is_for_good
from bot.chat.routing import handles, press
from bot.chat.slash import command, localised
from bot.features.daily import skipping
from bot.features.daily.calendar import MOSTLY, Calendar
from bot.features.daily.digest import Digests
from bot.features.daily.puzzles import Puzzles
from bot.features.daily.screens import home, news, puzzle
from bot.features.reports.commands import FEATS
from storage.days import Day

log = logging.getLogger(__name__)


@command("puzzle", localised("Today's four-in-a-row puzzle. Keep your streak going"), private=True)
@handles(actions.PUZZLE)
async def card(ask: Ask) -> None:
    await ask.show(puzzle.draw(ask.look, await ask.core[Puzzles].sit_down(ask.person)))


@handles(actions.PUZZLE_MOVE)
async def move(ask: Ask, day: int, step: int, square: int) -> None:
    sitting = await ask.core[Puzzles].move(ask.person, day, step, square)
    await ask.show(puzzle.draw(ask.look, sitting))
    if sitting.day.number != day:
        raise Refusal(Reason.PUZZLE_OVER)


@handles(actions.PUZZLE_STEP)
async def step(ask: Ask, day: int, shown: int) -> None:
    sitting = await ask.core[Puzzles].sit_down(ask.person)
    if day != sitting.day.number or not sitting.over:
        raise Refusal(Reason.PUZZLE_OVER)
    await ask.show(puzzle.solution(ask.look, sitting, max(1, shown)))


@handles(actions.PUZZLE_SHARE)
async def share(ask: Ask, day: int) -> None:
    async with ask.core[Puzzles].sharing(ask.person, day) as sitting:
        await ask.announce(lambda: puzzle.shared(ask.look, sitting))


@FEATS.append
async def _streak(ask: Ask, person: int) -> str | None:
    return puzzle.streak(days) if (days := await ask.core[Puzzles].streak(ask.server, person)) else None


@SOURCES.append
async def _posts_due(announcer: Announcer) -> dict[tuple[int, int], Job]:
    return {
        (day.server, day.number): partial(_post, announcer, day) for day in await announcer.core[Calendar].to_post()
    }


async def _post(announcer: Announcer, day: Day, look: Look) -> None:
    core, home, failed = announcer.core, look.settings.announcements, False
    if not await core[Calendar].is_still_to_post(day):  # An earlier try has ended since the list was read.
        return
    if home and not announcer.has_left(day.server):
        try:
            screen = news.post(look, await core[Digests].of(day), await core[Puzzles].of_day(day))
            await announcer.post(home, look, screen, nonce=f"{home:x}.{day.number}")
        except Exception as error:
            if not is_for_good(error) and core.clock() < day.began_at + MOSTLY:
                raise
            log.warning("Could not post in server %s, and will not try again today: %s", day.server, error)
            failed = not announcer.has_left(day.server)
    await core[Calendar].close_post(day)
    if failed != look.settings.announcing_failed:
        await core.servers.change(day.server, announcing_failed=failed)


@command("help", localised("Today's news, and all that there is to do"), private=True, need=None)
@handles(actions.HELP)
async def help_page(ask: Ask) -> None:
    core = ask.core
    digest = await core[Digests].of(await core[Calendar].glance(ask.server), ask.person.id)
    game = await core.servers.last_game(ask.server, ask.person.id)
    screen = home.help_page(ask.look, digest, game, core.settings.privacy_url, core.settings.support_url)
    await ask.reply.send(screen, private=True)


@handles(actions.GO)
async def go(ask: Ask) -> None:
    if (chosen := "".join(ask.values)) == actions.GO.id():
        raise Refusal(Reason.UNKNOWN)
    await press(ask, chosen)


@command("skip-a-day", localised("Let a day go by, with its practice (only in the demo)"), in_demo_only=True)
@handles(actions.SKIP)
async def skip_a_day(ask: Ask) -> None:
    if ask.server != LOCAL:
        raise Refusal(Reason.UNKNOWN)
    with ask.reply.speaking(private=False):
        await ask.reply.send(home.skipped(await skipping.skip_a_day(ask.core)))
