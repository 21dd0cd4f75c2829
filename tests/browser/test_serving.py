"""The gateway serves the client whole, under a strict policy, and small."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.paths import ROOT
from tests.support.web.screens import address, assert_usable

PAGES = ROOT / "gateway/web/src/shell/Pages.tsx"


@pytest.mark.parametrize("path", re.findall(r'^  "(/.*?)": ', PAGES.read_text(), re.MULTILINE))
def test_every_page_of_the_client_can_be_opened_by_its_address(site, path):
    answer = httpx.get(site + re.sub(r":\w+\??", "x", path), trust_env=False)

    assert '<div id="app">' in answer.text
    assert (
        "default-src 'none'; script-src 'self'; style-src 'self';"
        in answer.headers["Content-Security-Policy"]
    )


def test_the_policy_stops_a_script_that_was_slipped_into_the_page(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site)
        slip = "document.body.insertAdjacentHTML('beforeend', '<img src=x onerror=\"window.ran = 1\">')"

        assert "TrustedHTML" in page.evaluate(
            f"() => {{ try {{ {slip} }} catch (error) {{ return error.message }} }}"
        )


def test_an_unknown_page_says_so(page):
    page.goto("/tournaments/no/such/page")

    expect(page.get_by_role("heading", name="There is no such page")).to_be_visible()
    assert_usable(page)


def test_a_game_opens_live(new_page, visitor):
    anna = visitor("Anna")
    game = anna.create(anna, anna)
    page = new_page(anna)
    page.goto(address(game))
    root = page.locator(".full-screen")
    expect(root).to_have_attribute("data-status", "active")

    version = anna.move(game, {"rail": {"pass_turn": {}}}).json()["version"]

    expect(root).to_have_attribute("data-version", str(version))
