"""Serving a request as HTTP/1.1 when it offers an upgrade that we do not take, such as `h2c`.

The parser stops at the end of any head with `Upgrade`, and Uvicorn then drops the body. So such a head is
parsed again without that header, and the body follows it.
"""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from roundhouse_gateway.api.limits import MAX_PIPELINED


class UpgradeDecliningConnection(HttpToolsProtocol):
    _plain_head = b""
    """While an upgrade is being declined, its request's head without the offer."""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        rest: bytes | memoryview = data
        try:
            while (end := self._parse(rest)) is not None and len(self.pipeline) <= MAX_PIPELINED:
                head, self._plain_head, rest = self._plain_head, b"", memoryview(rest)[end:]
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As Uvicorn's has.
                self._parse(head)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")

    def on_headers_complete(self) -> None:
        offers = self.parser.should_upgrade() and any(name == b"upgrade" for name, _ in self.headers)
        if offers and not self._should_upgrade():
            version = self.parser.get_http_version().encode()
            self._plain_head = b"%b %b HTTP/%b\r\n%b\r\n" % (
                self.parser.get_method(),
                self.url,
                version,
                b"".join(b"%b:%b\r\n" % field for field in self.headers if field[0] != b"upgrade"),
            )
        else:
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._plain_head:
            super().on_message_complete()

    def _should_upgrade(self) -> bool:
        return super()._should_upgrade() and self.parser.get_method() == b"GET"

    def _parse(self, data: bytes | memoryview) -> int | None:
        """If parsing stops at a declined upgrade, returns the offset at which that request's head ends."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._plain_head:
                return int(upgrade.args[0])
            if self._should_upgrade():
                self.handle_websocket_upgrade()
        return None
