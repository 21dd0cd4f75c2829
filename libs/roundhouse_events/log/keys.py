"""The name of everything in Redis. One script's keys share a partition's hash tag, as a Cluster demands."""

import zlib
from typing import NamedTuple

PARTITIONS = 16
"""Part of the stored format: another number would move every stream."""


class Stream(NamedTuple):
    kind: str
    """Such as `game` or `account`."""
    id: str

    @property
    def partition(self) -> int:
        return zlib.crc32(self.id.encode()) % PARTITIONS

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def parse(cls, name: bytes) -> "Stream":
        return cls(*name.decode(errors="replace").split(":", 1))


class Keys(NamedTuple):
    prefix: str

    def entries(self, stream: Stream) -> str:
        return self._in(stream.partition, f"log:{stream}")

    def receipts(self, stream: Stream) -> str:
        return self._in(stream.partition, f"receipts:{stream}")

    def failures(self, stream: Stream, version: int) -> str:
        return self._in(stream.partition, f"failures:{stream}:{version}")

    def inbox(self, partition: int, service: str) -> str:
        return self._in(partition, f"inbox:{service}")

    def due(self, partition: int, service: str) -> str:
        return self._in(partition, f"due:{service}")

    def heartbeat(self, worker: str) -> str:
        return f"{self.prefix}:heartbeat:{worker}"

    @property
    def appended(self) -> str:
        """The channel that names each stream as it grows."""
        return f"{self.prefix}:appended"

    def _in(self, partition: int, name: str) -> str:
        return f"{self.prefix}:{{p{partition}}}:{name}"
