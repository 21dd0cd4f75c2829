"""Which node is the master of a key. Clients keep asking, as a frozen or replaced master gives no sign."""

import threading
import time
from bisect import bisect_right
from concurrent.futures import Future
from typing import Any, NamedTuple

from redis import Connection, RedisError, SSLConnection, exceptions
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from roundhouse_runtime.redis.address import CLUSTER, SENTINEL, SINGLE, Address, Node

# All in seconds.
FRESH = 0.5
"""An older chart is still used, while a new one is fetched."""
STALE = 10.0
"""An older chart is not used before a new one has been tried for."""
PATIENCE = 1.0
SHUNNED = 5.0
"""For how long a node that kept us waiting is asked only if no other answers."""

Key = str | bytes


class SlotMap(NamedTuple):
    starts: tuple[int, ...]
    """The first slot of each range, in order."""
    owners: tuple[Node, ...]

    @property
    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(self.owners))

    def master_of(self, key: Key) -> Node:
        if len(self.owners) == 1:
            return self.owners[0]
        slot = key_slot(key.encode() if isinstance(key, str) else key)
        return self.owners[bisect_right(self.starts, slot) - 1]


class Masters:
    """Asks in a thread, and only while it is used, so it serves blocking and asynchronous clients alike."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._chart = SlotMap((0,), address.nodes) if address.kind == SINGLE else None
        self._asked = -STALE
        self._asking: Future[SlotMap] | None = None
        self._lock = threading.Lock()
        self._connections: dict[Node, Any] = {}
        self._shunned: dict[Node, float] = {}

    def chart(self) -> SlotMap | Future[SlotMap]:
        """Never blocks. The future fails with a RedisError if no master was ever found."""
        age = time.monotonic() - self._asked
        if self._chart and (age < FRESH or self._address.kind == SINGLE):
            return self._chart
        with self._lock:
            if self._asking is None or self._asking.done():
                self._asking = Future()
                # Once it runs, a waiter that gives up cannot cancel it for the others.
                self._asking.set_running_or_notify_cancel()
                threading.Thread(target=self._ask, args=(self._asking,), name="masters", daemon=True).start()
            return self._chart if self._chart and age < STALE else self._asking

    def close(self) -> None:
        if self._asking:
            self._asking.add_done_callback(self._disconnect)

    def _disconnect(self, _: object) -> None:
        for connection in list(self._connections.values()):
            connection.disconnect()

    def _ask(self, asking: Future[SlotMap]) -> None:
        try:
            self._chart = self._newest()
        except Exception as error:  # Whatever it is, those who wait must hear.
            if self._chart is None:
                asking.set_exception(exceptions.ConnectionError(f"Found no master: {error}"))
                return
        self._asked = time.monotonic()
        asking.set_result(self._chart)

    def _newest(self) -> SlotMap:
        """A node that was cut off still tells the old story, so the answer with the highest epoch counts."""
        now = time.monotonic()
        first = [node for node in self._address.nodes if self._shunned.get(node, 0) < now]
        known = self._chart.nodes if self._chart and self._address.kind == CLUSTER else []
        others = [node for node in dict.fromkeys([*known, *self._address.nodes]) if node not in first]
        trouble = ""
        for nodes in first, others:
            answers = []
            for node in nodes:
                try:
                    answers.append(self._view_of(node))
                except (RedisError, OSError) as error:
                    trouble = f"{node}: {error}"
                    if isinstance(error, exceptions.TimeoutError):
                        self._shunned[node] = time.monotonic() + SHUNNED
            if answers:
                return max(answers, key=lambda answer: answer[0])[1]
        raise exceptions.ConnectionError(trouble)

    def _view_of(self, node: Node) -> tuple[int, SlotMap]:
        if self._address.kind == SENTINEL:
            fields = self._call(node, "SENTINEL", "MASTER", self._address.master)
            epoch = int(fields[fields.index(b"config-epoch") + 1])
            # In a failover, this names the new master before the fields above do.
            host, port = self._call(node, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._address.master)
            return epoch, SlotMap((0,), (Node(host.decode(), int(port)),))
        facts = dict(line.split(b":", 1) for line in self._call(node, "CLUSTER", "INFO").splitlines())
        ranges = sorted(
            (start, Node(host.decode() if host else node.host, port))
            for start, _, (host, port, *_), *_ in self._call(node, "CLUSTER", "SLOTS")
        )
        if not ranges:
            raise exceptions.ConnectionError("the Cluster has no slots yet")
        return int(facts[b"cluster_current_epoch"]), SlotMap(*zip(*ranges, strict=True))

    def _call(self, node: Node, *command: str) -> Any:
        if node not in self._connections:
            address = self._address
            options = (address.sentinel_options if address.kind == SENTINEL else address.options)(PATIENCE)
            kind: Any = Connection if address.tls is None else SSLConnection
            self._connections[node] = kind(**node._asdict(), retry=Retry(NoBackoff(), 0), **options)
        self._connections[node].send_command(*command)
        return self._connections[node].read_response()


def key_of(command: tuple[Any, ...]) -> Key:
    """The key that decides where a command goes. One that has none may go to any master."""
    name = command[0].upper()
    if name in ("EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO"):
        key = command[3] if int(command[2]) else ""
    elif name in ("XREAD", "XREADGROUP"):
        key = command[command.index(b"STREAMS") + 1]
    else:
        key = command[1] if len(command) > 1 else ""
    return key if isinstance(key, str | bytes) else ""
