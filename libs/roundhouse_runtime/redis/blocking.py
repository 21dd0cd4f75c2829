"""The blocking Redis client, for threads and workers. It sends each command once, to its key's master."""

from collections.abc import Callable
from typing import Any

from redis import Connection, ConnectionPool, Redis, SSLConnection
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

from roundhouse_runtime.redis.address import Node, RedisAddress
from roundhouse_runtime.redis.masters import Key, MasterDiscovery, key_of


class BlockingRedisClient(Redis):
    """For a pipeline, a subscription or a command without keys, use `master_of` or `masters`."""

    def __init__(self, url: str, timeout: float) -> None:
        self._address = RedisAddress.parse(url)
        self._timeout = timeout
        self._discovery = MasterDiscovery(self._address)
        self._clients: dict[Node, Redis] = {}
        # Scripts take their encoder from this pool. No connection is ever taken from it.
        super().__init__(connection_pool=self._pool(self._address.nodes[0]))

    def master_of(self, key: Key) -> Redis:
        """The same object for as long as the same node is the master."""
        return self._client(self._discovery.wait_for_slot_map().master_of(key))

    def masters(self) -> list[Redis]:
        return [self._client(node) for node in self._discovery.wait_for_slot_map().nodes]

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] in ("SCAN", "KEYS", "SCRIPT LOAD"):
            raise TypeError(f"Send {args[0]} to each of `masters()`.")
        master: Any = self.master_of(key_of(args))
        return master.execute_command(*args, **options)

    def transaction(self, func: Callable[[Pipeline], None], *watches: Any, **options: Any) -> Any:
        return self.master_of(watches[0]).transaction(func, *watches, **options)

    def pipeline(self, *_: Any, **__: Any) -> Any:
        raise TypeError("Take the pipeline of `master_of(key)`.")

    def pubsub(self, **_: Any) -> Any:
        raise TypeError("Subscribe at `master_of(channel)`.")

    def close(self) -> None:
        # redis-py calls this on garbage collection, even if the constructor refused the URL.
        if hasattr(self, "_clients"):
            self._discovery.close()
            for client in list(self._clients.values()):
                client.close()

    def _client(self, node: Node) -> Redis:
        if node not in self._clients:
            self._clients.setdefault(node, Redis.from_pool(self._pool(node)))
        return self._clients[node]

    def _pool(self, node: Node) -> ConnectionPool:
        return ConnectionPool(
            connection_class=Connection if self._address.tls is None else SSLConnection,
            retry=Retry(NoBackoff(), 0),
            **node._asdict(),
            **self._address.options(self._timeout),
        )
