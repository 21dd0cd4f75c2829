"""A real `roundhouse up`, driven from outside."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from roundhouse.local.folder import DataFolder
from tests.support.waiting import eventually

ROUNDHOUSE = (sys.executable, "-m", "roundhouse")


def environment(**settings):
    """The current environment without the developer's own Roundhouse settings, and with no rate limits."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDHOUSE_")}
    return ours | {"ROUNDHOUSE_RATE_LIMIT": "off"} | settings


def roundhouse(*arguments, **settings):
    """Run a command to its end."""
    command = [*ROUNDHOUSE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


class Platform:
    """A platform that is ready inside `with`. `settings` are environment variables."""

    def __init__(self, data, *, port=0, cwd=None, command=ROUNDHOUSE, options=(), **settings):
        self.data = Path(cwd or "", data)
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115 (closed by __exit__)
        self.process = subprocess.Popen(
            [*command, "up", "--port", str(port), "--data", str(data), *options],
            env=environment(**settings),
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )

    def __enter__(self):
        try:
            announcement = self.process.stdout.readline()
            assert announcement, f"`roundhouse up` failed:\n{self.errors()}"
        except BaseException:
            self.__exit__()
            raise
        self.url = announcement.split()[-1]
        self.port = httpx.URL(self.url).port
        self.grpc = DataFolder(self.data).status()["grpc"]
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.process.kill()
            self.process.stdout.close()
            self._errors.close()

    @property
    def pids(self):
        return {process["name"]: process["pid"] for process in DataFolder(self.data).status()["processes"]}

    def errors(self):
        """What `up` has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def is_ready(self):
        try:
            return httpx.get(f"{self.url}/readyz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def kill(self, name):
        """`kill -9` one process, and return once another has taken its place, ready or not."""
        victim = self.pids[name]
        os.kill(victim, signal.SIGKILL)
        eventually(lambda: self.pids.get(name, victim) != victim)

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        return self.process.wait(30)
