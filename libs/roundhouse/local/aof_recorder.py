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

# Matches up to the last key that must not be lost. Losing the last heartbeat or cache entry is no damage.
_LAST_DURABLE_KEY = re.compile(rb"(?s).*\}:(?:log:|outlets:|archived\r|appends\r)")
_END_OF_TRANSACTION = b"*1\r\n$4\r\nEXEC\r\n"

log = logging.getLogger(__name__)


class ChecksumRecorder:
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
            self._files.require_intact()
            self._recorded = self._files.recorded()
            self._read, self._damaged_base = dict(self._recorded), None

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Enter this once Redis answers, and leave it before Redis stops."""
        stop = threading.Event()

        def poll() -> None:
            while not stop.wait(POLL_SECONDS):
                self._poll_once(redis)

        with Redis.from_url(self._url, socket_timeout=1, protocol=2) as redis:
            self._poll_once(redis)
            thread = threading.Thread(target=poll, name="checksums", daemon=True)
            thread.start()
            try:
                yield
            finally:
                stop.set()
                thread.join()
                self._poll_once(redis)

    def _poll_once(self, redis: Redis) -> None:
        # Redis may be restarting or renaming its files, or the disk may be full. The old checksums stay
        # valid.
        with self._lock, suppress(RedisError, OSError):
            if parts := self._intact_parts(redis):
                self._advance(redis, parts)

    def _intact_parts(self, redis: Redis) -> list[aof.AofFile]:
        """Empty if the files were damaged under a running Redis, which is told to rewrite them."""
        parts = self._manifest()
        if self._damaged_base is None:
            cause = (
                self._files.missing_data(parts, self._read) if parts else "its manifest is missing or corrupt"
            )
            # The end of a rewrite changes the manifest and then deletes files.
            if cause and parts == self._manifest():
                log.warning("Redis's files are damaged: %s. Writing them anew from its memory.", cause)
                self._damaged_base = base_number(self._read)
            elif not cause:
                return parts
        elif base_number(part.name for part in parts) > self._damaged_base:
            self._damaged_base = None
        if self._damaged_base is not None:
            redis.bgrewriteaof()
        return []

    def _manifest(self) -> list[aof.AofFile]:
        try:
            return aof.read_manifest(self._files.path)
        except (FileNotFoundError, ValueError):
            return []

    def _advance(self, redis: Redis, parts: list[aof.AofFile]) -> None:
        sizes = {part.name: (self._files.path / part.name).stat().st_size for part in parts}
        if sizes != {name: extent.size for name, extent in self._read.items()}:
            # Redis answers only between complete, synced writes, so no crash can now lose these bytes.
            redis.ping()
            scanned = {part.name: self._scan(part, sizes[part.name]) for part in parts}
            recorded = {name: durable for name, (_, durable) in scanned.items()}
            if recorded != self._recorded:
                self._files.record(recorded)
            self._recorded, self._read = recorded, {name: read for name, (read, _) in scanned.items()}

    def _scan(self, part: aof.AofFile, size: int) -> tuple[Extent, Extent]:
        """Returns the extent of the file up to `size`, and the part of it that must never be lost."""
        read, durable = self._read.get(part.name, Extent()), self._recorded.get(part.name, Extent())
        for block in aof.blocks(self._files.path / part.name, read.size, size):
            if not part.is_base and (found := _LAST_DURABLE_KEY.match(block)):
                at = block.find(_END_OF_TRANSACTION, found.end())
                end = len(block) if at < 0 else at + len(_END_OF_TRANSACTION)
                durable = Extent(read.size + end, zlib.crc32(block[:end], read.crc))
            read = Extent(read.size + len(block), zlib.crc32(block, read.crc))
        return read, read if part.is_base else durable
