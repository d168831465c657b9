"""A brain is deleted, or its season ends, just before a transaction of one of its matches."""

import asyncio

import pytest

from bot.base.games import rules_in
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Person
from bot.features.invent.house import House
from bot.features.mystery.seasons import Seasons
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.pupil.pupils import Pupils
from learner.games.board import Side
from learner.games.patterns import Design
from storage import brains
from storage.matches import Kind
from storage.pace import DAY
from storage.sessions import Session
from tests import cores
from tests.cores import BAIT, CLASSIC

SERVER = 7
ADA, BOB = Person(101, SERVER), Person(102, SERVER)
ROWS = Design(3, 0b111, turns=True, wins=True)


async def overtaken(core, act, rival, swept=False):
    """The reason for which `act` is refused, when `rival` gets in before its next write."""
    write = core.db.write

    async def late(*transaction):
        del core.db.write
        await asyncio.ensure_future(rival())
        if swept:
            await write(brains.sweep)
        return await write(*transaction)

    core.db.write = late
    with pytest.raises(Refusal) as refused:
        await act
    return refused.value.reason


@pytest.mark.parametrize("swept", [False, True])
async def test_a_duel_at_a_game_that_is_removed_leaves_no_rating(core, swept):
    game = await core[House].add(ADA, ROWS, "Rows", queued=False)
    duel = await core[Lobby].invite(ADA, BOB.id, rules_in(game), Side.X)
    duel = await core[Matches].accept(BOB, duel.id, duel.revision)
    for player, square in (ADA, 0), (BOB, 3), (ADA, 1), (BOB, 4):
        duel = await core[Matches].move(player, duel.id, duel.revision, square)
    last_move = core[Matches].move(ADA, duel.id, duel.revision, 2)
    assert await overtaken(core, last_move, lambda: core[House].remove(SERVER, game.id), swept) is Reason.GONE
    for table in "duellists", "rivalries", "gains":
        assert not await core.db.read(Session.value, f"SELECT count(*) FROM {table}")


@pytest.mark.parametrize("swept", [False, True])
@pytest.mark.parametrize("ending", [False, True])
async def test_a_pupil_that_is_dismissed_gets_no_ending_and_no_new_board(core, ending, swept):
    lesson = await cores.teach_pupil(core, ADA, BAIT[:-1])
    act = cores.play_out(core, ADA, lesson, BAIT[-1:]) if ending else core[Pupils].sit_down(ADA, CLASSIC, Kind.PRIVATE)
    reason = await overtaken(core, act, lambda: core[Pupils].start_again(ADA, CLASSIC, lesson.brain.id), swept)
    assert reason is Reason.GONE


async def test_no_match_starts_on_a_season_that_has_just_ended(core):
    await cores.plant_mystery(core, SERVER, cores.CORNER.rules())
    season = await core[Seasons].running(SERVER, 1)
    sitting = core[Lobby].sit_down(ADA, season.rival, Kind.PRIVATE)
    assert await overtaken(core, sitting, lambda: core[Seasons].turn(SERVER, cut_short=1)) is Reason.SEASON_OVER
    assert not await core[Matches].unfinished(ADA)


async def test_a_match_that_an_earlier_release_left_open_on_an_ended_season_expires(core, clock):
    await cores.plant_mystery(core, SERVER, cores.CORNER.rules())
    await core[Sleuthing].sit_down(ADA, 1)
    await core[Seasons].turn(SERVER, cut_short=1)
    await core.db.write(lambda db: db.run("UPDATE matches SET status = 'open'"))
    clock.now += 2 * DAY
    await core[Matches].expire_abandoned()
    assert await core.db.read(Session.value, "SELECT status FROM matches") == "expired"
