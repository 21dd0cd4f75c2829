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
    def __init__(self, cause: str, folder: DataFolder) -> None:
        data = f" --data {shlex.quote(str(folder.path))}"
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

    def extend(self, extents: dict[str, Extent]) -> None:
        """Records larger extents of the same files, in place and unsynced, which spares Redis's disk.

        The record fits in one sector, so a crash leaves this one or an earlier one, which is also true.
        """
        self._record.touch(0o600)
        with self._record.open("r+b", buffering=0) as file:
            file.write(json.dumps(extents).encode().ljust(os.fstat(file.fileno()).st_size))

    def require_intact(self) -> None:
        if cause := self.damage():
            raise Damaged(cause, self._folder)

    def damage(self) -> str | None:
        recorded = self.recorded()
        try:
            files = aof.read_manifest(self.path)
        except FileNotFoundError:
            if any((self.path / file.name).stat().st_size for file in aof.find_files(self.path)):
                return f"the manifest {self.path / aof.MANIFEST} is missing"
            served = has_served(self._folder) and not (self._folder.path / "roundhouse.prefix").exists()
            return f"the append-only files in {self.path} are missing" if recorded or served else None
        except ValueError:
            return f"the manifest {self.path / aof.MANIFEST} is cut short or corrupt"
        return self.missing_data(files, recorded) or (
            self._checksum_mismatch(files, recorded) if recorded else self._cut_after_clean_stop(files)
        )

    def missing_data(self, files: list[aof.AofFile], extents: dict[str, Extent]) -> str | None:
        """Like `damage`, but checks only names and sizes."""
        for file in files:
            path, wanted = self.path / file.name, extents.get(file.name, Extent()).size
            if not path.exists():
                return f"the append-only file {path} is missing"
            if (size := path.stat().st_size) < wanted:
                return (
                    f"the append-only file {path} was cut short or replaced by an older copy: "
                    f"it has {size:,} bytes of the {wanted:,} that were acknowledged"
                )
        rewritten = base_number(file.name for file in files) > base_number(extents)
        if not rewritten and (gone := sorted(extents.keys() - {file.name for file in files})):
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
            files = aof.read_manifest(self.path)
        except (FileNotFoundError, ValueError):
            files = aof.find_files(self.path)
        # The first base file of a folder is empty, so its loss leaves no gap.
        files = [file for file in files if not (file.is_base and file.number == 1)]
        intact = []
        for file in files if files and (files[0].is_base or files[0].number == 1) else []:
            if not (path := self.path / file.name).exists():
                break
            size, whole = path.stat().st_size, aof.complete_prefix(path).size
            os.truncate(path, whole)
            intact.append(file)
            if whole < max(size, recorded.get(file.name, Extent()).size):
                break
        self._reset_to(intact)
        return copy

    def _checksum_mismatch(self, files: list[aof.AofFile], recorded: dict[str, Extent]) -> str | None:
        for file in files:
            path, extent = self.path / file.name, recorded.get(file.name, Extent())
            if aof.checksum(path, extent.size) != extent.crc:
                return f"the append-only file {path} is corrupt, or was replaced by another copy"
        return None

    def _cut_after_clean_stop(self, files: list[aof.AofFile]) -> str | None:
        """For a folder with no checksums yet."""
        if not self._offsets_count_commands():
            return None
        for file in files:
            path = self.path / file.name
            if file.commands and (found := aof.complete_prefix(path).commands) < file.commands:
                return (
                    f"the append-only file {path} was cut short: it has {found:,} commands of the "
                    f"{file.commands:,} that it had when Redis stopped"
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

    def _reset_to(self, files: list[aof.AofFile]) -> None:
        """Makes these the only files in the folder, the manifest and the checksums."""
        self.path.mkdir(exist_ok=True)
        for path in self.path.iterdir():
            if path.name not in {file.name for file in files}:
                path.unlink()
        if not files or not files[0].is_base:
            files = [aof.AofFile("appendonly.aof.1.base.aof", 1, True), *files]
        if files[-1].is_base:
            files = [*files, aof.AofFile("appendonly.aof.1.incr.aof", 1, False)]
        for file in files:
            (self.path / file.name).touch()
        write_privately(self.path / aof.MANIFEST, "".join(file.manifest_line() for file in files))
        self.record({file.name: Extent() for file in files})


def base_number(names: Iterable[str]) -> int:
    """The base file's number, which rises with every AOF rewrite."""
    return max((file.number for file in map(aof.parse_name, names) if file and file.is_base), default=0)


def has_served(folder: DataFolder) -> bool:
    return (folder.logs / "gateway.log").exists()
