"""Screen sizes, and the accessibility check that every screen must pass."""

from tests.support.paths import ROOT

DESKTOP = {"viewport": {"width": 1360, "height": 850}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
AXE = ROOT / "gateway/web/node_modules/axe-core/axe.min.js"


def assert_usable(page):
    """Asserts that axe-core finds nothing serious, and that the page is no wider than the window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    serious = [
        (rule["id"], node["html"][:200], node.get("failureSummary"))
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]
    assert serious == [], serious
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def address(game):
    """The client's page for a game's path in the API."""
    return game.removeprefix("/v1")
