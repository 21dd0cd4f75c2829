import asyncio
from contextlib import aclosing, closing

import pytest

from roundhouse.async_client import AsyncClient
from roundhouse.client import Client, Refused


def test_a_watcher_resumes_a_cut_stream_with_no_gap_or_repeat(platform):
    with Client(platform.url) as client:
        opened = []
        client._http.event_hooks["response"].append(opened.append)
        game = client.create_game("1882", 2)
        listed = client.moves(game)
        with closing(client.watch(game)) as updates:
            seen = [next(updates).version for _ in range(listed.version)]
            opened[-1].extensions["network_stream"].get_extra_info("socket").shutdown(2)
            last = client.play(game, listed.version, listed.moves[0].move)
            seen += [next(updates).version for _ in range(last - listed.version)]

    assert seen == list(range(1, last + 1))
    assert sum(response.url.path.endswith("/events") for response in opened) == 2


def test_an_async_client_plays_watches_and_is_refused(platform):
    async def play():
        async with AsyncClient(platform.url) as client:
            game = await client.create_game("1882", 2)
            listed = await client.moves(game)
            await client.play(game, listed.version, listed.moves[0].move)
            async with aclosing(client.watch(game, listed.version)) as updates:
                assert (await anext(updates)).version == listed.version + 1
            with pytest.raises(Refused) as refused:
                await anext(client.watch("no-such-game"))
            assert refused.value.status == 404

    asyncio.run(play())
