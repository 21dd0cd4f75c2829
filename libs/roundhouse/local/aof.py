"""Reads Redis's append-only files (AOF): a manifest, a base file and the incremental files after it."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
BLOCK_BYTES = 1 << 22

_NAME = re.compile(r"appendonly\.aof\.(\d+)\.(base|incr)\.(?:aof|rdb)")


class AofFile(NamedTuple):
    name: str
    number: int
    is_base: bool
    commands: int = 0
    """The file held at least this many commands at a clean stop. Only Redis 8 records that."""

    def manifest_line(self) -> str:
        return f"file {self.name} seq {self.number} type {'b' if self.is_base else 'i'}\n"


class CompletePrefix(NamedTuple):
    """The start of a file that holds whole commands and whole transactions."""

    size: int
    commands: int


def parse_name(name: str) -> AofFile | None:
    found = _NAME.fullmatch(name)
    return AofFile(name, int(found[1]), found[2] == "base") if found else None


def read_manifest(folder: Path) -> list[AofFile]:
    """The files that Redis would load. Raises FileNotFoundError, or ValueError for a corrupt manifest."""
    text, files = (folder / MANIFEST).read_text(), []
    for words in map(str.split, text.splitlines()):
        fields = dict(zip(words[::2], words[1::2], strict=True))
        if (file := parse_name(fields.get("file", ""))) is None or "type" not in fields:
            raise ValueError(words)
        if fields["type"] != "h":
            commands = int(fields.get("endoffset", 0)) - int(fields.get("startoffset", 0))
            files.append(file._replace(commands=max(commands, 0)))
    if not files or not text.endswith("\n") or files[-1].is_base:
        raise ValueError(text)
    return files


def find_files(folder: Path) -> list[AofFile]:
    """What a manifest would list: the newest base file, and every incremental one."""
    files = sorted(filter(None, (parse_name(path.name) for path in folder.glob("*"))), key=lambda f: f.number)
    return [file for file in files if file.is_base][-1:] + [file for file in files if not file.is_base]


def blocks(path: Path, start: int, end: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(start)
        while block := file.read(min(BLOCK_BYTES, end - file.tell())):
            yield block


def checksum(path: Path, size: int) -> int:
    crc = 0
    for block in blocks(path, 0, size):
        crc = zlib.crc32(block, crc)
    return crc


def complete_prefix(path: Path) -> CompletePrefix:
    if path.suffix == ".rdb":
        return CompletePrefix(path.stat().st_size, 0)
    whole, commands, in_transaction = CompletePrefix(0, 0), 0, False
    with path.open("rb") as file:
        while name := _read_command(file):
            commands += name != b"SELECT"
            in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
            if not in_transaction:
                whole = CompletePrefix(file.tell(), commands)
    return whole


def _read_command(file: BinaryIO) -> bytes:
    """Returns the next command's name. Empty at the end of the file, and for an incomplete command."""
    name = b""
    for _ in range(_length(file, b"*")):
        if (length := _length(file, b"$")) < 0 or (word := file.read(length + 2))[length:] != b"\r\n":
            return b""
        name = name or word[:length].upper()
    return name


def _length(file: BinaryIO, sign: bytes) -> int:
    line = file.readline(12)
    return int(line[1:]) if line[:1] == sign and line.endswith(b"\r\n") and line[1:-2].isdigit() else -1
