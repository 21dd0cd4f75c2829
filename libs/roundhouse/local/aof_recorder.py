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
_BAD_MANIFEST = "its manifest is missing or corrupt"

log = logging.getLogger(__name__)


class ChecksumRecorder:
    def __init__(self, redis_files: RedisFiles, url: str) -> None:
        self._redis_files = redis_files
        self._url = url
        self._lock = threading.Lock()
        self._recorded: dict[str, Extent] = {}
        self._read: dict[str, Extent] = {}
        self._damaged_base: int | None = None

    def before_start(self) -> None:
        """Raises Damaged unless Redis may load its files."""
        with self._lock:
            self._redis_files.require_intact()
            self._recorded = self._redis_files.recorded()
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
                with suppress(OSError):
                    self._redis_files.record(self._recorded)

    def _poll_once(self, redis: Redis) -> None:
        # The old checksums stay valid if Redis is restarting or renaming its files, or the disk is full.
        with self._lock, suppress(RedisError, OSError):
            if files := self._intact_files(redis):
                self._advance(redis, files)

    def _intact_files(self, redis: Redis) -> list[aof.AofFile]:
        """Empty if the files were damaged under a running Redis, which is told to rewrite them."""
        files = self._manifest()
        if self._damaged_base is None:
            cause = self._redis_files.missing_data(files, self._read) if files else _BAD_MANIFEST
            if not cause:
                return files
            # The end of a rewrite changes the manifest and then deletes files.
            if files == self._manifest():
                log.warning("Redis's files are damaged: %s. Writing them anew from its memory.", cause)
                self._damaged_base = base_number(self._read)
        elif base_number(file.name for file in files) > self._damaged_base:
            self._damaged_base = None
        if self._damaged_base is not None:
            redis.bgrewriteaof()
        return []

    def _manifest(self) -> list[aof.AofFile]:
        try:
            return aof.read_manifest(self._redis_files.path)
        except (FileNotFoundError, ValueError):
            return []

    def _advance(self, redis: Redis, files: list[aof.AofFile]) -> None:
        sizes = {file.name: (self._redis_files.path / file.name).stat().st_size for file in files}
        if sizes != {name: extent.size for name, extent in self._read.items()}:
            # Redis answers only between complete, synced writes, so no crash can now lose these bytes.
            redis.ping()
            scanned = {file.name: self._scan(file, sizes[file.name]) for file in files}
            recorded = {name: durable for name, (_, durable) in scanned.items()}
            if recorded.keys() != self._recorded.keys():
                self._redis_files.record(recorded)
            elif recorded != self._recorded:
                self._redis_files.extend(recorded)
            self._recorded, self._read = recorded, {name: read for name, (read, _) in scanned.items()}

    def _scan(self, file: aof.AofFile, size: int) -> tuple[Extent, Extent]:
        """Returns the extent of the file up to `size`, and the part of it that must never be lost."""
        read, durable = self._read.get(file.name, Extent()), self._recorded.get(file.name, Extent())
        for block in aof.blocks(self._redis_files.path / file.name, read.size, size):
            if not file.is_base and (found := _LAST_DURABLE_KEY.match(block)):
                at = block.find(_END_OF_TRANSACTION, found.end())
                end = len(block) if at < 0 else at + len(_END_OF_TRANSACTION)
                durable = Extent(read.size + end, zlib.crc32(block[:end], read.crc))
            read = Extent(read.size + len(block), zlib.crc32(block, read.crc))
        return read, read if file.is_base else durable
