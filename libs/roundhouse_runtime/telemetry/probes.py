"""Serves `/livez`, `/readyz` and `/metrics` on their own port, from a thread so that workers can too."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from roundhouse_runtime.settings import SettingsError
from roundhouse_runtime.telemetry.watchdog import watchdog

ready = threading.Event()
"""Set once this process takes work."""
draining = threading.Event()
"""Set once this process has been told to stop."""
before_scrape: list[Callable[[], object]] = []


def serve_probes(listen: str) -> None:
    """Returns at once, and serves until the process ends."""
    host, _, port = listen.rpartition(":")

    class Server(ThreadingTCPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        allow_reuse_address = daemon_threads = True

    try:
        server = Server((host.strip("[]"), int(port)), _Probes)
    except OSError as error:
        raise SettingsError(f"Cannot listen at ROUNDHOUSE_METRICS_LISTEN={listen!r}: {error}.") from None
    threading.Thread(target=server.serve_forever, args=(60,), name="probes", daemon=True).start()


class _Probes(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        match self.path.partition("?")[0]:
            case "/metrics":
                for refresh in before_scrape:
                    refresh()
                self._respond(HTTPStatus.OK, generate_latest(), CONTENT_TYPE_PLAIN_0_0_4)
            case "/readyz" if draining.is_set() or not ready.is_set():
                self._respond(HTTPStatus.SERVICE_UNAVAILABLE, b"starting or draining\n")
            case "/readyz" | "/livez" if problem := watchdog.problem:
                self._respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{problem}\n".encode())
            case "/readyz" | "/livez":
                self._respond(HTTPStatus.OK, b"ok\n")
            case _:
                self._respond(HTTPStatus.NOT_FOUND, b"Try /livez, /readyz or /metrics.\n")

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Probes are too frequent to log."""

    def _respond(self, status: HTTPStatus, body: bytes, media_type: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
