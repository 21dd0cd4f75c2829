"""The fair semaphore serves owners in turn."""

import asyncio
import time

import pytest

from roundhouse_runtime.scheduling.fair import FairSemaphore

pytestmark = pytest.mark.anyio


class Requests:
    """Each holds its slot until it is cancelled."""

    def __init__(self, semaphore):
        self.semaphore, self.served, self.tasks = semaphore, [], {}

    async def ask(self, *names):
        """A name such as `ax1` is request 1 of member x of group a."""
        for name in names:
            self.tasks[name] = asyncio.create_task(self._hold(name))
        await self.end()

    async def end(self, *names):
        for name in names:
            self.tasks[name].cancel()
        for _ in range(4):
            await asyncio.sleep(0)

    async def _hold(self, name):
        async with self.semaphore.slot(tuple(name[:-1])):
            self.served.append(name)
            await asyncio.Event().wait()


async def test_owners_take_turns_at_every_level():
    requests = Requests(FairSemaphore(1))
    await requests.ask("ax1", "ax2", "ax3", "ay1", "bx1", "bx2")
    for _ in range(6):
        await requests.end(requests.served[-1])
    assert requests.served == ["ax1", "bx1", "ay1", "bx2", "ax2", "ax3"]


async def test_an_owner_at_its_limit_leaves_free_slots_to_others():
    requests = Requests(FairSemaphore(3, 2, 1))
    await requests.ask("ax1", "ax2", "ay1", "az1", "bx1", "cx1")
    assert requests.served == ["ax1", "ay1", "bx1"]
    assert [requests.semaphore.waiting(owner) for owner in [(), ("a",), ("a", "x"), ("d",)]] == [3, 2, 1, 0]
    await requests.end("bx1")
    assert requests.served[3:] == ["cx1"]
    await requests.end(*requests.tasks)


async def test_a_request_that_is_given_up_takes_no_slot_even_as_it_is_granted():
    requests = Requests(FairSemaphore(1))
    await requests.ask("a1", "b1", "c1", "d1")
    await requests.end("b1")
    requests.tasks["a1"].cancel()
    await asyncio.sleep(0)
    await requests.end("c1")
    assert (requests.served, requests.semaphore.waiting()) == (["a1", "d1"], 0)
    await requests.end("d1")


async def test_a_slot_rests_in_proportion_to_its_use():
    semaphore = FairSemaphore(1)
    async with semaphore.slot(("a",), rest=3):
        await asyncio.sleep(0.02)
        released = time.monotonic()
    async with semaphore.slot(("b",)):
        assert time.monotonic() - released >= 0.05
