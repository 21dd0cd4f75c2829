"""A webhook's target and an SMTP server on loopback, and the deliveries that reach them."""

import asyncio
import email
import email.policy
import json
import re
import secrets
import socket
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network
from itertools import count
from typing import NamedTuple

from aiosmtpd.controller import Controller

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_notices.service.wiring import Deliveries
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_YOUR_TURN, Notice
from roundhouse_runtime.tasks import stop
from tests.support.paths import ROOT

LOOPBACK = (ip_network("127.0.0.1"),)


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    time: float

    @property
    def json(self):
        return json.loads(self.body)


class Target:
    """Gives the `answers` in order and then `usual`: a status, a status with headers, or a function."""

    def __init__(self, *answers, usual=204, tls=None):
        self.answers, self.usual, self.posts, self.closing = list(answers), usual, [], threading.Event()
        target = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                target.posts.append(Post(self.path, dict(self.headers), body, time.time()))
                answer = target.answers.pop(0) if target.answers else target.usual
                if callable(answer):
                    answer(target, self.wfile)
                    return
                status, headers = answer if isinstance(answer, tuple) else (answer, {})
                self.send_response_only(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, request, address):
                """Roundhouse hangs up on an answer that is too long."""

        self._server = Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def versions(self):
        return [post.json["data"].get("version") for post in self.posts]


def documented_check():
    """`is_genuine`, as docs/notifications.md gives it."""
    page, example = ROOT / "docs" / "notifications.md", {}
    exec(re.search(r"```python\n(import hmac.*?)```", page.read_text(), re.DOTALL)[1], example)
    return example["is_genuine"]


def silence(target, connection):
    target.closing.wait()


class Mails(list):
    """What an SMTP server took. It first gives its `refusals` to recipients, and `data_refusals` to mails."""

    def __init__(self):
        self.refusals, self.data_refusals, self.recipients, self.raw = [], [], [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return f"{self.refusals.pop(0)} not for {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.data_refusals:
            return f"{self.data_refusals.pop(0)} not this mail"
        self.recipients += envelope.rcpt_tos
        self.raw.append(envelope.content)
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def code(self):
        """No property, as the server reads each of its handler's attributes."""
        return re.search(r"code is (\d{8})", self[-1].get_content())[1]


@contextmanager
def smtp_server(**options):
    mails = Mails()
    with socket.create_server(("127.0.0.1", 0)) as free:
        mails.port = free.getsockname()[1]
    server = Controller(
        mails, "127.0.0.1", mails.port, server_hostname="mail.test", ready_timeout=60, **options
    )
    server.start()
    try:
        yield mails
    finally:
        server.stop()


class Deployment:
    """One platform's keys, over which any number of replicas may run."""

    def __init__(self, redis_url):
        self._place = redis_url, f"test-{secrets.token_hex(4)}"
        self.store = EventStore(*self._place)
        self._versions = count(1)

    @asynccontextmanager
    async def running(self, options, backoff=None):
        store = EventStore(*self._place)
        deliveries = Deliveries(store, options, backoff)
        task = asyncio.create_task(deliveries.run())
        try:
            yield deliveries
        finally:
            await stop(task)
            await store.close()

    async def notify(self, player, times=1, game="g", kind=NOTICE_KIND_YOUR_TURN, seconds_ago=0):
        for _ in range(times):
            notice = Notice(
                kind=kind, game=game, title="1882", text="Your turn.", game_version=next(self._versions)
            )
            notice.time = datetime.fromtimestamp(time.time() - seconds_ago, UTC).isoformat()
            await Feeds(self.store).append(player, [notice])

    async def is_idle(self):
        """It looks in the order in which work moves, or work could slip between the two looks."""
        return not await self.store.redis.keys(f"{self._place[1]}:*:due:deliveries") and not (
            await self.store.redis.keys(f"{self._place[1]}:*:errands:*")
        )
