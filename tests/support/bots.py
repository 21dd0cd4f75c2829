"""A real bots worker."""

import subprocess
import sys
from contextlib import contextmanager

from tests.support.platform import environment


@contextmanager
def bots_worker(settings):
    ours = {"redis_url": settings.redis_url, "prefix": settings.prefix, "redis_replicas": "0"}
    ours |= {f"{service}_address": address for service, address in settings.addresses.items()}
    ours["service_secret"] = settings.service_secret
    variables = environment(**{f"ROUNDHOUSE_{name.upper()}": value for name, value in ours.items()})
    with subprocess.Popen([sys.executable, "-m", "roundhouse_bots"], env=variables) as worker:
        try:
            yield
        finally:
            worker.kill()
