"""Checks that a data folder's Redis files hold every acknowledged write, before Redis opens them.

Redis starts empty without its manifest, and treats a file truncated anywhere as a torn last write. So `up`
records the size and checksum of the acknowledged part of each file, outside Redis's folder.
"""

import json
import os
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from roundhouse.local import aof
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder, write_privately


class Extent(NamedTuple):
    """A file's first `size` bytes."""

    size: int = 0
    crc: int = 0


class Damaged(CannotRun):
    def __init__(self, cause: str, folder: DataFolder | None) -> None:
        data = f" --data {shlex.quote(str(folder.path))}" if folder else ""
        super().__init__(
            f"Redis has lost acknowledged data: {cause}. Nothing was changed. Do one of these:\n"
            "- put back what is missing, if you have it;\n"
            f"- restore a backup: roundhouse restore BACKUP{data}\n"
            f"- go on with what is left: roundhouse accept-loss{data}"
        )


class RedisFiles:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.path = folder.redis / aof.FOLDER
        self._record = folder.path / "redis.checksums"

    def recorded(self) -> dict[str, Extent]:
        """Empty for a new folder, and for one that only an older release has served."""
        try:
            return {
                name: Extent(*map(int, each)) for name, each in json.loads(self._record.read_text()).items()
            }
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            return {}

    def record(self, extents: dict[str, Extent]) -> None:
        write_privately(self._record, json.dumps(extents))

    def require_intact(self) -> None:
        if cause := self.damage():
            raise Damaged(cause, self._folder)

    def damage(self) -> str | None:
        recorded = self.recorded()
        try:
            parts = aof.read_manifest(self.path)
        except FileNotFoundError:
            if any((self.path / part.name).stat().st_size for part in aof.find_files(self.path)):
                return f"the manifest {self.path / aof.MANIFEST} is missing"
            served = has_served(self._folder) and not (self._folder.path / "roundhouse.prefix").exists()
            return f"the append-only files in {self.path} are missing" if recorded or served else None
        except ValueError:
            return f"the manifest {self.path / aof.MANIFEST} is cut short or corrupt"
        return self.missing_data(parts, recorded) or (
            self._checksum_mismatch(parts, recorded) if recorded else self._cut_after_clean_stop(parts)
        )

    def missing_data(self, parts: list[aof.AofFile], extents: dict[str, Extent]) -> str | None:
        """Like `damage`, but checks only names and sizes."""
        for part in parts:
            path, wanted = self.path / part.name, extents.get(part.name, Extent()).size
            if not path.exists():
                return f"the append-only file {path} is missing"
            if (size := path.stat().st_size) < wanted:
                return (
                    f"the append-only file {path} was cut short or replaced by an older copy: "
                    f"it has {size:,} bytes of the {wanted:,} that were acknowledged"
                )
        rewritten = base_number(part.name for part in parts) > base_number(extents)
        if not rewritten and (gone := sorted(extents.keys() - {part.name for part in parts})):
            return f"the manifest in {self.path} is an older copy, which does not list {gone[0]}"
        return None

    def set_aside(self) -> Path | None:
        """Leaves the folder with an empty Redis. Returns where the old files were copied."""
        copy = self._save_copy()
        self._reset_to([])
        return copy

    def repair(self) -> Path | None:
        """Keeps everything before the first gap, since later commands depend on it. Returns the old copy."""
        copy, recorded = self._save_copy(), self.recorded()
        try:
            parts = aof.read_manifest(self.path)
        except (FileNotFoundError, ValueError):
            parts = aof.find_files(self.path)
        # The first base file of a folder is empty, so its loss leaves no gap.
        parts = [part for part in parts if not (part.is_base and part.number == 1)]
        intact = []
        for part in parts if parts and (parts[0].is_base or parts[0].number == 1) else []:
            if not (path := self.path / part.name).exists():
                break
            size, whole = path.stat().st_size, aof.complete_prefix(path).size
            os.truncate(path, whole)
            intact.append(part)
            if whole < max(size, recorded.get(part.name, Extent()).size):
                break
        self._reset_to(intact)
        return copy

    def _checksum_mismatch(self, parts: list[aof.AofFile], recorded: dict[str, Extent]) -> str | None:
        for part in parts:
            path, extent = self.path / part.name, recorded.get(part.name, Extent())
            if aof.checksum(path, extent.size) != extent.crc:
                return f"the append-only file {path} is corrupt, or was replaced by another copy"
        return None

    def _cut_after_clean_stop(self, parts: list[aof.AofFile]) -> str | None:
        """For a folder with no checksums yet."""
        if not self._offsets_count_commands():
            return None
        for part in parts:
            path = self.path / part.name
            if part.commands and (found := aof.complete_prefix(path).commands) < part.commands:
                return (
                    f"the append-only file {path} was cut short: it has {found:,} commands of the "
                    f"{part.commands:,} that it had when Redis stopped"
                )
        return None

    def _offsets_count_commands(self) -> bool:
        """The manifest's offsets also count bytes after a crash, an upgrade of Redis or a replica's sync."""
        log = self._folder.logs / "redis.log"
        if not log.exists() or log.with_suffix(".log.old").exists():
            return False
        text = log.read_text(errors="replace")
        starts = re.findall(r"Redis version=(\S+)", text)
        return (
            len(set(starts)) == 1
            and len(starts) == text.count("ready to exit")
            and "asks for synchronization" not in text
        )

    def _save_copy(self) -> Path | None:
        if not any(self.path.glob("*")):
            return None
        copy = Path(
            tempfile.mkdtemp(prefix=f"redis.damaged-{time.strftime('%Y%m%d')}-", dir=self._folder.path)
        )
        shutil.copytree(self.path, copy / aof.FOLDER)
        return copy

    def _reset_to(self, parts: list[aof.AofFile]) -> None:
        """Makes these the only files in the folder, the manifest and the checksums."""
        self.path.mkdir(exist_ok=True)
        for path in self.path.iterdir():
            if path.name not in {part.name for part in parts}:
                path.unlink()
        if not parts or not parts[0].is_base:
            parts = [aof.AofFile("appendonly.aof.1.base.aof", 1, True), *parts]
        if parts[-1].is_base:
            parts = [*parts, aof.AofFile("appendonly.aof.1.incr.aof", 1, False)]
        for part in parts:
            (self.path / part.name).touch()
        write_privately(self.path / aof.MANIFEST, "".join(part.manifest_line() for part in parts))
        self.record({part.name: Extent() for part in parts})


def base_number(names: Iterable[str]) -> int:
    """The base file's number, which rises with every AOF rewrite."""
    return max((part.number for part in map(aof.parse_name, names) if part and part.is_base), default=0)


def has_served(folder: DataFolder) -> bool:
    return (folder.logs / "gateway.log").exists()
