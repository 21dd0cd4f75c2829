import asyncio
from contextlib import AsyncExitStack

import pytest

from roundhouse_kernel.errors import TooOften
from roundhouse_runtime.scheduling import client_limits
from roundhouse_runtime.scheduling.client_limits import ClientLimiter


@pytest.mark.anyio
async def test_a_client_who_queues_too_much_or_for_too_long_is_refused_and_no_other_is(monkeypatch):
    monkeypatch.setattr(client_limits, "MAX_WAITING", 2)
    monkeypatch.setattr(client_limits, "MAX_WAIT_SECONDS", 0.05)
    clients, served = ClientLimiter(), []

    async def ask(client, kind="graph"):
        async with clients.turn(client, kind):
            served.append((client, kind))

    async with AsyncExitStack() as stack:
        await stack.enter_async_context(clients.turn("here anna", "graph"))
        await ask("here anna", "review")
        waiting = asyncio.gather(ask("here anna"), ask("here anna"), return_exceptions=True)
        await asyncio.sleep(0)
        with pytest.raises(TooOften):
            await ask("here anna", "position")
        await ask("here ben")
        assert [refusal.code for refusal in await waiting] == ["too_many_searches"] * 2
    await ask("here anna")
    assert served == [("here anna", "review"), ("here ben", "graph"), ("here anna", "graph")]
