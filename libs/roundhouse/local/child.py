"""One supervised process, which leaves nothing behind however it or its parent ends."""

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

LOG_BYTES = 10_000_000

# The program takes this shell's place, beside a watcher that reads a pipe to which nobody writes.
# The pipe closes when the parent ends, even by SIGKILL, and the watcher then kills the process group.
TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -s KILL 0) & exec "$@" 3<&-'


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    """Added to our own."""
    folder: Path | None = None
    before_start: Callable[[], None] | None = None
    """Runs before every start and restart, and may refuse it with CannotRun."""


class Child:
    def __init__(self, program: Program, logs: Path, lock: int) -> None:
        """Start the program. It shares the folder's `lock`, so no new platform starts while it lives."""
        if program.before_start:
            program.before_start()
        self.log = logs / f"{program.name}.log"
        if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        self._ticks, ticking = _pipe()
        self._has_ticked = False
        with ticking, self.log.open("ab") as output:
            self._log_start = output.tell()
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", TETHER, program.name, *program.command],
                env={**os.environ, **program.environment, PIPE_VARIABLE: pipe_name(ticking.fileno())},
                cwd=program.folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[lock, ticking.fileno()],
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
        """Let its stopped processes go on."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGCONT)

    def last_words(self, lines: int = 12) -> str:
        with self.log.open("rb") as output:
            output.seek(max(self._log_start, self.log.stat().st_size - 8192))
            return "\n".join(output.read().decode(errors="replace").splitlines()[-lines:])

    def ask_to_stop(self) -> None:
        self._process.terminate()
        self.resume()

    def end(self, patience: float = 0) -> None:
        """Wait that many seconds at most for the process to stop, then kill it and all that it started."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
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
