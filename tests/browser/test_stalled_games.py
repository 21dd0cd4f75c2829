"""A move that is stored while the service that must follow it up is frozen."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from roundhouse.local.folder import DataFolder
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.parking import MAX_FAILURES, run_or_park
from roundhouse_eventstore.streams.store import EventStore
from tests.support.gateway.outages import frozen
from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform
from tests.support.web.game_page import open_game, wait_for_version
from tests.support.web.rail_moves import make
from tests.support.web.screens import assert_usable

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def own_platform(tmp_path_factory, redis_url):
    with Platform(tmp_path_factory.mktemp("stalled"), ROUNDHOUSE_REDIS_URL=redis_url) as running:
        yield running


@pytest.fixture
def cleo(own_platform):
    with closing(Visitor(own_platform.url, "Cleo")) as guest:
        yield guest


def before_a_hand_over(cleo):
    """A game, the listed move that market hands over to operations, and the version at which that settles."""
    trial, game = (cleo.create(cleo, cleo, options={"rail": {"bonus_share": "CPR"}}) for _ in range(2))
    chance = random.Random(8)
    while True:
        listed = cleo.read(f"{trial}/moves")
        chosen = chance.choice(listed["moves"])
        settled = cleo.move(trial, chosen["move"]).json()["version"]
        if settled > listed["version"] + 1:
            return game, chosen, settled
        cleo.move(game, chosen["move"]).raise_for_status()


def make_and_get_202(page, listed):
    with page.expect_response(
        lambda response: response.request.method == "POST" and "/moves" in response.url
    ) as sent:
        make(page, listed)
    assert sent.value.status == 202


def test_a_stored_move_shows_once_it_has_settled(own_platform, cleo, new_page):
    game, listed, settled = before_a_hand_over(cleo)
    page = open_game(new_page(cleo, url=own_platform.url), game)
    with frozen(own_platform, "operations"):
        make_and_get_202(page, listed)
    wait_for_version(page, settled)
    expect(page.locator(".full-screen")).to_have_attribute("data-status", "active")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_parked_game_says_so(own_platform, cleo, new_page, redis_url):
    game, listed, _ = before_a_hand_over(cleo)
    page = open_game(new_page(cleo, url=own_platform.url, phone=True), game)

    async def fault(game):
        raise RuntimeError("a fault in the rules")

    async def park():
        store = EventStore(redis_url, DataFolder(own_platform.data).key_prefix())
        for _ in range(MAX_FAILURES):
            await run_or_park(GameLog(store), "operations", game.split("/")[-1], fault)
        await store.close()

    # Playwright holds this thread's event loop.
    with frozen(own_platform, "operations"), ThreadPoolExecutor() as pool:
        make_and_get_202(page, listed)
        pool.submit(asyncio.run, park()).result()
    expect(page.get_by_text("A fault in the server has stopped this game")).to_be_visible()
    assert_usable(page)
