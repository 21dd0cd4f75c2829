"""Keeps the checksums of a data folder's Redis files up to date while Redis runs."""

import logging
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError

from roundhouse.local import aof
from roundhouse.local.aof_check import Extent, RedisFiles, base_number

POLL_SECONDS = 0.05

# Heartbeats and caches are written all the time, and losing the last of them is no damage.
_LAST_VALUABLE_KEY = re.compile(rb"(?s).*\}:(?:log:|outlets:|archived\r|appends\r)")
_END_OF_TRANSACTION = b"*1\r\n$4\r\nEXEC\r\n"

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, files: RedisFiles, url: str) -> None:
        self._files = files
        self._url = url
        self._lock = threading.Lock()
        self._recorded: dict[str, Extent] = {}
        self._read: dict[str, Extent] = {}
        self._damaged_base: int | None = None

    def before_start(self) -> None:
        """Raises Damaged unless Redis may load its files."""
        with self._lock:
            self._files.require_whole()
            self._recorded = self._files.recorded()
            self._read, self._damaged_base = dict(self._recorded), None

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Enter it once Redis answers, and leave it before Redis stops."""
        stop = threading.Event()

        def poll() -> None:
            while not stop.wait(POLL_SECONDS):
                self._attempt(redis)

        with Redis.from_url(self._url, socket_timeout=1, protocol=2) as redis:
            self._attempt(redis)
            thread = threading.Thread(target=poll, name="checksums", daemon=True)
            thread.start()
            try:
                yield
            finally:
                stop.set()
                thread.join()
                self._attempt(redis)

    def _attempt(self, redis: Redis) -> None:
        # Redis may be restarting or renaming its files, or the disk full. The checksums that stand stay true.
        with self._lock, suppress(RedisError, OSError):
            if parts := self._sound_parts(redis):
                self._advance(redis, parts)

    def _sound_parts(self, redis: Redis) -> list[aof.Part]:
        """Empty if the files were damaged under a running Redis, which is told to rewrite them."""
        parts = self._listed()
        if self._damaged_base is None:
            cause = (
                self._files.shortfall(parts, self._read) if parts else "its manifest is missing or corrupt"
            )
            # The end of a rewrite changes the manifest and then deletes files.
            if cause and parts == self._listed():
                log.warning("Redis's files are damaged: %s. Writing them anew from its memory.", cause)
                self._damaged_base = base_number(self._read)
            elif not cause:
                return parts
        elif base_number(part.name for part in parts) > self._damaged_base:
            self._damaged_base = None
        if self._damaged_base is not None:
            redis.bgrewriteaof()
        return []

    def _listed(self) -> list[aof.Part]:
        try:
            return aof.listed(self._files.path)
        except (FileNotFoundError, ValueError):
            return []

    def _advance(self, redis: Redis, parts: list[aof.Part]) -> None:
        sizes = {part.name: (self._files.path / part.name).stat().st_size for part in parts}
        if sizes != {name: extent.size for name, extent in self._read.items()}:
            # Redis answers only between whole, synced writes. So no crash can take back these bytes.
            redis.ping()
            scanned = {part.name: self._scan(part, sizes[part.name]) for part in parts}
            recorded = {name: valuable for name, (_, valuable) in scanned.items()}
            if recorded != self._recorded:
                self._files.record(recorded)
            self._recorded, self._read = recorded, {name: read for name, (read, _) in scanned.items()}

    def _scan(self, part: aof.Part, size: int) -> tuple[Extent, Extent]:
        """All of the file up to `size`, and as much of it as must never be lost."""
        read, valuable = self._read.get(part.name, Extent()), self._recorded.get(part.name, Extent())
        for block in aof.blocks(self._files.path / part.name, read.size, size):
            if not part.is_base and (found := _LAST_VALUABLE_KEY.match(block)):
                at = block.find(_END_OF_TRANSACTION, found.end())
                end = len(block) if at < 0 else at + len(_END_OF_TRANSACTION)
                valuable = Extent(read.size + end, zlib.crc32(block[:end], read.crc))
            read = Extent(read.size + len(block), zlib.crc32(block, read.crc))
        return read, read if part.is_base else valuable
