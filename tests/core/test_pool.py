"""Whose turn it is, and the worker processes."""

import asyncio
import os
import time
from collections import defaultdict
from contextlib import closing

import pytest

from bot.school import pool as pooling
from bot.school.pool import Pool, Urgency
from bot.school.workers import Runner, Worker, WorkerLost, spell
from tests.cores import Clock

MATCH, WANTED, PICTURE, SPARE = Urgency


async def order_of(*jobs, cancelled=(), seconds=0.2):
    """Each job is a name, a server, its urgency, its steps, and how many steps are done before it is asked for."""
    clock = Clock()
    pool, done, reached = Pool(Runner, stopwatch=clock), [], defaultdict(asyncio.Event)

    async def work(name, server, urgency=WANTED, steps=1, after=0):
        if after:
            await reached[after].wait()
        for _ in range(steps):
            async with pool.turn(server, urgency):
                await asyncio.sleep(0)
                clock.now += seconds
                done.append(name)
                reached[len(done)].set()

    tasks = [(job[0], asyncio.create_task(work(*job))) for job in jobs]
    await asyncio.sleep(0)
    for name in cancelled:
        dict(tasks)[name].cancel()
    await asyncio.wait([task for _, task in tasks])
    return "".join(done)


async def test_a_match_goes_first_and_servers_take_turns():
    assert await order_of(("a", 1), ("b", 1), ("c", 1), ("x", 2), ("y", 2), ("M", 3, MATCH)) == "aMbxcy"


async def test_a_servers_long_job_lets_its_own_short_one_through():
    assert await order_of(("a", 1, SPARE, 4), ("b", 1), ("M", 1, MATCH)) == "aMbaaa"


@pytest.mark.parametrize(("crowded", "ahead"), [(WANTED, MATCH), (PICTURE, MATCH), (PICTURE, WANTED), (SPARE, PICTURE)])
async def test_a_job_passes_a_long_queue_of_less_urgent_ones_however_long_those_have_waited(crowded, ahead):
    order = await order_of(*(("x", server, crowded) for server in range(60)), ("A", 99, ahead, 1, 30))
    assert order.index("A") <= 31


@pytest.mark.parametrize("other", [WANTED, PICTURE, SPARE])
async def test_a_flood_of_matches_stops_nothing_else(other):
    order = await order_of(*(("M", server, MATCH) for server in range(40)), ("x", 99, other))
    assert order.index("x") <= 1 + other.value / 0.2


async def test_a_job_that_is_cancelled_holds_nobody_up():
    assert await order_of(*((name, 1) for name in "abcd"), cancelled="ac") == "bd"


async def test_a_server_has_one_turn_at_a_time_however_many_workers_are_free():
    pool = Pool(Runner, lambda: 3)
    async with pool.turn(1, SPARE):
        own, other = (asyncio.create_task(pool.run(server, MATCH, abs, -server)) for server in (1, 2))
        assert (await other, own.done()) == (2, False)
    assert await own == 1


def until_it_exists(file):
    while not file.exists():
        time.sleep(0.01)
    return os.getpid()


def for_a_spell(begun):
    time_is_up = spell(3600)
    begun.touch()
    while not time_is_up():
        time.sleep(0.01)
    return os.getpid()


async def test_spare_work_is_cut_short_for_whoever_wants_the_worker(tmp_path):
    with closing(Pool(Worker, stand_ins=0)) as pool:
        spare = asyncio.create_task(pool.run(1, SPARE, for_a_spell, tmp_path / "begun"))
        await asyncio.to_thread(until_it_exists, tmp_path / "begun")
        assert await asyncio.wait_for(pool.run(1, WANTED, os.getpid), 30) == await spare


async def test_a_worker_that_is_overdue_is_stood_in_for_until_it_is_done(tmp_path, monkeypatch):
    monkeypatch.setattr(pooling, "OVERDUE_SECONDS", 0.05)
    with closing(Pool(Worker)) as pool:
        slow = asyncio.create_task(pool.run(1, WANTED, until_it_exists, tmp_path / "go"))
        await asyncio.sleep(0)
        stand_in = await asyncio.wait_for(pool.run(2, MATCH, os.getpid), 30)
        (tmp_path / "go").touch()
        assert await slow != stand_in
        assert len(pool._idle) == 1


async def test_methods_from_elsewhere_leave_one_worker_however_many_servers_they_hold_up(monkeypatch):
    monkeypatch.setattr(pooling, "OVERDUE_SECONDS", 0)
    pool, done = Pool(Runner), asyncio.Event()

    async def dawdle(server):
        async with pool.turn(server, MATCH, foreign=True):
            await done.wait()

    slow = asyncio.gather(*map(dawdle, range(5)))
    await asyncio.sleep(0)
    assert await asyncio.wait_for(pool.run(9, MATCH, abs, -1), 30) == 1
    done.set()
    await slow


async def test_a_job_that_kills_the_process_fails_alone():
    with closing(Pool(Worker, stand_ins=0)) as pool:
        fatal, other = (asyncio.create_task(pool.run(*job)) for job in ((1, MATCH, os._exit, 1), (2, MATCH, abs, -1)))
        with pytest.raises(WorkerLost):
            await fatal
        assert await other == 1
