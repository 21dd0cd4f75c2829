"""Keeps programs running: restarts one that dies or freezes, and stops them in reverse order."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from roundhouse.local.child import Child, Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import RunningProcess, disk_trouble
from roundhouse.local.freezes import FreezeDetector

RESTART_DELAYS = (0, 0, 0, 0.5, 1, 2, 5, 10)
"""Seconds before a restart, by the number of short lives in a row."""
STEADY_SECONDS = 10
"""A life this long ends a crash loop."""
START_ATTEMPTS = 3
STOP_SECONDS = 5
REPUBLISH_SECONDS = 1
NEVER_KILLED = "redis"
"""A frozen Redis is only told to go on, since it may be half way through a write."""

log = logging.getLogger(__name__)


@dataclass
class _Post:
    """A program, and the process that runs it at present."""

    program: Program
    child: Child | None
    restarts: int = 0
    short_lives: int = 0
    due: float = 0
    ending: str = ""
    """How its last process ended."""


class Supervisor:
    def __init__(self, logs: Path, lock: int, publish: Callable[[list[RunningProcess]], None]) -> None:
        self._logs = logs
        self._lock = lock
        self._publish = publish
        self._published: list[RunningProcess] = []
        self._republish_at = 0.0
        self._posts: list[_Post] = []
        self._freezes = FreezeDetector()

    @contextmanager
    def running(self, programs: Iterable[Program]) -> Iterator[None]:
        first = len(self._posts)
        try:
            for program in programs:
                self._posts.append(_Post(program, Child(program, self._logs, self._lock)))
            yield
        finally:
            _stop([post.child for post in self._posts[first:] if post.child])
            del self._posts[first:]

    def tend(self, *, starting: bool) -> None:
        """Restart what has died or frozen. While `starting`, give up on a program that keeps dying."""
        frozen = dict(self._freezes.check([post.child for post in self._posts if post.child]))
        for post in self._posts:
            if post.child and post.child in frozen and post.program.name == NEVER_KILLED:
                log.warning("%s %s. Telling it to go on.", post.program.name, frozen[post.child])
                post.child.resume()
            elif post.child and (ending := post.child.ending() or frozen.get(post.child)):
                _bury(post, post.child, ending, starting)
            if post.child is None and time.monotonic() >= post.due:
                self._restart(post)
        self._publish_changes()

    def _restart(self, post: _Post) -> None:
        try:
            post.child = Child(post.program, self._logs, self._lock)
            post.restarts += 1
        except OSError as error:
            post.due = time.monotonic() + RESTART_DELAYS[-1]
            log.warning("Cannot restart %s yet: %s", post.program.name, error)

    def _publish_changes(self) -> None:
        processes = list(map(_described, self._posts))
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


def _described(post: _Post) -> RunningProcess:
    name, child = post.program.name, post.child
    process = RunningProcess(name=name, pid=child.pid if child else 0, restarts=post.restarts)
    if child is None:
        process["trouble"] = f"{name} is not running: it {post.ending}."
    elif post.short_lives > 1 and time.monotonic() - child.started <= STEADY_SECONDS:
        process["trouble"] = f"{name} keeps failing: it last {post.ending}."
    return process


def _bury(post: _Post, child: Child, ending: str, starting: bool) -> None:
    child.end()
    post.child, post.ending = None, ending
    name, now = post.program.name, time.monotonic()
    if now - child.started > STEADY_SECONDS:
        post.short_lives = 0
    delay = RESTART_DELAYS[min(post.short_lives, len(RESTART_DELAYS) - 1)]
    post.short_lives += 1
    post.due = now + delay
    cause = f" {trouble}" if (trouble := disk_trouble(child.log.parent.parent)) else ""
    if not starting:
        when = f"in {delay} s" if delay else "now"
        log.warning("%s %s. Restarting it %s. Its log is %s.%s", name, ending, when, child.log, cause)
    elif post.short_lives >= START_ATTEMPTS:
        raise CannotRun(
            f"{name} does not start: it {ending}.{cause} The end of {child.log}:\n{child.last_words()}"
        )


def _stop(children: list[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.end(patience=deadline - time.monotonic())
