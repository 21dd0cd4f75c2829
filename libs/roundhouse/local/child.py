"""One supervised process. Its whole process group ends when it or its parent does."""

import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path

from roundhouse_runtime.telemetry.watchdog import PIPE_VARIABLE, pipe_name

MAX_LOG_BYTES = 10_000_000
LOG_TAIL_LINES = 12

# The program takes this shell's place, beside a watcher that reads a pipe to which nobody writes.
# The pipe closes when the parent ends, even by SIGKILL, and the watcher then kills the process group.
_DIE_WITH_PARENT = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -s KILL 0) & exec "$@" 3<&-'


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    """Added to the supervisor's environment."""
    folder: Path | None = None
    before_start: Callable[[], None] | None = None
    """Runs before every start and restart, and may refuse it with CannotRun."""


class Child:
    def __init__(self, program: Program, logs: Path, lock: int) -> None:
        """Starts the program. It inherits the folder's `lock`, so no other platform starts while it lives."""
        if program.before_start:
            program.before_start()
        self.log = logs / f"{program.name}.log"
        if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        self._ticks, tick_writer = _pipe()
        self._has_ticked = False
        with tick_writer, self.log.open("ab") as output:
            self._log_start = output.tell()
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _DIE_WITH_PARENT, program.name, *program.command],
                env={**os.environ, **program.environment, PIPE_VARIABLE: pipe_name(tick_writer.fileno())},
                cwd=program.folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[lock, tick_writer.fileno()],
                start_new_session=True,
            )
        self.pid = self._process.pid
        self.started = time.monotonic()

    def ending(self) -> str | None:
        """How the process ended, or None while it lives."""
        code = self._process.poll()
        if code is None:
            return None
        if code == -signal.SIGXFSZ:
            return "was ended for writing past the limit on a file's size"
        return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"

    def is_silent(self) -> bool:
        """Whether its watchdog, having started, has not ticked since the last call."""
        ticked = bool(self._ticks.read(65536))
        self._has_ticked |= ticked
        return self._has_ticked and not ticked

    def resume(self) -> None:
        """Continues any stopped processes of its group."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGCONT)

    def log_tail(self) -> str:
        with self.log.open("rb") as output:
            output.seek(max(self._log_start, self.log.stat().st_size - 8192))
            return "\n".join(output.read().decode(errors="replace").splitlines()[-LOG_TAIL_LINES:])

    def terminate(self) -> None:
        self._process.terminate()
        self.resume()

    def kill(self, grace_seconds: float = 0) -> None:
        """Waits up to `grace_seconds` for the process to exit, then kills its process group."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace_seconds)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self._process.communicate()
        self._ticks.close()


def _pipe() -> tuple[FileIO, FileIO]:
    """Neither end blocks. The writing end's number is above those that the shell uses."""
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    os.set_blocking(writing, False)
    with FileIO(writing, "w"):
        return FileIO(reading), FileIO(fcntl.fcntl(writing, fcntl.F_DUPFD_CLOEXEC, 10), "w")
