"""Panning and zooming, on a page with only a map."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.paths import ROOT

MODULES = ROOT / "gateway/web/node_modules"
WHOLE = "0 0 200 120"
HTML = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="page.css"><script type="module" src="page.js"></script>"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pan-zoom")
    source = Path(__file__).with_name("pan_zoom_page.jsx")
    flags = ["--bundle", "--jsx=automatic", "--jsx-import-source=preact", f"--outfile={folder}/page.js"]
    environment = os.environ | {"NODE_PATH": str(MODULES)}
    subprocess.run([MODULES / ".bin/esbuild", source, *flags], env=environment, check=True)
    (folder / "page.html").write_text(HTML)
    return folder


@pytest.fixture
def open_map(new_page, built):
    def open_map(**how):
        page = new_page(**how)
        page.route("**/page.*", lambda route: route.fulfill(path=built / route.request.url.split("/")[-1]))
        page.goto("/page.html")
        expect(drawing(page)).to_have_attribute("viewBox", WHOLE)
        return page

    return open_map


def drawing(page):
    return page.get_by_role("group", name="Map")


def view(page):
    return [float(number) for number in drawing(page).get_attribute("viewBox").split()]


def square(page, name):
    return page.get_by_label(name, exact=True)


def middle(page, name):
    box = square(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, x, y, dx, dy):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=3)
    page.mouse.up()


def tap(page, target):
    """Taps until the browser fires a click, which on a busy machine it may not do the first time."""
    page.evaluate("addEventListener('click', () => { window.tapped = true }, {capture: true})")
    for _ in range(5):
        target.tap()
        with suppress(PlaywrightTimeout):
            return page.wait_for_function("window.tapped", timeout=10_000, polling=50)
    pytest.fail("The browser made no click of five taps.")


def test_a_mouse_zooms_about_its_pointer_and_drags_without_clicking_or_rendering(open_map):
    page = open_map()
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    x, y = middle(page, "11,6")
    before = drawing(page).get_attribute("viewBox")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -100)
    expect(drawing(page)).not_to_have_attribute("viewBox", before)
    assert middle(page, "11,6") == pytest.approx((x, y), abs=1)

    drag(page, x, y, -90, 40)
    assert middle(page, "11,6") == pytest.approx((x - 90, y + 40), abs=1)
    assert page.evaluate("clicks") == []
    drag(page, x - 90, y + 40, 2, 1)
    assert page.evaluate("[clicks, renders]") == [["11,6"], 1]

    for _ in range(3):
        drag(page, 20, 20, 1200, 450)
    assert max(middle(page, "0,0")) < 150
    expect(square(page, "0,0")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Show the whole map").click()
    page.get_by_role("button", name="Zoom out").click()
    expect(drawing(page)).to_have_attribute("viewBox", WHOLE)


def test_keys_move_the_map_and_it_follows_the_keyboards_focus(open_map):
    page = open_map()
    for key in "Tab", "+", "+", "+":
        page.keyboard.press(key)
    x, y = middle(page, "10,6")
    page.keyboard.press("ArrowRight")
    assert middle(page, "10,6") == pytest.approx((x - 80, y), abs=1)
    expect(square(page, "0,0")).not_to_be_in_viewport()

    page.keyboard.press("Tab")
    expect(square(page, "0,0")).to_be_focused()
    expect(square(page, "0,0")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("0")
    expect(drawing(page)).to_have_attribute("viewBox", WHOLE)


def test_fingers_pinch_and_tap_and_what_matters_is_made_large_enough_to_touch(open_map):
    page = open_map(phone=True)
    screen = page.context.new_cdp_session(page)
    for kind, apart in ("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0):
        fingers = [{"x": 195 + side * apart, "y": 250} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert view(page)[2] == pytest.approx(200 / 3, rel=0.01)
    tap(page, square(page, "10,6"))
    assert page.evaluate("clicks") == ["10,6"]

    page.get_by_role("button", name="Show the whole map").tap()
    expect(drawing(page)).to_have_attribute("viewBox", WHOLE)
    page.evaluate("show({x: 160, y: 10, width: 30, height: 30})")
    assert square(page, "18,1").bounding_box()["width"] == pytest.approx(44, abs=0.5)
    expect(square(page, "18,1")).to_be_in_viewport(ratio=0.99)
    shown = view(page)
    page.evaluate("show({x: 150, y: 30, width: 10, height: 10})")
    assert view(page) == pytest.approx(shown)


def test_the_focus_is_centred_wherever_the_map_lies_on_the_page(open_map):
    page = open_map(phone=True)

    page.evaluate("show({x: 90, y: 50, width: 10, height: 10}, 60)")

    expect(drawing(page)).not_to_have_attribute("viewBox", WHOLE)
    x, y, width, height = view(page)
    assert (x + width / 2, y + height / 2) == pytest.approx((95, 55))
