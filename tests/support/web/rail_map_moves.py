"""Makes a listed move on a rail map by clicking, in English. Nothing here waits for the response."""

import re

from playwright.sync_api import expect

IS_VISIBLE = """(target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def make(page, listed_move):
    """`listed_move` is as in the answer of `GET /v1/games/{id}/moves`."""
    ((kind, move),) = listed_move["move"]["rail"].items()
    match kind:
        case "lay_tile":
            _lay(page, move)
        case "lay_private_tile":
            control(page, f"Lay a tile with {move['private']}").click()
            _lay(page, move)
        case "place_token":
            _place(page, move)
        case "lift_station":
            control(page, "Move a station with ").click()
            control(page, rf"(.* \()?{move['hex']}\b").click()
            control(page, "Lift the station").click()
        case "finish_building":
            control(page, re.escape(listed_move["label"])).click()
        case "run_trains":
            control(page, "Run for").click()
        case _:
            raise ValueError(f"{kind} is not made on the map")


def control(page, start):
    """The button among the map's controls whose name starts with this pattern."""
    return page.locator(".map-controls").get_by_role("button", name=re.compile(f"^{start}"))


def target(page, place):
    """A highlighted hex, such as `G7`, or stop, such as `G7/0`."""
    return page.locator(f'[data-target="{place}"]')


def pick(page, place):
    if not target(page, place).evaluate(IS_VISIBLE):
        page.get_by_role("button", name="Show the whole map").click()
    target(page, place).click()


def _open_map(page):
    if not page.locator(".map-frame").count():
        page.get_by_role("tab", name="Map", exact=True).click()


def _lay(page, move):
    _open_map(page)
    pick(page, move["hex"])
    control(page, rf"Tile {move['tile']}\b").click()
    drawn = page.locator(f'[data-hex="{move["hex"]}"]')
    expect(drawn).to_have_attribute("data-tile", re.compile(f"^{move['tile']}/"))
    wanted = f"{move['tile']}/{move['rotation']}"
    for _ in range(6):
        if (shown := drawn.get_attribute("data-tile")) == wanted:
            control(page, "Lay for").click()
            return
        control(page, "Turn").click()
        expect(drawn).not_to_have_attribute("data-tile", shown)
    raise AssertionError(f"turning never gave {wanted} on {move['hex']}")


def _place(page, move):
    _open_map(page)
    pick(page, f"{move['hex']}/{move['city']}")
    if move["neutral"]:
        control(page, "Neutral token").click()
    if move["replace_neutral"]:
        control(page, "In place of the neutral token").click()
    control(page, "Place for").click()
