"""The asynchronous client: Redis's own commands, each sent once to the master of its key.

A silent retry could run a script twice, and WAIT counts only on the connection that wrote. redis-py's clients
for Sentinel and Cluster give no hold on either, so this one routes over a plain client for each node.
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

from roundhouse_runtime.redis.address import SINGLE, Address, Node
from roundhouse_runtime.redis.connection import Connection as Line
from roundhouse_runtime.redis.connection import Hear
from roundhouse_runtime.redis.masters import Key, Masters, SlotMap, key_of
from roundhouse_runtime.redis.shared_connection import QUICK, SharedConnection

TIMEOUT = 5.0
CONNECTIONS = 64
"""To each master."""
_MOST_MASTERS = 2**14

Verify = Callable[[Callable[[tuple[Any, ...]], Awaitable[Any]], Callable[[str], bool]], Awaitable[None]]
"""Given a way to send a master commands and a test of whether it holds a key, raises if it is unfit."""


class Client(Redis):
    """For anything that is not about keys, such as INFO, take `masters` or `master_of`."""

    timeout = TIMEOUT

    def __init__(self, url: str, verify: Verify | None = None) -> None:
        """`verify` runs whenever a master is connected to, since it may have restarted with other data."""
        self._verify = verify
        self._address = Address.parse(url)
        self.kind = self._address.kind
        self._masters = Masters(self._address)
        self._clients: dict[Node, Redis] = {}
        self._lanes: dict[Node, SharedConnection] = {}
        # Scripts take their encoder from this pool. It lends no connection.
        super().__init__(connection_pool=self._pool(self._address.nodes[0]))
        self._only_lane = self._lane(self._address.nodes[0]) if self._address.kind == SINGLE else None

    async def master_of(self, key: Key) -> Redis:
        """The same object for as long as the same node is the master."""
        node = await self._node_of(key)
        if self._verify:
            await self._lane(node).connected()
        return self.at(node)

    async def distrust(self, key: Key) -> None:
        """Have this key's master verified again before its next command."""
        self._lane(await self._node_of(key)).disconnect()

    @asynccontextmanager
    async def line_to(
        self, key: Key, timeout: float = TIMEOUT, hear: Hear | None = None
    ) -> AsyncIterator[tuple[Line, Callable[[], Awaitable[bool]]]]:
        """For blocking reads or a subscription. With it comes a test that its node is still the master."""
        node = await self._node_of(key)

        async def is_master() -> bool:
            return await self._node_of(key) == node

        with closing(await Line.open(self._address, node, timeout, hear)) as line:
            yield line, is_master

    async def masters(self) -> list[Redis]:
        return [self.at(node) for node in (await self._chart()).nodes]

    async def holders(self) -> list[Redis]:
        """The masters, and then the replicas that are following them."""
        masters = await self.masters()
        roles = [await _send(master, ["ROLE"], {}) for master in masters]
        replicas = [replica for role in roles if role[0] == b"master" for replica in role[2]]
        return masters + [self.at(Node(host.decode(), int(port))) for host, port, _ in replicas]

    async def quick(self, *command: Any) -> Any:
        """One of the QUICK commands, with its reply as Redis gives it."""
        return await (self._only_lane or self._lane(await self._node_of(key_of(command)))).execute(command)

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] in QUICK:
            reply, read = await self.quick(*args), self.response_callbacks.get(args[0])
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
        raise TypeError("Subscribe on `line_to(channel)`, and again when the master changes.")

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        self._masters.close()
        for lane in list(self._lanes.values()):
            await lane.close()
        for client in list(self._clients.values()):
            await client.aclose()

    async def _scan(self, cursor: int, rest: Sequence[Any], options: dict[str, Any]) -> tuple[int, Any]:
        """One master after another. The cursor is marked with them all, as it means nothing to a new one."""
        nodes = (await self._chart()).nodes
        mark = zlib.crc32(repr(nodes).encode())
        place, marked = divmod(cursor, 2**32)
        if cursor and marked != mark:
            raise exceptions.ConnectionError("A master changed during the scan.")
        position, number = divmod(place, _MOST_MASTERS)
        position, keys = await _send(self.at(nodes[number]), ("SCAN", position, *rest), options)
        number += not position
        return 0 if number == len(nodes) else (position * _MOST_MASTERS + number) * 2**32 + mark, keys

    async def _node_of(self, key: Key) -> Node:
        return (await self._chart()).master_of(key)

    async def _chart(self) -> SlotMap:
        chart = self._masters.chart()
        return chart if isinstance(chart, SlotMap) else await asyncio.wrap_future(chart)

    def at(self, node: Node) -> Redis:
        if node not in self._clients:
            self._clients[node] = Redis.from_pool(self._pool(node))
        return self._clients[node]

    def _lane(self, node: Node) -> SharedConnection:
        if node not in self._lanes:
            self._lanes[node] = SharedConnection(
                self._address, node, TIMEOUT, partial(self._verify_node, node)
            )
        return self._lanes[node]

    async def _verify_node(self, node: Node, line: Line) -> None:
        if self._verify:
            chart = await self._chart()
            await self._verify(line.send, lambda key: chart.master_of(key) == node)

    def _pool(self, node: Node) -> BlockingConnectionPool:
        return BlockingConnectionPool(
            connection_class=Connection if self._address.tls is None else SSLConnection,
            max_connections=CONNECTIONS,
            timeout=TIMEOUT,
            retry=Retry(NoBackoff(), 0),
            **node._asdict(),
            **self._address.options(TIMEOUT),
        )


class _Pipeline(Pipeline):
    """Sends each master its share, side by side, and gives the replies in the order of the commands."""

    def __init__(self, client: Client, transaction: bool) -> None:
        super().__init__(client.connection_pool, client.response_callbacks, transaction, None)
        self._router = client

    async def immediate_execute_command(self, *args: Any, **options: Any) -> Any:
        raise TypeError("This pipeline has no WATCH. Use a script.")

    async def execute(self, raise_on_error: bool = True) -> list[Any]:
        commands, scripts = self.command_stack, self.scripts
        self.command_stack, self.scripts = [], set()
        shares: dict[Redis, list[int]] = defaultdict(list)
        for number, (args, _) in enumerate(commands):
            key = key_of(commands[0][0] if self.is_transaction else args)
            shares[await self._router.master_of(key)].append(number)

        async def send(master: Redis, numbers: list[int]) -> dict[int, Any]:
            pipeline = master.pipeline(self.is_transaction)
            pipeline.command_stack, pipeline.scripts = [commands[number] for number in numbers], scripts
            try:
                return dict(zip(numbers, await pipeline.execute(raise_on_error), strict=True))
            except (exceptions.RedisError, OSError) as error:
                return dict.fromkeys(numbers, error)

        sent = await asyncio.gather(*(send(*share) for share in shares.items()))
        replies = {number: reply for share in sent for number, reply in share.items()}
        for reply in replies.values():
            if raise_on_error and isinstance(reply, Exception):
                raise reply
        return [replies[number] for number in range(len(commands))]


async def _send(master: Any, args: Sequence[Any], options: dict[str, Any]) -> Any:
    return await master.execute_command(*args, **options)
