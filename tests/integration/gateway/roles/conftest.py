"""A platform of its own, which may send mail and webhooks to servers of ours."""

import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from roundhouse.local.ports import HOST, reserved_port
from tests.support.gateway.roles.clients import clients_for
from tests.support.platform import Platform


class Mailbox(dict):
    """The text of the last mail to each address."""

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self[envelope.rcpt_tos[0]] = mail.get_body("plain").get_content()
        return "250 OK"


class Listener(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="module")
def webhook_url():
    with ThreadingHTTPServer((HOST, 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def smtp():
    with reserved_port() as port:
        server = Controller(Mailbox(), HOST, port)
        server.start()
        yield server
        server.stop()


@pytest.fixture(scope="module")
def clients(tmp_path_factory, smtp, webhook_url):
    settings = {
        "ROUNDHOUSE_SMTP_URL": f"smtp://{HOST}:{smtp.port}",
        "ROUNDHOUSE_MAIL_FROM": "turns@example.com",
        "ROUNDHOUSE_PUBLIC_URL": "https://example.com",
        "ROUNDHOUSE_WEBHOOK_NETWORKS": HOST,
    }
    with (
        Platform(tmp_path_factory.mktemp("roles"), **settings) as platform,
        clients_for(platform, mails=smtp.handler, webhook_url=webhook_url) as clients,
    ):
        yield clients
