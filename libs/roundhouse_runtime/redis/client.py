"""The asynchronous Redis client. It sends each command once, to the master of its key.

redis-py's Sentinel and Cluster clients are not used because they retry silently, which could run a script
twice, and cannot keep WAIT on the connection that wrote. This class routes over one plain client a node.
"""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Any

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Connection, Redis, SSLConnection
from redis.asyncio.client import Pipeline
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from roundhouse_runtime.redis.address import SINGLE, Node, RedisAddress
from roundhouse_runtime.redis.connection import OnMessage, PipelinedConnection
from roundhouse_runtime.redis.masters import Key, MasterDiscovery, SlotMap, key_of
from roundhouse_runtime.redis.shared_connection import SHAREABLE_COMMANDS, SharedConnection

TIMEOUT = 5.0
POOL_SIZE = 64
"""The most pooled connections to each master."""
_MAX_MASTERS = 2**14

Verify = Callable[[Callable[[tuple[Any, ...]], Awaitable[Any]], Callable[[str], bool]], Awaitable[None]]
"""Raises if a master must not be used. Gets a way to send commands, and a test of which keys it owns."""


class RedisClient(Redis):
    """For a command without keys, such as INFO, use `masters` or `master_of`."""

    timeout = TIMEOUT

    def __init__(self, url: str, verify: Verify | None = None) -> None:
        """`verify` runs on each new connection to a master, which may have restarted with other data."""
        self._verify = verify
        self._address = RedisAddress.parse(url)
        self.kind = self._address.kind
        self._discovery = MasterDiscovery(self._address)
        self._clients: dict[Node, Redis] = {}
        self._shared_connections: dict[Node, SharedConnection] = {}
        # Scripts take their encoder from this pool. No connection is ever taken from it.
        super().__init__(connection_pool=self._pool(self._address.nodes[0]))
        self._single = self._shared(self._address.nodes[0]) if self._address.kind == SINGLE else None

    async def master_of(self, key: Key) -> Redis:
        """The same object for as long as the same node is the master."""
        node = await self._node_of(key)
        if self._verify:
            await self._shared(node).connected()
        return self.client_for(node)

    async def reverify(self, key: Key) -> None:
        """Verifies this key's master again before its next command."""
        self._shared(await self._node_of(key)).disconnect()

    @asynccontextmanager
    async def dedicated_connection(
        self, key: Key, timeout: float = TIMEOUT, on_message: OnMessage | None = None
    ) -> AsyncIterator[tuple[PipelinedConnection, Callable[[], Awaitable[bool]]]]:
        """For blocking reads or a subscription. Also yields a test of whether the node is still master."""
        node = await self._node_of(key)

        async def is_master() -> bool:
            return await self._node_of(key) == node

        with closing(await PipelinedConnection.open(self._address, node, timeout, on_message)) as connection:
            yield connection, is_master

    async def promotable_replicas(self, key: Key) -> int:
        """How many replicas Sentinel or the Cluster could put in the place of this key's master."""
        slot_map = await self._slot_map()
        return slot_map.promotable[slot_map.range_of(key)]

    async def masters(self) -> list[Redis]:
        return [self.client_for(node) for node in (await self._slot_map()).nodes]

    async def masters_and_replicas(self) -> list[Redis]:
        masters = await self.masters()
        roles = [await _send(master, ["ROLE"], {}) for master in masters]
        replicas = [replica for role in roles if role[0] == b"master" for replica in role[2]]
        return masters + [self.client_for(Node(host.decode(), int(port))) for host, port, _ in replicas]

    async def execute_shared(self, *command: Any) -> Any:
        """Sends one of SHAREABLE_COMMANDS on the shared connection, and returns the raw reply."""
        return await (self._single or self._shared(await self._node_of(key_of(command)))).execute(command)

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] in SHAREABLE_COMMANDS:
            reply, read = await self.execute_shared(*args), self.response_callbacks.get(args[0])
            return read(reply) if read else reply
        if args[0] == "SCAN":
            return await self._scan(int(args[1]), args[2:], options)
        if args[0] in ("KEYS", "SCRIPT LOAD"):
            replies = [await _send(master, args, options) for master in await self.masters()]
            return [key for keys in replies for key in keys] if args[0] == "KEYS" else replies[0]
        return await _send(await self.master_of(key_of(args)), args, options)

    def pipeline(self, transaction: bool = True, shard_hint: str | None = None) -> Pipeline:
        """A transaction's keys must share a hash tag. There is no WATCH: use a script."""
        return _Pipeline(self, transaction)

    def pubsub(self, **_: Any) -> Any:
        raise TypeError("Subscribe on `dedicated_connection(channel)`, and again when the master changes.")

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        self._discovery.close()
        for shared in list(self._shared_connections.values()):
            await shared.close()
        for client in list(self._clients.values()):
            await client.aclose()

    async def _scan(self, cursor: int, rest: Sequence[Any], options: dict[str, Any]) -> tuple[int, Any]:
        """Scans each master in turn. The cursor holds a checksum of the masters, to detect a failover."""
        nodes = (await self._slot_map()).nodes
        checksum = zlib.crc32(repr(nodes).encode())
        rest_of_cursor, cursor_checksum = divmod(cursor, 2**32)
        if cursor and cursor_checksum != checksum:
            raise exceptions.ConnectionError("A master changed during the scan.")
        position, number = divmod(rest_of_cursor, _MAX_MASTERS)
        position, keys = await _send(self.client_for(nodes[number]), ("SCAN", position, *rest), options)
        number += not position
        return 0 if number == len(nodes) else (position * _MAX_MASTERS + number) * 2**32 + checksum, keys

    async def _node_of(self, key: Key) -> Node:
        return (await self._slot_map()).master_of(key)

    async def _slot_map(self) -> SlotMap:
        slot_map = self._discovery.slot_map()
        return slot_map if isinstance(slot_map, SlotMap) else await asyncio.wrap_future(slot_map)

    def client_for(self, node: Node) -> Redis:
        if node not in self._clients:
            self._clients[node] = Redis.from_pool(self._pool(node))
        return self._clients[node]

    def _shared(self, node: Node) -> SharedConnection:
        if node not in self._shared_connections:
            self._shared_connections[node] = SharedConnection(
                self._address, node, TIMEOUT, partial(self._verify_node, node)
            )
        return self._shared_connections[node]

    async def _verify_node(self, node: Node, connection: PipelinedConnection) -> None:
        if self._verify:
            slot_map = await self._slot_map()
            await self._verify(connection.send, lambda key: slot_map.master_of(key) == node)

    def _pool(self, node: Node) -> BlockingConnectionPool:
        return BlockingConnectionPool(
            connection_class=Connection if self._address.tls is None else SSLConnection,
            max_connections=POOL_SIZE,
            timeout=TIMEOUT,
            retry=Retry(NoBackoff(), 0),
            **node._asdict(),
            **self._address.options(TIMEOUT),
        )


class _Pipeline(Pipeline):
    """Sends each master its commands concurrently, and returns the replies in the original order."""

    def __init__(self, client: RedisClient, transaction: bool) -> None:
        super().__init__(client.connection_pool, client.response_callbacks, transaction, None)
        self._client = client

    async def immediate_execute_command(self, *args: Any, **options: Any) -> Any:
        raise TypeError("This pipeline has no WATCH. Use a script.")

    async def execute(self, raise_on_error: bool = True) -> list[Any]:
        commands, scripts = self.command_stack, self.scripts
        self.command_stack, self.scripts = [], set()
        by_master: dict[Redis, list[int]] = defaultdict(list)
        for number, (args, _) in enumerate(commands):
            key = key_of(commands[0][0] if self.is_transaction else args)
            by_master[await self._client.master_of(key)].append(number)

        async def send(master: Redis, numbers: list[int]) -> dict[int, Any]:
            pipeline = master.pipeline(self.is_transaction)
            pipeline.command_stack, pipeline.scripts = [commands[number] for number in numbers], scripts
            try:
                return dict(zip(numbers, await pipeline.execute(raise_on_error), strict=True))
            except (exceptions.RedisError, OSError) as error:
                return dict.fromkeys(numbers, error)

        sent = await asyncio.gather(*(send(*group) for group in by_master.items()))
        replies = {number: reply for group in sent for number, reply in group.items()}
        for reply in replies.values():
            if raise_on_error and isinstance(reply, Exception):
                raise reply
        return [replies[number] for number in range(len(commands))]


async def _send(master: Any, args: Sequence[Any], options: dict[str, Any]) -> Any:
    return await master.execute_command(*args, **options)
