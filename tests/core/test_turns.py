import asyncio

from bot.core.turns import Turns, on_behalf_of


async def order_of(*jobs, cancelled=()):
    """Each job is a name, a server, and whether it is urgent. All are asked for before the first has ended."""
    turns, done = Turns(), []

    async def work(name, server, urgent):
        on_behalf_of.set(server)
        async with turns.take(urgent):
            await asyncio.sleep(0)
            done.append(name)

    tasks = {job[0]: asyncio.create_task(work(*job)) for job in jobs}
    await asyncio.sleep(0)
    for name in cancelled:
        tasks[name].cancel()
    await asyncio.wait(tasks.values())
    return "".join(done)


async def test_an_ending_goes_first_and_a_busy_server_lets_the_others_in():
    busy = [(name, 1, False) for name in "abc"]
    assert await order_of(*busy, ("x", 2, False), ("y", 2, False), ("E", 3, True)) == "aExbyc"


async def test_a_job_that_is_cancelled_holds_nobody_up():
    assert await order_of(*((name, 1, False) for name in "abcd"), cancelled="ac") == "bd"
