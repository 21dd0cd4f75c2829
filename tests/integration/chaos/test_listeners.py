"""A listener resumes by number, so it would never learn that a failover had replaced an entry."""

import httpx
import pytest
from httpx_sse import connect_sse

from tests.support.platform import Platform
from tests.support.redis_topologies import running_sentinel


def first_after(http, path, after, seconds):
    with connect_sse(http, "GET", path, params={"after": after}, timeout=seconds) as source:
        return int(next(message for message in source.iter_sse() if message.data).id)


@pytest.mark.long
def test_no_listener_is_sent_what_the_replica_lacks(tmp_path):
    with (
        running_sentinel(tmp_path, down_after_ms=60_000) as redis,
        Platform(
            tmp_path / "data", ROUNDHOUSE_REDIS_URL=redis.url, ROUNDHOUSE_REDIS_REPLICAS="1"
        ) as platform,
        httpx.Client(base_url=f"{platform.url}/v1", trust_env=False, timeout=60) as http,
    ):
        guest = http.post("/players", json={"name": "Anna"}).json()
        http.headers["Authorization"] = f"Bearer {guest['token']}"
        table = {"title": "1882", "seats": [{"player": guest["id"]}] * 2}
        game = f"/games/{http.post('/games', json=table).json()['id']}"
        listed = http.get(f"{game}/moves").json()
        regulations = {"name": "Open", "title": "1882", "rounds": 1}
        tournament = f"/tournaments/{http.post('/tournaments', json=regulations).json()['id']}"
        # A player's first line writes to their account first, and would stop there.
        http.post(f"{game}/chat", json={"text": "First"}).raise_for_status()
        streams = {f"{game}/events": listed["version"], f"{game}/chat": 1, f"{tournament}/events": 1}
        writes = {
            f"{game}/moves": {"version": listed["version"], "move": listed["moves"][0]["move"]},
            f"{game}/chat": {"text": "Hello"},
            f"{tournament}/enter": {},
        }

        (replica,) = redis.replicas()
        redis.freeze(replica)
        for (path, body), (stream, after) in zip(writes.items(), streams.items(), strict=True):
            assert http.post(path, json=body).status_code == 503
            with pytest.raises(httpx.ReadTimeout):
                first_after(http, stream, after, seconds=3)

        redis.thaw(replica)
        for stream, after in streams.items():
            assert first_after(http, stream, after, seconds=60) == after + 1
