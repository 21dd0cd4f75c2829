"""Containers simulated by local processes. Each has a loopback address of its own, as only Linux allows."""

import os
import random
import signal
import subprocess
from contextlib import suppress

from roundhouse.local.programs import REDIS, find


class Containers:
    def __init__(self, folder):
        self.folder = folder
        self._network = f"127.{random.SystemRandom().randrange(64, 255)}.{os.getpid() % 256}"
        self._addresses = {}
        self._running = {}

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for name in list(self._running):
            self.stop(name, signal.SIGKILL)
        for log in sorted(self.folder.glob("*.log")) if failure else ():
            print(f"--- {log.name}\n{log.read_text()[-3000:]}")

    def address(self, name):
        return self._addresses.setdefault(name, f"{self._network}.{len(self._addresses) + 1}")

    def home(self, name):
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def start(self, name, command, environment):
        with (self.folder / f"{name}.log").open("a") as log:
            self._running[name] = subprocess.Popen(
                command, env=environment, cwd=self.home(name), stdout=log, stderr=log, process_group=0
            )

    def passes(self, name, command, environment):
        """Runs a health check."""
        assert name not in self._running or self._running[name].poll() is None, f"{name} has exited"
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    def stop(self, name, how, seconds=60):
        """Returns the exit status."""
        process = self._running.pop(name)
        try:
            process.send_signal(how)
            return process.wait(seconds)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def redis_path():
    """A PATH like that of Redis's image."""
    return f"{find(REDIS).parent}:/usr/bin:/bin"
