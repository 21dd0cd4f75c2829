"""A service decides on its cache without reading, and must reach the same answer as on the log."""

from dataclasses import replace

import pytest

from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.servicers import RulesService
from roundhouse_kernel.messages import Refusal
from tests.support.runtime import relay

pytestmark = pytest.mark.anyio


async def cache(services, game="g"):
    with pytest.raises(Refusal, match="bids 0"):
        await services.send("anna", 1, 0, game=game)


@pytest.fixture
async def swapped(services):
    """As after a failover: the market knows a version 1 at which Anna is next, and the log's has Ben."""
    await services.create("anna", "ben")
    await cache(services)
    store = services.log.store
    await store.redis.delete(store.keys.entries(game_stream("g")))
    await services.create("ben", "anna")
    return services


async def test_a_move_that_only_the_cache_allows_is_refused(swapped):
    with pytest.raises(Refusal) as refused:
        await swapped.send("anna", 1, 5)
    assert refused.value.code == "out_of_turn"
    assert (await swapped.log.record("g")).version == 1


async def test_a_move_that_only_the_cache_forbids_is_taken(swapped):
    assert (await swapped.send("ben", 1, 5)).version == 2


@pytest.mark.parametrize(("size", "loads"), [(1, 4), (2, 2)])
async def test_no_more_games_are_kept_than_the_setting_allows(services, size, loads):
    started = []
    fold = replace(relay.FOLD, empty=lambda: started.append(1) or relay.FOLD.empty())
    services.settings = services.settings.model_copy(update={"cached_games": size})
    await services.start(RulesService(fold, relay.MARKET))
    for game in "ab":
        await services.create("anna", "ben", game=game)
    for game in "abab":
        await cache(services, game)
    assert len(started) == loads
