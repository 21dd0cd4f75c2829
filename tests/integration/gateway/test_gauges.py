"""The gauges that a gateway reads from Redis."""

import pytest

from roundhouse_gateway.monitoring.gauges import MAX_MEMORY, MEMORY, Gauges
from tests.support.redis_topologies import running_cluster
from tests.support.runtime.stores import opened, settings


@pytest.mark.anyio
async def test_the_memory_gauges_cover_every_master_of_a_cluster(tmp_path, redis_url):
    with running_cluster(tmp_path, down_after_ms=60_000) as cluster:
        limits = [10**9, 2 * 10**9, 3 * 10**9]
        for master, limit in zip(cluster.masters(), limits, strict=True):
            master.client.config_set("maxmemory", limit)
        async with opened(cluster.url, BROKER_URL=redis_url) as store:
            await Gauges(store, settings(cluster.url, BROKER_URL=redis_url)).refresh()
    assert sorted(sample.value for sample in MAX_MEMORY.collect()[0].samples) == limits
    assert [sample.value > 0 for sample in MEMORY.collect()[0].samples] == [True] * 3
