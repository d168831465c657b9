"""Being forgotten sheds no limit, and leaves no name on a card."""

import pytest

from bot.base.notes import Limited
from bot.base.refusals import Reason, Refusal
from bot.features.admin.logic import Admin
from bot.features.daily.puzzles import Puzzles
from bot.features.invent.house import OWN_QUOTA, House
from bot.features.mystery.seasons import Seasons
from bot.features.mystery.sleuthing import Sleuthing
from learner.games.patterns import Design
from storage import inventions
from storage.pace import DAY
from storage.sessions import Session
from tests import cores
from tests.core.test_daily import step
from tests.core.test_ladder import ADA, BOB, X_WINS, ranked, seat, thrown


async def test_a_puzzle_whose_solution_was_shown_stays_over_until_the_next(core, clock):
    for _ in range(3):
        await step(core, ADA, right=False)
    await core.forgetting.forget(ADA.id)
    assert [(await core[Puzzles].sit_down(person)).over for person in (ADA, BOB)] == [True, False]
    clock.now += 2 * DAY
    assert not (await core[Puzzles].sit_down(ADA)).over
    assert not await core.db.read(Session.all, "SELECT * FROM attempts WHERE person < 0")


async def test_lessons_stay_spent_for_their_day(core, clock):
    await core[Admin].configure(7, lesson_cap=2, method="table")
    for _ in range(2):
        await cores.teach(core, ADA, cores.BAIT)
        await core.forgetting.forget(ADA.id)
    with pytest.raises(Refusal):
        await cores.teach(core, ADA, cores.BAIT)
    await cores.teach(core, BOB, cores.BAIT)
    clock.now += DAY + 1
    await core.do_chores()
    assert not await core.db.read(Session.all, "SELECT * FROM spent_lessons")
    await cores.teach(core, ADA, cores.BAIT)


async def test_what_was_gained_still_counts_towards_the_ladders_limits(core, clock):
    for _ in range(3):
        await thrown(core, clock, ADA, BOB)
    await core.forgetting.forget(ADA.id)
    rated = (await thrown(core, clock, ADA, BOB)).notes.ratings[0]
    assert (rated.rating, rated.limited) == (1000, Limited.RIVAL)


async def test_published_games_still_count_towards_the_quota(core):
    *first, last = (Design(4, drawing, turns=True, wins=True) for drawing in (0b111, 0b1111, 0b1_0011, 0b11_0011))
    for number, design in enumerate(first[:OWN_QUOTA]):
        await core[House].add(ADA, design, f"Game {number}", queued=False)
    await core.forgetting.forget(ADA.id)
    assert {game.inventor for game in await core.db.read(inventions.of_server, 7)} == {None}
    with pytest.raises(Refusal) as refused:
        await core[House].add(ADA, last, "One more", queued=False)
    assert refused.value.reason is Reason.OWN_QUOTA


async def test_the_running_mysterys_card_is_redrawn_without_the_last_ones_winner(core):
    await cores.plant_mystery(core, 7, cores.CORNER.rules())
    await cores.play_mystery(core, ADA)
    await core[Sleuthing].guess(ADA, 1, cores.CORNER.drawing)
    await core[Seasons].turn(7, cut_short=1)
    await core[Seasons].note_card(await core[Seasons].running(7, 2), 8, 80)
    for server, number in await core[Seasons].with_news():
        await core[Seasons].take_news(server, number)
    assert (await core[Seasons].as_they_stand(7))[1].podium
    await core.forgetting.forget(ADA.id)
    assert (7, 2) in await core[Seasons].with_news()
    assert not (await core[Seasons].as_they_stand(7))[1].podium


async def test_a_game_that_has_scored_is_still_a_repeat(core):
    await seat(core)
    await ranked(core, ADA, X_WINS)
    await core.forgetting.forget(ADA.id)
    assert [(await ranked(core, person, X_WINS)).notes.points for person in (ADA, BOB)] == [0, 3]
