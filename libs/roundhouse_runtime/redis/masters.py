"""Finds the master of a key. Clients poll for it, because a frozen or replaced master gives no signal."""

import threading
import time
from bisect import bisect_right
from collections import defaultdict
from concurrent.futures import Future
from typing import Any, NamedTuple

from redis import Connection, RedisError, SSLConnection, exceptions
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from roundhouse_runtime.redis.address import CLUSTER, SENTINEL, SINGLE, Node, RedisAddress

REFRESH_SECONDS = 0.5
"""An older slot map is still used while a new one is fetched."""
MAX_AGE_SECONDS = 10.0
"""An older slot map is not used until a refresh has been tried."""
DISCOVERY_TIMEOUT = 1.0
AVOID_SECONDS = 5.0
"""For this long, a node that timed out is queried only if no other answers."""

Key = str | bytes


class SlotMap(NamedTuple):
    starts: tuple[int, ...]
    """The first slot of each range, in order."""
    owners: tuple[Node, ...]
    promotable: tuple[int, ...] = (0,)
    """For each range, how many replicas a failover could choose from."""

    @property
    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(self.owners))

    def master_of(self, key: Key) -> Node:
        return self.owners[self.range_of(key)]

    def range_of(self, key: Key) -> int:
        if len(self.owners) == 1:
            return 0
        return bisect_right(self.starts, key_slot(key.encode() if isinstance(key, str) else key)) - 1


class _Answer(NamedTuple):
    epoch: int
    slot_map: SlotMap
    replicas: int = 0
    """All that a Sentinel knows, including those that it cannot reach."""


class MasterDiscovery:
    """Polls in a thread, and only while in use, so it suits both blocking and asynchronous clients."""

    def __init__(self, address: RedisAddress) -> None:
        self._address = address
        self._slot_map = SlotMap((0,), address.nodes) if address.kind == SINGLE else None
        self._fetched_at = -MAX_AGE_SECONDS
        self._fetch: Future[SlotMap] | None = None
        self._lock = threading.Lock()
        self._connections: dict[Node, Any] = {}
        self._avoid_until: dict[Node, float] = {}

    def slot_map(self) -> SlotMap | Future[SlotMap]:
        """Never blocks. The future fails with a RedisError if no master was ever found."""
        age = time.monotonic() - self._fetched_at
        if self._slot_map and (age < REFRESH_SECONDS or self._address.kind == SINGLE):
            return self._slot_map
        with self._lock:
            if self._fetch is None or self._fetch.done():
                self._fetch = Future()
                # A running future cannot be cancelled by one waiter for all the others.
                self._fetch.set_running_or_notify_cancel()
                threading.Thread(
                    target=self._refresh, args=(self._fetch,), name="masters", daemon=True
                ).start()
            return self._slot_map if self._slot_map and age < MAX_AGE_SECONDS else self._fetch

    def wait_for_slot_map(self) -> SlotMap:
        found = self.slot_map()
        return found if isinstance(found, SlotMap) else found.result()

    def close(self) -> None:
        if self._fetch:
            self._fetch.add_done_callback(self._disconnect)

    def _disconnect(self, _: object) -> None:
        for connection in list(self._connections.values()):
            connection.disconnect()

    def _refresh(self, fetch: Future[SlotMap]) -> None:
        try:
            self._slot_map = self._discover()
        except Exception as error:  # Waiters must learn of every kind of failure.
            if self._slot_map is None:
                fetch.set_exception(exceptions.ConnectionError(f"Found no master: {error}"))
                return
        self._fetched_at = time.monotonic()
        fetch.set_result(self._slot_map)

    def _discover(self) -> SlotMap:
        """A partitioned node reports a stale topology, so the answer with the highest epoch wins."""
        now = time.monotonic()
        first = [node for node in self._address.nodes if self._avoid_until.get(node, 0) < now]
        known = self._slot_map.nodes if self._slot_map and self._address.kind == CLUSTER else []
        others = [node for node in dict.fromkeys([*known, *self._address.nodes]) if node not in first]
        failure, query = "", self._query_sentinel if self._address.kind == SENTINEL else self._query_cluster
        for nodes in first, others:
            answers = []
            for node in nodes:
                try:
                    answers.append(query(node))
                except (RedisError, OSError) as error:
                    failure = f"{node}: {error}"
                    if isinstance(error, exceptions.TimeoutError):
                        self._avoid_until[node] = time.monotonic() + AVOID_SECONDS
            if answers:
                best = max(answers, key=lambda answer: (answer.epoch, answer.slot_map.promotable))
                if self._address.kind == SENTINEL and 2 * len(answers) <= len(self._address.nodes):
                    # The Sentinels that did not answer may reach a replica that these do not, and promote it.
                    return best.slot_map._replace(promotable=(best.replicas,))
                return best.slot_map
        raise exceptions.ConnectionError(failure)

    def _query_sentinel(self, node: Node) -> _Answer:
        name = self._address.master
        epoch = int(_fields(self._call(node, "SENTINEL", "MASTER", name))[b"config-epoch"])
        replicas = [_fields(each) for each in self._call(node, "SENTINEL", "REPLICAS", name)]
        # In a failover, this names the new master before the replies above do.
        host, port = self._call(node, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
        # A replica that is listed under two addresses has one run id.
        is_up: dict[bytes, bool] = defaultdict(bool)
        for each in replicas:
            if each[b"slave-priority"] != b"0":
                is_up[each[b"runid"] or each[b"name"]] |= b"s_down" not in each[b"flags"]
        slot_map = SlotMap((0,), (Node(host.decode(), int(port)),), (sum(is_up.values()),))
        return _Answer(epoch, slot_map, len(is_up))

    def _query_cluster(self, node: Node) -> _Answer:
        info = dict(line.split(b":", 1) for line in self._call(node, "CLUSTER", "INFO").splitlines())
        ranges = sorted(
            (start, Node(host.decode() if host else node.host, port), len(replicas))
            for start, _, (host, port, *_), *replicas in self._call(node, "CLUSTER", "SLOTS")
        )
        if not ranges:
            raise exceptions.ConnectionError("the Cluster has no slots yet")
        return _Answer(int(info[b"cluster_current_epoch"]), SlotMap(*zip(*ranges, strict=True)))

    def _call(self, node: Node, *command: str) -> Any:
        if node not in self._connections:
            address = self._address
            options = (address.sentinel_options if address.kind == SENTINEL else address.options)(
                DISCOVERY_TIMEOUT
            )
            kind: Any = Connection if address.tls is None else SSLConnection
            self._connections[node] = kind(**node._asdict(), retry=Retry(NoBackoff(), 0), **options)
        self._connections[node].send_command(*command)
        return self._connections[node].read_response()


def _fields(pairs: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(pairs[::2], pairs[1::2], strict=True))


def key_of(command: tuple[Any, ...]) -> Key:
    """The key that routes a command. A command without one may go to any master."""
    name = command[0].upper()
    if name in ("EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO"):
        key = command[3] if int(command[2]) else ""
    elif name in ("XREAD", "XREADGROUP"):
        key = command[command.index(b"STREAMS") + 1]
    else:
        key = command[1] if len(command) > 1 else ""
    return key if isinstance(key, str | bytes) else ""
