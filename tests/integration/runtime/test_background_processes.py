"""Work in child processes."""

import asyncio
import os
import time

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.scheduling.background import NICENESS, BackgroundProcesses
from roundhouse_tournaments.pairing import TableSize

pytestmark = pytest.mark.anyio


@pytest.fixture
async def processes():
    processes = BackgroundProcesses()
    yield processes
    await processes.close()


async def test_a_child_works_at_low_priority_and_outlives_a_call_that_fails(processes):
    child = await processes.run(os.getpid)
    assert os.getpriority(os.PRIO_PROCESS, child) == min(19, os.nice(0) + NICENESS)
    with pytest.raises(ZeroDivisionError):
        await processes.run(divmod, 1, 0)
    with pytest.raises(Refusal, match="A field of 1 cannot sit") as refused:
        await processes.run(TableSize(4, 2, 6).split, 1)
    assert refused.value.code == "field_cannot_be_seated"
    assert await processes.run(os.getpid) == child != os.getpid()


async def test_cancelling_a_call_kills_its_child(processes):
    child = await processes.run(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(processes.run(time.sleep, 3600), 0.05)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    assert await processes.run(divmod, 7, 2) == (3, 1)
