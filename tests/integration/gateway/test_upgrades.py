"""A request that offers an upgrade to anything but a WebSocket is served as HTTP/1.1."""

import json
import shutil
import socket
import subprocess
from http.client import parse_headers

import pytest

from roundhouse.local.ports import HOST

H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"
OFFERS = {
    "h2c": H2C,
    "unknown": b"Connection: upgrade\r\nUpgrade: TLS/1.2, other\r\n",
    "a socket by POST": b"Connection: upgrade\r\nUpgrade: websocket\r\n",
}
BODY = b'{"name": "Ada"}'
SIZED = b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY)
POST = b"POST /v1/players HTTP/1.1\r\nHost: x\r\n"

JAVA = """
import java.net.URI;
import java.net.http.*;

class Post {
    public static void main(String[] arguments) throws Exception {
        var client = HttpClient.newHttpClient();
        var body = HttpRequest.BodyPublishers.ofString(arguments[1]);
        var request = HttpRequest.newBuilder(URI.create(arguments[0])).POST(body).build();
        for (int sent = 0; sent < 2; sent++) {
            System.out.println(client.send(request, HttpResponse.BodyHandlers.ofString()).statusCode());
        }
    }
}
"""


@pytest.fixture
def connection(platform):
    with socket.create_connection((HOST, platform.port), timeout=30) as opened:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with opened.makefile("rwb") as stream:
            yield stream


def send(connection, data):
    connection.write(data)
    connection.flush()


def status(connection):
    line, headers = connection.readline(), parse_headers(connection)
    connection.read(int(headers.get("content-length", 0)))
    return int(line.split()[1])


@pytest.mark.parametrize("body", [SIZED, CHUNKED], ids=["sized", "chunked"])
@pytest.mark.parametrize("offer", OFFERS)
def test_the_body_is_read_and_the_connection_is_kept(connection, offer, body):
    request = POST + OFFERS[offer] + body
    send(connection, request + b"GET /livez HTTP/1.1\r\nHost: x\r\n" + H2C + b"\r\n" + request)
    assert [status(connection) for _ in range(3)] == [201, 200, 201]

    for byte in request:
        send(connection, bytes([byte]))
    assert status(connection) == 201


def test_a_body_may_wait_for_100_continue(connection):
    send(connection, POST + H2C + b"Expect: 100-continue\r\n" + SIZED.removesuffix(BODY))
    assert status(connection) == 100

    send(connection, BODY)
    assert status(connection) == 201


def test_a_request_that_also_asks_to_close_keeps_its_body(connection):
    send(connection, POST + b"Connection: close, upgrade\r\nUpgrade: h2c\r\n" + SIZED)

    assert (status(connection), connection.read()) == (201, b"")


def test_a_broken_body_is_still_refused(connection):
    send(connection, POST + H2C + b"Transfer-Encoding: chunked\r\n\r\nno size\r\n")

    assert status(connection) == 400


def test_curl_may_ask_for_http2(platform):
    curl = shutil.which("curl")
    if not curl or "HTTP2" not in subprocess.check_output([curl, "--version"], text=True):
        pytest.skip("no curl with HTTP/2")
    command = [curl, "-sS", "--noproxy", "*", "--http2", "-d", BODY, f"{platform.url}/v1/players"]

    assert json.loads(subprocess.check_output(command))["token"]


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")
def test_javas_client_works_with_its_defaults(platform, tmp_path):
    (tmp_path / "Post.java").write_text(JAVA)
    command = ["java", tmp_path / "Post.java", f"{platform.url}/v1/players", BODY]

    assert subprocess.check_output(command, text=True).split() == ["201", "201"]
