"""The route finder, for people at a real table."""

import re

from playwright.sync_api import expect

from tests.support.web.game_page import button
from tests.support.web.rail_map_moves import pick
from tests.support.web.screens import assert_usable

LINK = "/routes#phase=2&corporation=CPR&trains=2&tiles=E7-8-4,G7-57-0&tokens=G7-0-CPR"


def earns(page, revenue):
    expect(page.get_by_text(f"Best run: ${revenue}", exact=True)).to_be_visible()


def test_a_board_is_built_on_a_phone_and_shared(new_page):
    page = new_page(phone=True)
    page.goto("/routes")
    earns(page, 0)
    assert_usable(page)

    # Each tile comes turned to meet the track beside it: here that of Prince Albert, the home of CNR.
    pick(page, "F8")
    button(page, "Tile 2").tap()
    earns(page, 40)
    button(page, "Remove tile").tap()
    earns(page, 0)
    pick(page, "G7")
    button(page, "Tile 57").tap()
    button(page, "CPR").tap()
    assert_usable(page)
    pick(page, "E7")
    button(page, "Tile 8").tap()
    earns(page, 50)
    button(page, "Turn").tap()
    earns(page, 0)
    button(page, "Undo").tap()
    earns(page, 50)
    button(page, "Done").tap()
    button(page, "Add: 3-train").tap()
    button(page, "Remove: 2-train").tap()
    button(page, "CPR").tap()
    button(page, "Share").tap()

    friend = new_page()
    friend.goto(page.get_by_role("textbox", name="Link").input_value())
    earns(friend, 50)
    expect(friend.get_by_role("list", name="Routes").get_by_role("listitem")).to_contain_text(["3-train"])
    expect(friend.locator("[data-token='G7 CPR']")).to_be_attached()
    expect(button(friend, "CPR")).to_have_attribute("aria-pressed", "true")
    expect(page).to_have_url(friend.url)
    assert_usable(friend)


def test_the_phase_changes_what_a_red_area_pays_and_a_reload_keeps_it(page):
    page.goto("/routes#phase=2&corporation=GT&trains=2&tiles=C3-57-2&tokens=C3-0-GT")
    earns(page, 20 + 30)

    button(page, "5").click()
    earns(page, 20 + 60)
    page.reload()
    earns(page, 20 + 60)


def test_tokens_stay_on_the_board_only_where_there_is_room(page):
    page.goto("/routes#phase=5&corporation=GT&trains=2&tiles=J10-R1-1&tokens=J10-0-GT,J10-1-QLL")
    pick(page, "J10")
    button(page, "Tile R2").click()
    expect(page.locator("[data-token]")).to_have_count(2)

    page.get_by_role("group", name="Stations").get_by_role("button", name="Neutral token").click()

    expect(page.get_by_text("GT has no station on the map.")).to_be_visible()
    expect(page).to_have_url(re.compile("tokens=J10-0-QLL,J10-0-neutral$"))


def test_a_bad_link_says_what_is_wrong_and_loses_nothing(page):
    page.goto("/routes#%")
    expect(page.get_by_role("alert")).to_contain_text("This link cannot be opened.")
    page.goto(LINK)
    earns(page, 50)

    page.goto(LINK.replace("phase=2", "phase=<b>9"))
    expect(page.get_by_role("alert")).to_contain_text("There is no phase “<b>9”.")
    earns(page, 50)


def test_a_search_that_is_no_longer_wanted_is_aborted(page):
    page.route("**/v1/routes", lambda route: None)
    with page.expect_request("**/v1/routes"):
        page.goto("/routes")

    with page.expect_event(
        "requestfailed", lambda request: request.url.endswith("/v1/routes"), timeout=20_000
    ):
        page.get_by_role("link", name="Roundhouse").click()
