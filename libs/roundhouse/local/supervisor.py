"""Keeps programs running: restarts one that dies or freezes, and stops them in reverse order."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from roundhouse.local.child import Child, Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import RunningProcess, disk_problem
from roundhouse.local.freezes import FreezeDetector

RESTART_DELAYS = (0, 0, 0, 0.5, 1, 2, 5, 10)
"""Seconds before a restart, by the number of quick exits in a row."""
STEADY_SECONDS = 10
"""A process that runs for this long ends a crash loop."""
START_ATTEMPTS = 3
STOP_SECONDS = 5
REPUBLISH_SECONDS = 1
NEVER_KILLED = "redis"
"""A frozen Redis only gets SIGCONT, since it may be in the middle of a write."""

log = logging.getLogger(__name__)


@dataclass
class _Supervised:
    """A program, and its current process."""

    program: Program
    child: Child | None
    restarts: int = 0
    quick_exits: int = 0
    restart_at: float = 0
    last_exit: str = ""


class Supervisor:
    def __init__(self, logs: Path, lock: int, publish: Callable[[list[RunningProcess]], None]) -> None:
        self._logs = logs
        self._lock = lock
        self._publish = publish
        self._published: list[RunningProcess] = []
        self._republish_at = 0.0
        self._entries: list[_Supervised] = []
        self._freezes = FreezeDetector()

    @contextmanager
    def running(self, programs: Iterable[Program]) -> Iterator[None]:
        first = len(self._entries)
        try:
            for program in programs:
                self._entries.append(_Supervised(program, Child(program, self._logs, self._lock)))
            yield
        finally:
            _stop([entry.child for entry in self._entries[first:] if entry.child])
            del self._entries[first:]

    def supervise(self, *, starting: bool) -> None:
        """Restart what has died or frozen. While `starting`, give up on a program that keeps dying."""
        frozen = dict(self._freezes.check([entry.child for entry in self._entries if entry.child]))
        for entry in self._entries:
            if entry.child and entry.child in frozen and entry.program.name == NEVER_KILLED:
                log.warning("%s %s. Telling it to go on.", entry.program.name, frozen[entry.child])
                entry.child.resume()
            elif entry.child and (ending := entry.child.ending() or frozen.get(entry.child)):
                _handle_exit(entry, entry.child, ending, starting)
            if entry.child is None and time.monotonic() >= entry.restart_at:
                self._restart(entry)
        self._publish_changes()

    def _restart(self, entry: _Supervised) -> None:
        try:
            entry.child = Child(entry.program, self._logs, self._lock)
            entry.restarts += 1
        except OSError as error:
            entry.restart_at = time.monotonic() + RESTART_DELAYS[-1]
            log.warning("Cannot restart %s yet: %s", entry.program.name, error)

    def _publish_changes(self) -> None:
        processes = list(map(_describe, self._entries))
        if processes == self._published or time.monotonic() < self._republish_at:
            return
        try:
            self._publish(processes)
        except OSError as error:
            if not self._republish_at:
                log.warning("`roundhouse status` will be out of date: %s", error)
            self._republish_at = time.monotonic() + REPUBLISH_SECONDS
        else:
            self._published, self._republish_at = processes, 0.0


def _describe(entry: _Supervised) -> RunningProcess:
    name, child = entry.program.name, entry.child
    process = RunningProcess(name=name, pid=child.pid if child else 0, restarts=entry.restarts)
    if child is None:
        process["trouble"] = f"{name} is not running: it {entry.last_exit}."
    elif entry.quick_exits > 1 and time.monotonic() - child.started <= STEADY_SECONDS:
        process["trouble"] = f"{name} keeps failing: it last {entry.last_exit}."
    return process


def _handle_exit(entry: _Supervised, child: Child, ending: str, starting: bool) -> None:
    child.kill()
    entry.child, entry.last_exit = None, ending
    name, now = entry.program.name, time.monotonic()
    if now - child.started > STEADY_SECONDS:
        entry.quick_exits = 0
    delay = RESTART_DELAYS[min(entry.quick_exits, len(RESTART_DELAYS) - 1)]
    entry.quick_exits += 1
    entry.restart_at = now + delay
    cause = f" {problem}" if (problem := disk_problem(child.log.parent.parent)) else ""
    if not starting:
        when = f"in {delay} s" if delay else "now"
        log.warning("%s %s. Restarting it %s. Its log is %s.%s", name, ending, when, child.log, cause)
    elif entry.quick_exits >= START_ATTEMPTS:
        raise CannotRun(
            f"{name} does not start: it {ending}.{cause} The end of {child.log}:\n{child.log_tail()}"
        )


def _stop(children: list[Child]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.kill(grace_seconds=deadline - time.monotonic())
