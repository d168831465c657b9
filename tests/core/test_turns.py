import asyncio
import os
import time
from collections import defaultdict

import pytest

from bot.school.turns import MOST_BEGUN, Queue, Turns, on_behalf_of
from bot.school.workers import Queued, Worker, WorkerLost
from learner.pauses import may_pause
from tests.cores import Clock

ENDINGS, OTHERS, PICTURES = Queue


async def order_of(*jobs, cancelled=(), seconds=0.3):
    """Each job is a name, a server, its queue, its slices, and how many are done before it is asked for."""
    clock = Clock()
    turns, done, reached = Turns(clock), [], defaultdict(asyncio.Event)

    async def work(name, server, queue=OTHERS, slices=1, after=0):
        on_behalf_of.set(server)
        if after:
            await reached[after].wait()
        async with turns.take(queue) as give_way:
            for number in range(slices):
                if number:
                    await give_way()
                await asyncio.sleep(0)
                clock.now += seconds
                done.append(name)
                reached[len(done)].set()

    tasks = {job[0]: asyncio.create_task(work(*job)) for job in jobs}
    await asyncio.sleep(0)
    for name in cancelled:
        tasks[name].cancel()
    await asyncio.wait(tasks.values())
    return "".join(done)


async def test_an_ending_goes_first_and_a_busy_server_lets_the_others_in():
    assert await order_of(("a", 1), ("b", 1), ("c", 1), ("x", 2), ("y", 2), ("E", 3, ENDINGS)) == "aExbyc"


async def test_a_long_job_gives_way_to_other_servers_and_not_to_its_own():
    assert await order_of(("a", 1, OTHERS, 4), ("b", 1), ("x", 2), ("E", 3, ENDINGS, 2)) == "aEExaaab"


async def test_a_flood_of_endings_lets_a_chart_through():
    assert (await order_of(("E", 1, ENDINGS, 30), ("x", 2))).index("x") == 2


@pytest.mark.parametrize(("crowded", "ahead"), [(OTHERS, ENDINGS), (PICTURES, ENDINGS), (PICTURES, OTHERS)])
async def test_a_job_passes_a_long_queue_of_a_lower_rank_however_long_that_has_waited(crowded, ahead):
    order = await order_of(*(("x", server, crowded) for server in range(40)), ("A", 99, ahead, 2, 10), seconds=0.1)
    assert order[11:13] == "AA"


@pytest.mark.parametrize("crowded", [ENDINGS, OTHERS])
async def test_a_backlog_from_many_servers_lets_a_picture_through(crowded):
    assert (await order_of(*(("A", server, crowded) for server in range(40)), ("x", 99, PICTURES))).index("x") <= 6


async def test_a_long_job_and_many_servers_pictures_take_turns():
    pictures = (("x", server, PICTURES) for server in range(40))
    assert "AxAxAxAx" in await order_of(("A", 99, OTHERS, 12), *pictures, seconds=0.2)


async def test_only_so_many_jobs_are_begun_at_once_and_an_ending_is_not_kept_out():
    long_jobs = [(chr(ord("a") + server), server, OTHERS, 3) for server in range(MOST_BEGUN + 1)]
    order = await order_of(*long_jobs, ("E", 99, ENDINGS))
    assert order.index("E") == 1
    assert order.index(long_jobs[-1][0]) > order.rindex("a")


async def test_a_job_that_is_cancelled_holds_nobody_up():
    assert await order_of(*((name, 1) for name in "abcd"), cancelled="ac") == "bd"


def until_it_exists(file):
    while not file.exists():
        time.sleep(0.01)
        may_pause()
    return os.getpid()


async def as_server(server, runner, *job):
    on_behalf_of.set(server)
    return await runner.run(*job)


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.close()


async def test_one_process_does_another_job_in_the_middle_of_a_long_one_and_outlives_a_cancelled_one(worker, tmp_path):
    endless, long = (asyncio.create_task(as_server(n, worker, until_it_exists, tmp_path / str(n))) for n in (1, 2))
    await asyncio.sleep(0)
    process = await as_server(3, Queued(worker, ENDINGS), os.getpid)
    endless.cancel()
    await as_server(3, worker, (tmp_path / "2").touch)
    assert await long == await worker.run(os.getpid) == process


async def test_a_job_that_kills_the_process_fails_alone(worker, tmp_path):
    long = asyncio.create_task(as_server(1, worker, until_it_exists, tmp_path / "go"))
    await asyncio.sleep(0)
    with pytest.raises(WorkerLost):
        await as_server(2, worker, os._exit, 1)
    (tmp_path / "go").touch()
    assert await long
