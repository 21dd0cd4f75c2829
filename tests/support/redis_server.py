"""A real Redis, obtained and configured as `roundhouse up` does it."""

from contextlib import contextmanager

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from roundhouse.local.redis_server import managed_redis
from roundhouse.local.supervisor import Supervisor
from tests.support.waiting import eventually


@contextmanager
def running_redis(path):
    """Yields the URL."""
    folder = DataFolder(path)
    with folder.locked() as lock, reserved_port() as port:
        store = managed_redis(folder, port)
        supervisor = Supervisor(folder.logs, lock, publish=lambda processes: None)
        with supervisor.running(store.programs):
            eventually(lambda: supervisor.supervise(starting=True) or store.trouble() is None)
            yield store.url
