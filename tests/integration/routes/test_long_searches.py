"""Hard searches use only their sender's share, and stop when the sender has gone."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from roundhouse.client import Client
from roundhouse_rail.routes.position import Position
from roundhouse_routing.worker.long_searches import FIRST_TRY_SECONDS, SearchResult, search_while_wanted
from tests.support.routes.boards import SHORT_LINE, dense_board, small_board
from tests.support.waiting import eventually

ENDLESS = dense_board("DDDDDDDD", choices=200)


def long_searches(platform):
    """Each is a child of one of the worker's children."""
    found = []
    for consumer in psutil.Process(platform.pids["routing"]).children():
        with suppress(psutil.NoSuchProcess):
            found += consumer.children()
    return found


def calls_given_up(platform):
    lines = httpx.get(f"{platform.url}/metrics", trust_env=False).text.splitlines()
    return sum(
        float(line.split()[-1])
        for line in lines
        if line.startswith("roundhouse_requests_total") and '"FindRoutes"' in line and '"499"' in line
    )


def test_eight_hard_searches_run_one_at_a_time_and_stop_when_their_sender_hangs_up(platform):
    body, hung_up = json.dumps(ENDLESS), calls_given_up(platform)
    with Client(platform.url) as greedy, Client(platform.url) as other, ExitStack() as connections:
        head = f"POST /v1/routes HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {greedy.token}\r\n"
        for _ in range(8):
            connection = connections.enter_context(socket.create_connection(("127.0.0.1", platform.port)))
            connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        [search] = eventually(lambda: long_searches(platform))
        assert search.nice() > psutil.Process(platform.pids["routing"]).nice()

        assert other.routes(Position.from_json(small_board(12)).message()).optimal
        connections.close()
        eventually(lambda: calls_given_up(platform) == hung_up + 8)

        # The sender's next search queues behind any of the eight that is still wanted.
        seen = set()
        with ThreadPoolExecutor() as threads:
            easy = threads.submit(greedy.routes, Position.from_json(SHORT_LINE).message())
            eventually(lambda: seen.update(long_searches(platform)) or easy.done())
        assert easy.result().revenue == 50
        assert len(seen - {search}) <= 2


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_long_search_is_killed_once_it_is_not_wanted():
    before, during = set(psutil.Process().children()), set()

    def search(seconds):
        if seconds > FIRST_TRY_SECONDS:
            signal.pause()
        return SearchResult(b"so far", proven=False)

    def is_wanted():
        during.update(psutil.Process().children())
        return False

    assert search_while_wanted(search, 3600, is_wanted) is None
    [child] = during - before
    assert not child.is_running()
    assert (
        search_while_wanted(lambda seconds: SearchResult(b"%d" % seconds, False), 7, lambda: True).answer
        == b"7"
    )
