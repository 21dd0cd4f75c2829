"""Pages in a real browser. A test fails if its pages throw, or break the content security policy."""

import json
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.gateway.visitor import Visitor
from tests.support.web.browser import launch
from tests.support.web.screens import DESKTOP, PHONE

TIMEOUT_MS = 60_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site(request):
    """The client's URL. WEB_URL can name a running one, such as that of `npm run dev`."""
    return os.environ.get("WEB_URL") or request.getfixturevalue("platform").url


@pytest.fixture(scope="module")
def browser():
    # Not for the session: while Playwright runs, its event loop keeps async tests from starting theirs.
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visitor(site):
    """Makes a guest who speaks plain HTTP, to set up a test."""
    made = []

    def visitor(name):
        made.append(Visitor(site, name))
        return made[-1]

    yield visitor
    for each in made:
        each.close()


@pytest.fixture
def new_page(browser, site):
    """Makes a page in a browser of its own: anonymous, or signed in as a visitor."""
    contexts, faults = [], []

    def note(message):
        # Chromium logs every refused call too, which is no fault of the page.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket")):
            faults.append(message.text)

    def new_page(player=None, *, phone=False, dark=False, locale="en", url=site):
        session = player and player.read("/v1/players/me") | {"token": player.token}
        storage = [{"name": "roundhouse.session", "value": json.dumps(session)}]
        context = browser.new_context(
            **(PHONE if phone else DESKTOP),
            base_url=url,
            color_scheme="dark" if dark else "light",
            locale=locale,
            reduced_motion="reduce",
            storage_state=player and {"cookies": [], "origins": [{"origin": url, "localStorage": storage}]},
        )
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", note)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack or thrown.error.message))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
