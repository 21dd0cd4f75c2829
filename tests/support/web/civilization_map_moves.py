"""Makes the listed moves of Civilization that are picked on the map, by clicking as a person does."""

from playwright.sync_api import expect

KINDS = {"pick_space", "pick_figure", "place_tile"}


def offers(listed_move):
    return bool(KINDS & listed_move["move"].get("civilization", {}).keys())


def space(page, id):
    return page.locator(f'[data-space="{id}"]')


def _id(place):
    return f"{place['q']},{place['r']}"


def touch(page, id):
    """The focus brings a space into view, as dragging the map would."""
    tab = page.get_by_role("tab", name="Map", exact=True)
    if tab.get_attribute("aria-selected") != "true":
        tab.click()
    page.keyboard.press("Shift")  # The map follows only a keyboard's focus.
    space(page, id).focus()
    space(page, id).tap() if page.evaluate("navigator.maxTouchPoints") else space(page, id).click()


def arrange(page, placement):
    """Flips, turns and shifts the tile in hand until it lies as wanted."""
    controls = page.locator(".civ-tile-controls")
    for button, attribute, wanted in (
        ("Flip", "data-face", placement["tile"] + placement["side"]),
        ("Turn", "data-rotation", str(placement["rotation"])),
        ("Shift", "data-anchor", _id(placement["anchor"])),
    ):
        seen = []
        while (now := controls.get_attribute(attribute)) != wanted:
            assert now not in seen, f"{button} goes round {seen} and never comes to {wanted}"
            seen.append(now)
            controls.get_by_role("button", name=button).click()
            expect(controls).not_to_have_attribute(attribute, now)


def make(page, listed_move):
    move = listed_move["move"]["civilization"]
    if "place_tile" in move:
        arrange(page, move["place_tile"]["placement"])
        page.get_by_role("button", name="Lay the tile here").click()
    elif "pick_figure" in move:
        page.locator('[data-figure="{seat}/{kind}/{number}"]'.format(**move["pick_figure"]["figure"])).click()
    else:
        touch(page, _id(move["pick_space"]["space"]))
        page.locator(".civ-confirm").get_by_role("button", name=listed_move["label"]).click()
