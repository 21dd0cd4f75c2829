"""A loopback proxy in front of one of the run's own servers, on the run's event loop."""

import asyncio

from roundhouse.local.ports import HOST


class Proxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._ends = set()

    async def start(self):
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(lambda: _Near(self._ends, self._server_port), HOST, 0)
        self.address = f"{HOST}:{self._listener.sockets[0].getsockname()[1]}"

    def stop(self):
        self._listener.close()
        self.cut()

    def cut(self):
        for end in list(self._ends):
            end.transport.abort()

    def silence(self):
        """The connections that are open now never carry anything again, and neither side is told."""
        for end in self._ends:
            end.mute = True

    def lose_answers(self):
        """On the connections that are open now, requests still arrive."""
        for end in self._ends:
            end.mute |= not isinstance(end, _Near)


class _End(asyncio.Protocol):
    def __init__(self, ends, other=None):
        self.ends, self.other, self.mute = ends, other, False

    def connection_made(self, transport):
        self.transport = transport
        self.ends.add(self)

    def data_received(self, data):
        if not self.mute and not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, error):
        self.ends.discard(self)
        if self.other and not self.mute:
            self.other.transport.close()


class _Near(_End):
    """The client's side."""

    def __init__(self, ends, server_port):
        super().__init__(ends)
        self._server_port, self._early = server_port, []

    def connection_made(self, transport):
        super().connection_made(transport)
        self._joining = asyncio.create_task(self._join())

    def data_received(self, data):
        if self.other:
            super().data_received(data)
        else:
            self._early.append(data)

    async def _join(self):
        connect = asyncio.get_running_loop().create_connection
        try:
            _, self.other = await connect(lambda: _End(self.ends, self), HOST, self._server_port)
        except OSError:
            self.transport.abort()
            return
        for data in self._early:
            self.data_received(data)
        if self.transport.is_closing():
            self.other.transport.close()
