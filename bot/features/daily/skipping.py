"""What only the demo does to its own server: it can be left for weeks, and a day can be skipped."""

from dataclasses import replace
from datetime import timedelta

from bot.base.games import concealed
from bot.base.match import Match
from bot.base.servers import LOCAL, TERMINAL_PERSON, Person
from bot.core import Core
from bot.features.daily.calendar import Calendar
from bot.features.mystery.seasons import Seasons
from bot.features.play.matches import Matches
from bot.school.practice import Run
from bot.school.school import Purpose
from storage import matches, pace


async def resume(core: Core) -> list[Match]:
    """The boards that were open when the demo last stopped. The time since does not count against them.

    Those of pupils and mysteries are private, and their cards lead back to them.
    """
    numbers = await core.db.write(matches.resume, LOCAL, core.clock())
    rows = [row for number in numbers if (row := await core.db.read(matches.get, number))]
    hosted = [(row.host, row.id) for row in rows if row.host and row.host != TERMINAL_PERSON]
    boards = [await core[Matches].get(Person(host, LOCAL), number) for host, number in hosted]
    return [match for match in boards if match.brain_traits.public]


async def skip_a_day(core: Core) -> list[Run]:
    """Returns the practice of that day, once it is over."""
    quiet = timedelta(minutes=core.settings.quiet_minutes)
    await core.db.write(pace.backdate, LOCAL, pace.DAY)
    await core[Matches].expire_abandoned(LOCAL)
    await core[Seasons].keep_time()
    await core[Calendar].keep_time()
    await core.practice.use_quiet_spells(quiet)
    runs = [run for run in core.practice.runs(LOCAL) if run.purpose is Purpose.QUIET]
    for run in runs:
        await core.practice.wait_for(run)
    return [replace(run, brain=concealed(run.brain)) for run in runs if run.job.played]
