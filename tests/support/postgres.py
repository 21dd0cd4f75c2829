"""A real PostgreSQL on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from roundhouse.local.ports import reserved_port
from roundhouse.local.programs import Requirement, find
from tests.support.waiting import eventually

POSTGRES = Requirement(
    "PostgreSQL", "postgresql", ("postgres",), oldest=13, advice="Install PostgreSQL's server."
)
NOBODY = 65534


class Postgres:
    def __init__(self, folder, port):
        self._folder, self._port = folder, port
        self._programs = find(POSTGRES).resolve().parent
        self._as = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses root.
            os.chown(folder, NOBODY, NOBODY)
            self._as |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            self._programs = _open_to_all(self._programs, folder)
        options = ["--username=roundhouse", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8"]
        subprocess.run([self._programs / "initdb", *options, "data"], check=True, **self._as)

    def url(self, database="postgres"):
        return f"postgresql://roundhouse@127.0.0.1:{self._port}/{database}"

    def new_database(self, name):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self._port), "-k", "", "-F"]
        self._process = subprocess.Popen([self._programs / "postgres", *options], **self._as)
        eventually(self._answers)

    def crash(self):
        """With no checkpoint, so the next start recovers from the log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL has ended"
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


def _open_to_all(programs, folder):
    """An installation in root's own cache is copied to where the server's user can run it."""
    if all(each.stat().st_mode & 0o001 for each in (programs, *programs.parents)):
        return programs
    return shutil.copytree(programs.parent, folder / "programs", symlinks=True) / programs.name


@contextmanager
def running_postgres():
    # Not in pytest's folders, which only their owner may enter.
    with tempfile.TemporaryDirectory() as folder, reserved_port() as port:
        server = Postgres(Path(folder), port)
        server.start()
        try:
            yield server
        finally:
            server.crash()
