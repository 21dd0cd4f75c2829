"""Progress through a long file, on standard error."""

import sys
import time
from collections.abc import Callable
from functools import cache

import click

_INITIAL_DELAY_SECONDS = 1.0
_BAR_WIDTH = 30


class Progress:
    """A bar on a terminal, and a line every few seconds elsewhere.

    No thread draws it, so it never slows a search that is being timed. `total` is called only if needed.
    """

    def __init__(self, total: Callable[[], int], clock: Callable[[], float] = time.monotonic) -> None:
        self._total = cache(total)
        self._clock = clock
        self._terminal = sys.stderr.isatty()
        self._due = clock() + _INITIAL_DELAY_SECONDS
        self._done = 0
        self._bar = ""

    def advance(self) -> None:
        self._done += 1
        if (now := self._clock()) < self._due:
            return
        self._due = now + (0.1 if self._terminal else 5)
        count = f"{self._done:,} of {self._total():,} positions"
        if self._terminal:
            self._bar = f"[{'#' * (_BAR_WIDTH * self._done // self._total()):<{_BAR_WIDTH}}] {count}"
            click.echo(f"\r{self._bar}", nl=False, err=True)
        else:
            click.echo(count, err=True)

    def echo(self, text: str, err: bool = False) -> None:
        """Print above the bar."""
        bar = self._bar
        if bar and (err or sys.stdout.isatty()):
            self.close()
        click.echo(text, err=err)
        if bar and not self._bar:
            self._bar = bar
            click.echo(bar, nl=False, err=True)

    def close(self) -> None:
        if self._bar:
            click.echo(f"\r{' ' * len(self._bar)}\r", nl=False, err=True)
            self._bar = ""
