"""Loopback ports that stay reserved while the process behind one starts or restarts."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from roundhouse.local.errors import CannotRun

HOST = "127.0.0.1"


@contextmanager
def reserved_port(wanted: int = 0, option: str = "--port") -> Iterator[int]:
    """Reserves the `wanted` port, or any free one, for a child to listen on.

    Linux never assigns a bound port as a free one, yet lets a server bind it by number as long as the first
    socket does not listen. Other systems allow no second binding, so there the port is only tested.
    """
    with socket.socket() as placeholder, socket.socket(socket.AF_UNIX) as claim:
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            placeholder.bind((HOST, wanted))
            port: int = placeholder.getsockname()[1]
            if sys.platform == "linux":
                # Two platforms that name one port could both bind it. Only one can bind this name.
                claim.bind(f"\0roundhouse-port-{port}")
            else:
                placeholder.close()
        except OSError as error:
            problem = "is already in use" if error.errno == errno.EADDRINUSE else f"is closed to us ({error})"
            raise CannotRun(f"Port {wanted} {problem}. Choose another with {option}.") from error
        yield port
