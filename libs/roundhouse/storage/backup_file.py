"""The backup file: a line that names its version, then length-prefixed records in gzip."""

import gzip
import os
import re
import secrets
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from google.protobuf.message import DecodeError

from roundhouse.local.errors import CannotRun
from roundhouse_proto.backup.v1.backup_pb2 import Begin, End, Record

VERSION = 1
MAX_RECORD_BYTES = 64 * 2**20
_FIRST_LINE = re.compile(rb"roundhouse-backup ([1-9]\d{0,8})\n")
_WRAPPERS = {
    "gzip": rb"\x1f\x8b",
    "zip": rb"PK\x03\x04",
    "zstd": rb"\x28\xb5\x2f\xfd",
    "xz": rb"\xfd7zXZ",
    "bzip2": rb"BZh\d",
    "tar": rb"(?s).{257}ustar",
}
"""The magic numbers of the formats in which an operator may have packed a backup."""


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Record], None]]:
    """Yields a function that writes a record. The file appears atomically, readable only by its owner."""
    if path.exists() and not path.is_file():
        raise CannotRun(f"{path} is not a plain file, and a backup would take its place.")
    try:
        yield from _writing(path)
    except OSError as error:
        raise CannotRun(f"Cannot write {path}: {error.strerror}.") from error


def _writing(path: Path) -> Iterator[Callable[[Record], None]]:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".roundhouse-", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(b"roundhouse-backup %d\n" % VERSION)
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                written = 0

                def write(record: Record) -> None:
                    nonlocal written
                    data = record.SerializeToString()
                    if len(data) > MAX_RECORD_BYTES:
                        raise CannotRun(f"A record of {len(data)} bytes is too long for a backup.")
                    packed.write(len(data).to_bytes(4) + data)
                    written += 1

                write(Record(begin=Begin(id=secrets.token_hex(16), time=time.time())))
                yield write
                write(Record(end=End(records=written - 1)))
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def records(path: Path) -> Iterator[Record]:
    """The records from `begin` up to but without `end`. The file is verified only once all are read."""
    if not path.is_file():
        raise CannotRun(f"{path} is not a plain file. A backup is read twice, so it cannot come from a pipe.")
    try:
        with path.open("rb") as file, gzip.GzipFile(fileobj=file, mode="rb") as packed:
            _refuse_wrapper(file.peek(512))
            _check_version(file.readline(64))
            if not (record := _next(packed)).HasField("begin"):
                raise corrupt("its first record is missing")
            yield record
            count = 0
            while not (record := _next(packed)).HasField("end"):
                yield record
                count += 1
            # This read also makes gzip check its CRC.
            if packed.read(1) or count != record.end.records:
                raise corrupt("its last record does not match the others")
    except EOFError as error:
        raise CannotRun("The backup is truncated: it stops before its end. Copy it again.") from error
    except (gzip.BadGzipFile, zlib.error, DecodeError) as error:
        raise corrupt(str(error)) from error
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from error


def corrupt(cause: str) -> CannotRun:
    return CannotRun(f"The backup is corrupt: {cause}. Copy it again, in binary mode.")


def newer(what: str) -> CannotRun:
    return CannotRun(f"The backup is from a newer Roundhouse: {what}. Upgrade Roundhouse.")


def _refuse_wrapper(start: bytes) -> None:
    for tool, pattern in _WRAPPERS.items():
        if re.match(pattern, start):
            raise CannotRun(f"The file was packed with {tool}. If a backup is inside, unpack it first.")


def _check_version(line: bytes) -> None:
    if found := _FIRST_LINE.fullmatch(line):
        if int(found[1]) > VERSION:
            raise newer(f"it has version {int(found[1])}, and this one reads up to {VERSION}")
    elif b"roundhouse-backup" in line:
        raise corrupt("its first line is cut or changed")
    else:
        raise CannotRun(
            f"The file is {'not one' if line else 'empty, so not one'} that `roundhouse backup` wrote."
        )


def _next(packed: gzip.GzipFile) -> Record:
    length = int.from_bytes(_exactly(packed, 4))
    if length > MAX_RECORD_BYTES:
        raise corrupt(f"a record claims {length} bytes")
    return Record.FromString(_exactly(packed, length))


def _exactly(packed: gzip.GzipFile, length: int) -> bytes:
    if len(data := packed.read(length)) < length:
        raise EOFError
    return data
