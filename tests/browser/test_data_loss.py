"""What players are told when the server has lost some of their play."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform, roundhouse
from tests.support.storage.helpers import said
from tests.support.system import AT_ONCE, archived, ended_game
from tests.support.web.game_page import bid, open_game, wait_for_version
from tests.support.web.screens import address, assert_usable

pytestmark = pytest.mark.long


def test_open_pages_drop_the_moves_that_a_restore_lost(tmp_path, new_page):
    file, clock = tmp_path / "backup", {"live": {"bank_seconds": 600}}
    with Platform(tmp_path / "old") as old, closing(Visitor(old.url, "Cleo")) as cleo:
        # The restore's own versions bring a game that lost few moves back to the version on its page.
        games = {lost: cleo.create(cleo, cleo, clock=clock) for lost in (1, 4)}
        for game in games.values():
            bid(cleo, game, "CP", 185)
        said(roundhouse("backup", file, "--data", old.data))
        pages = []
        for lost, game in games.items():
            for step in range(lost):
                bid(cleo, game, "CP", 190 + 5 * step)
            pages.append(open_game(new_page(cleo, url=old.url, phone=lost > 1), game))
            wait_for_version(pages[-1], cleo.read(game)["version"])
    said(roundhouse("restore", file, "--data", tmp_path / "new"))

    with Platform(tmp_path / "new", port=old.port):
        for page in pages:
            expect(page.locator(".game-banner")).to_contain_text("restored from a backup")
            expect(page.locator(".game-banner")).to_contain_text("The clocks are held")
            assert_usable(page)
        for page in pages:
            page.get_by_role("tab", name="Log").click()
            expect(page.locator(".game-line", has_text=" bids ")).to_have_text(["Cleo 1 bids $185 on CP."])


def test_a_lost_game_and_a_list_that_lacks_it_say_so(tmp_path, new_page):
    with Platform(tmp_path, **AT_ONCE) as first, closing(Visitor(first.url, "Cleo")) as cleo:
        game = ended_game(cleo)
        archived(tmp_path, 1)
        page = new_page(cleo, url=first.url, phone=True)
    (tmp_path / "archive.sqlite").unlink()

    with Platform(tmp_path, port=first.port):
        for path in "/", "/games?list=mine":
            page.goto(path)
            expect(page.get_by_text("this list may lack some of yours")).to_be_visible()
        expect(page.get_by_text("You have no games yet")).to_have_count(0)
        assert_usable(page)
        page.goto(address(game))
        expect(page.get_by_role("alert")).to_contain_text("archive lacks")
