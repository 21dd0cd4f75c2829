"""A semaphore that serves owners in turn, however many requests each has waiting."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager

Owner = tuple[Hashable, ...]
"""From the widest group to the narrowest, such as an address and then a token. Each level is round-robin."""

MAX_REST_SECONDS = 0.5
"""A block that took longer was probably waiting out an outage."""


class _Group:
    def __init__(self) -> None:
        self.running = 0
        self.waiting = 0
        self.members: OrderedDict[Hashable, _Group] = OrderedDict()
        """The least recently served member comes first."""
        self.requests: OrderedDict[asyncio.Event, None] = OrderedDict()


class FairSemaphore:
    """All owners of one semaphore have the same number of levels."""

    def __init__(self, slots: int, *limits: int) -> None:
        """`limits` has, for each of an owner's first levels, the most slots that one group may hold."""
        self._limits = [slots, *limits]
        self._root = _Group()

    def waiting(self, owner: Owner = ()) -> int:
        """How many requests of this owner or group have no slot yet."""
        group = self._root
        for name in owner:
            if name not in group.members:
                return 0
            group = group.members[name]
        return group.waiting

    @asynccontextmanager
    async def slot(self, owner: Owner, *, rest: float = 0) -> AsyncIterator[None]:
        """The slot stays taken for `rest` times as long as the block took, to cap its share of a core."""
        path, granted = [self._root], asyncio.Event()
        for name in owner:
            path.append(path[-1].members.setdefault(name, _Group()))
        path[-1].requests[granted] = None
        _count(path, waiting=1)
        self._grant()
        try:
            await granted.wait()
        except asyncio.CancelledError:
            if granted.is_set():
                self._release(owner, path)
            else:
                del path[-1].requests[granted]
                _count(path, waiting=-1)
                _forget_idle(owner, path)
            raise
        start = time.monotonic()
        try:
            yield
        finally:
            if rest:
                pause = min(rest * (time.monotonic() - start), MAX_REST_SECONDS)
                asyncio.get_running_loop().call_later(pause, self._release, owner, path)
            else:
                self._release(owner, path)

    def _release(self, owner: Owner, path: Sequence[_Group]) -> None:
        _count(path, running=-1)
        # An owner who arrived meanwhile goes before this one's next request.
        for name, group in zip(owner, path, strict=False):
            group.members.move_to_end(name)
        _forget_idle(owner, path)
        self._grant()

    def _grant(self) -> None:
        while self._grant_one(self._root, 0):
            pass

    def _grant_one(self, group: _Group, level: int) -> bool:
        if not group.waiting or (level < len(self._limits) and group.running >= self._limits[level]):
            return False
        if group.requests:
            group.requests.popitem(last=False)[0].set()
        else:
            for name, member in group.members.items():
                if self._grant_one(member, level + 1):
                    group.members.move_to_end(name)
                    break
            else:
                return False
        _count([group], waiting=-1, running=1)
        return True


def _count(groups: Sequence[_Group], *, waiting: int = 0, running: int = 0) -> None:
    for group in groups:
        group.waiting += waiting
        group.running += running


def _forget_idle(owner: Owner, path: Sequence[_Group]) -> None:
    for name, group, member in zip(owner, path, path[1:], strict=False):
        if not (member.running or member.waiting):
            del group.members[name]
            return
