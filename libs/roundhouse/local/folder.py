"""The data folder: one platform's games, logs and list of processes."""

import errno
import fcntl
import json
import os
import re
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NotRequired, TypedDict

from platformdirs import user_data_path

from roundhouse.local.errors import CannotRun

OPERATOR_SECRET = "ROUNDHOUSE_OPERATOR_SECRET"
LOCK_SECONDS = 2
"""Long enough for the processes of a platform that was just killed to release the lock."""
STATUS_BYTES = 16_384
"""The status file is padded to this, so that it can be overwritten when the disk is full."""
PROBE_BYTES = 65_536


class RunningProcess(TypedDict):
    name: str
    pid: int
    restarts: int
    trouble: NotRequired[str]
    """Only in the file, where a part that is down has pid 0. `DataFolder.status` moves it to `problems`."""


class Status(TypedDict):
    url: str
    grpc: str
    processes: list[RunningProcess]
    problems: NotRequired[list[str]]


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or user_data_path("roundhouse")).absolute()
        self.redis = self.path / "redis"
        self._archive = self.path / "archive.sqlite"
        self.logs = self.path / "logs"
        self._lock = self.path / "roundhouse.lock"
        self._status = self.path / "roundhouse.status"
        self._prefix = self.path / "roundhouse.prefix"
        self._secret = self.path / "operator.secret"
        self._damage = self.path / "roundhouse.damage"

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Creates and locks the folder. It stays locked while any process holds the yielded descriptor."""
        try:
            self._create()
            lock = os.open(self._lock, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise CannotRun(
                f"Cannot write to the data folder {self.path}: {error.strerror}. Choose another with --data."
            ) from error
        try:
            self._wait_for(lock)
            self._status.unlink(missing_ok=True)
            if problem := disk_problem(self.path):
                raise CannotRun(problem)
            yield lock
            self._status.unlink(missing_ok=True)
        finally:
            os.close(lock)

    def key_prefix(self) -> str:
        """The prefix of this folder's keys on a Redis that others may share."""
        if not self._prefix.exists():
            write_privately(self._prefix, f"roundhouse-{secrets.token_hex(6)}\n")
        prefix = self._prefix.read_text("utf-8-sig", errors="replace").strip()
        if not re.fullmatch(r"[\w-]{1,64}", prefix, re.ASCII):
            raise CannotRun(f"{self._prefix} should hold a key prefix: up to 64 letters, digits, _ and -.")
        return prefix

    def archive_url(self) -> str:
        """The environment's URL, or else a file in this folder. Empty if it is given as `NAME_FILE`."""
        if os.environ.get("ROUNDHOUSE_ARCHIVE_URL_FILE"):
            return ""
        return os.environ.get("ROUNDHOUSE_ARCHIVE_URL") or f"sqlite:///{self._archive}"

    def operator_secret(self, given: str) -> str:
        """The secret that the settings give, or else one that is stored in this folder."""
        source, secret = OPERATOR_SECRET, given
        if not secret:
            if not self._secret.exists():
                write_privately(self._secret, f"{secrets.token_urlsafe(32)}\n")
            source, secret = str(self._secret), self._secret.read_text("utf-8-sig", errors="replace").strip()
        if not re.fullmatch(r"[!-~]{16,256}", secret):
            raise CannotRun(f"{source} should hold a secret: 16 to 256 ASCII characters, with no spaces.")
        return secret

    def publish(self, status: Status) -> None:
        text = json.dumps(status).ljust(STATUS_BYTES)
        try:
            write_privately(self._status, text)
        except OSError:
            with self._status.open("r+") as file:
                file.write(text)
                file.truncate()

    def status(self) -> Status:
        try:
            with self._lock.open() as lock:
                if not _try_lock(lock.fileno(), fcntl.LOCK_SH):
                    status: Status = json.loads(self._status.read_bytes())
                    processes = status["processes"]
                    status["problems"] = [each.pop("trouble") for each in processes if "trouble" in each]
                    status["processes"] = [each for each in processes if each["pid"]]
                    return status
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            raise CannotRun(f"Cannot read the data folder {self.path}: {error}.") from error
        raise CannotRun(f"Roundhouse is not running on {self.path}. Start it with `roundhouse up`.")

    def report_damage(self, sentences: list[str]) -> None:
        """Records the data loss that a running platform has found, for `roundhouse status`."""
        if sentences:
            write_privately(self._damage, "\n".join(sentences))
        else:
            self._damage.unlink(missing_ok=True)

    def reported_damage(self) -> list[str]:
        try:
            return self._damage.read_text().splitlines()
        except FileNotFoundError:
            return []

    def _create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder with other uses, such as /tmp, keeps its permissions. Only our files are private.
        if not any(self.path.iterdir()) and self.path.stat().st_uid == os.getuid():
            self.path.chmod(self.path.stat().st_mode & 0o700)
        for folder in self.redis, self.logs:
            folder.mkdir(exist_ok=True)
            folder.chmod(0o700)

    def _wait_for(self, lock: int) -> None:
        deadline = time.monotonic() + LOCK_SECONDS
        while not _try_lock(lock, fcntl.LOCK_EX):
            if time.monotonic() > deadline:
                raise CannotRun(
                    f"The data folder {self.path} is locked: it is in use by another `roundhouse up`. "
                    "Stop that one, or choose another folder with --data."
                )
            time.sleep(0.05)


def disk_problem(folder: Path) -> str | None:
    """Why the folder cannot be written, if so. Tries a write, since a quota does not show as used space."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(PROBE_BYTES))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return f"The disk is full: {folder} takes no more data ({error.strerror}). Make room there."
        if error.errno in (errno.EROFS, errno.EIO):
            return f"The disk has failed: {folder} takes no more data ({error.strerror})."
    return None


def write_privately(path: Path, text: str) -> None:
    """Atomically replaces the file with one that only its owner can read."""
    temporary = path.with_name(f"{path.name}.new")
    with open(temporary, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)


def _try_lock(lock: int, kind: int) -> bool:
    try:
        fcntl.flock(lock, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
