"""A TCP relay in front of a test's own server, which fails as a network does."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Inside `with`, `address` leads to the server's."""

    def __init__(self, server_address):
        host, port = server_address.removeprefix("http://").rsplit(":", 1)
        self._server = host, int(port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = f"http://{self.address}"
        self.sent = []
        """What the clients have written, a piece at a time."""
        self.statuses = []
        """The statuses of the server's HTTP responses, including the lost ones."""
        self.answers_to_lose = 0
        """How many of the next responses are dropped, by closing their connections."""
        self.down = False
        """New connections are closed at once."""
        self._sockets = []
        self._silenced = set()
        self._admitting = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Closes the listener and every connection."""
        _close(self._listener)
        self.cut()

    def cut(self):
        # A connection that was let in just before `down` was set must not slip past.
        with self._admitting:
            _close(*self._sockets)

    def silence(self):
        """The connections that are open now stay open, and carry nothing."""
        self._silenced.update(self._sockets)

    def requests(self, start):
        """The head of each request that begins with `start`."""
        return [piece.partition(b"\r\n\r\n")[0] for piece in self.sent if piece.startswith(start.encode())]

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                with self._admitting:
                    if self.down:
                        client.close()
                        continue
                    server = socket.create_connection(self._server)
                    for end in client, server:
                        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    self._sockets += client, server
                for ends in (client, server, self._on_request), (server, client, self._on_response):
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, sink, passes):
        with suppress(OSError):
            while (piece := source.recv(65536)) and passes(piece):
                if source not in self._silenced:
                    sink.sendall(piece)
        _close(source, sink)

    def _on_request(self, piece):
        self.sent.append(piece)
        return True

    def _on_response(self, piece):
        if piece.startswith(b"HTTP/1.1 "):
            self.statuses.append(int(piece[9:12]))
            if self.answers_to_lose:
                self.answers_to_lose -= 1
                return False
        return True


def _close(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
