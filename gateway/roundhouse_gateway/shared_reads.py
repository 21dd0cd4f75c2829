"""One read, and one encoding, for all who listen to the same thing."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from cachetools import TTLCache
from google.protobuf.message import Message
from websockets.frames import Frame, Opcode

from roundhouse_kernel import codec
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal

T = TypeVar("T")

KEPT_READS = 1000
KEPT_SECONDS = 2
"""Long enough for a listener that was still sending the version before."""
RETRY_SECONDS = 0.5


class SharedItem:
    """A stream's response. Each of its forms is made once, however many listeners get it."""

    def __init__(self, response: Message, *, followed: bool = False) -> None:
        self.response = response
        self.followed = followed
        """Another entry comes at once, so the two can go in one write."""

    @classmethod
    def of(cls, item: "SharedItem | Message") -> "SharedItem":
        """A handler whose listeners have nothing to share may give bare responses."""
        return item if isinstance(item, SharedItem) else cls(item)

    @cached_property
    def body(self) -> Any:
        """The response's only field."""
        return getattr(self.response, self.response.DESCRIPTOR.fields[0].name)

    @cached_property
    def binary(self) -> bytes:
        return self.response.SerializeToString()

    @cached_property
    def text(self) -> str:
        """In JSON."""
        return codec.encode(self.body).decode()

    @cached_property
    def event(self) -> bytes:
        """As a server-sent event. A listener resumes by its id."""
        place = self.body.version if hasattr(self.body, "version") else self.body.number
        return f"id: {place}\ndata: {self.text}\n\n".encode()

    @cached_property
    def chunk(self) -> bytes:
        """That event as a chunk of an HTTP body."""
        return b"%x\r\n%b\r\n" % (len(self.event), self.event)

    @cached_property
    def frame(self) -> bytes:
        """As a WebSocket's message."""
        return Frame(Opcode.TEXT, self.text.encode()).serialize(mask=False)


class _Read:
    def __init__(self, work: Awaitable[Any]) -> None:
        self.task = asyncio.ensure_future(work)
        self.done = asyncio.Event()
        self.waiting = 0


class SharedReads:
    """A read may wait for as long as it likes. It is given up when its last caller leaves."""

    def __init__(self) -> None:
        self._reads: dict[Hashable, _Read] = {}
        self._recent: TTLCache[Hashable, Any] = TTLCache(KEPT_READS, KEPT_SECONDS)

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        """The key must hold all that the answer depends on. Waits out an outage."""
        shared = self._reads.get(key)
        if shared is None:
            recent: T | None = self._recent.get(key)
            if recent is not None:
                await asyncio.sleep(0)  # One who is catching up takes turns with the rest.
                return recent
            shared = self._reads[key] = _Read(patiently(read))
            shared.task.add_done_callback(lambda _: self._finish(key, shared))
        shared.waiting += 1
        try:
            await shared.done.wait()
        finally:
            shared.waiting -= 1
            if not shared.waiting and shared.task.cancel():
                del self._reads[key]
        found: T = shared.task.result()
        return found

    def _finish(self, key: Hashable, shared: _Read) -> None:
        if self._reads.get(key) is shared:
            del self._reads[key]
        if not shared.task.cancelled() and not shared.task.exception():
            self._recent[key] = shared.task.result()
        shared.done.set()


async def patiently(read: Callable[[], Awaitable[T]]) -> T:
    """Tries again for as long as a service is down."""
    while True:
        try:
            return await read()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)


def resume_after(request: Any) -> int:
    """Where a request for a stream wants it to start."""
    return checked_version(request.last_event_id if request.HasField("last_event_id") else request.after)


def checked_version(version: int) -> int:
    if version < 0:
        raise Refusal("negative_version", "Versions count from 1, so start after 0 or later.")
    return version
