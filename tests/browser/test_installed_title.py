"""A rail title in a package of its own, installed beside Roundhouse, plays everywhere."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from roundhouse.client import Client
from tests.support.gateway.visitor import refusal
from tests.support.paths import ROOT
from tests.support.platform import Platform, environment
from tests.support.waiting import eventually
from tests.support.web.forms import opened_game
from tests.support.web.game_page import controls, open_game, wait_for_version
from tests.support.web.rail_moves import kind_of, make
from tests.support.web.screens import assert_usable


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """A folder in which the example is installed. Its build backend is part of uv, so no index is needed."""
    folder = tmp_path_factory.mktemp("packages")
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, "--offline"]
    subprocess.run([*install, "--no-cache", "--target", folder, ROOT / "examples/saltmere"], check=True)
    return str(folder)


@pytest.fixture(scope="module")
def site(packages, tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("saltmere"), PYTHONPATH=packages) as platform:
        yield platform.url


@pytest.mark.long
def test_it_passes_the_conformance_suite(packages):
    suite = [sys.executable, "-m", "pytest", "tests/unit/rail/test_conformance.py"]

    ran = subprocess.run(
        [*suite, "-m", "long or not long", "-k", "saltmere"],
        cwd=ROOT,
        env=environment(PYTHONPATH=packages),
        capture_output=True,
        text=True,
    )

    assert ran.returncode == 0, ran.stdout


def test_it_is_listed_with_its_seats_money_options_and_words(visitor):
    titles = {title["id"]: title for title in visitor(None).read("/v1/titles", language="pt")["titles"]}

    title = titles["saltmere"]
    assert (title["fewest_seats"], title["most_seats"], title["currency"]) == (3, 4, "£")
    assert [option["id"] for option in title["options"]] == ["what_if", "second_tile"]
    assert title["phrases"][title["summary"]["phrase"]["key"]].startswith("Ligue os portos")


def test_bots_finish_a_game_whose_export_imports(site, visitor):
    anna = visitor("Anna")
    options = {"rail": {"optional_rules": ["second_tile"]}}
    game = anna.create(title="saltmere", seats=[{"bot": "standard"}] * 4, options=options)

    played = eventually(lambda: (now := anna.read(game))["finished"] and now, seconds=180)

    with Client(site, token=anna.token) as client:
        copy = anna.read(f"/v1/games/{client.import_game(client.export_game(played['id']))}")
    table = played["state"]["rail"]
    assert (table["phase"], table["optional_rules"]) == ("Express", ["second_tile"])
    assert (copy["title"], copy["state"], copy["standings"]) == (
        "saltmere",
        played["state"],
        played["standings"],
    )


def test_a_position_on_its_map_is_solved(visitor):
    position = {
        "title": "saltmere",
        "phase": "Mixed",
        "corporation": "GH",
        "trains": ["Mixed"],
        "tiles": {"B2": "5/5", "C3": "8/2"},
        "tokens": [{"hex": "B2", "city": 0, "owner": "GH"}],
    }

    answer = visitor("Anna").post("/v1/routes", json=position).raise_for_status().json()

    assert (answer["revenue"], answer["optimal"]) == (30 + 20 + 30, True)


def test_its_hook_keeps_a_corporation_from_being_founded(visitor):
    anna = visitor("Anna")
    game = anna.create(anna, anna, anna, title="saltmere")
    for private, price in ("DY", 20), ("PN", 40), ("PB", 60):
        anna.move(game, {"rail": {"bid": {"private": private, "price": price}}}).raise_for_status()

    foundings = (each["move"]["rail"].get("found") for each in anna.read(f"{game}/moves")["moves"])
    refused = anna.move(game, {"rail": {"found": {"corporation": "LH", "par": 40}}})

    assert {found["corporation"] for found in foundings if found} == {"GH", "KB", "BW"}
    assert refusal(refused) == (422, "saltmere_too_early")


def test_a_newcomer_starts_it_from_the_home_page(new_page, visitor):
    page = new_page(locale="pt-PT")
    page.goto("/")
    expect(page.get_by_text("Ligue os portos")).to_be_visible()

    page.get_by_role("button", name="Jogar Saltmere contra bots").click()
    page.get_by_role("button", name="Comprar a DY por £20").click()

    expect(page.get_by_role("tabpanel", name="Registo")).to_contain_text("fica com a DY por £20.")
    assert visitor(None).read(opened_game(page))["title"] == "saltmere"
    expect(page.locator("body")).not_to_contain_text("$")


def test_a_corporation_is_founded_and_operated_by_clicks(new_page, visitor):
    anna = visitor("Anna")
    game = anna.create(anna, anna, anna, title="saltmere")
    page = open_game(new_page(anna), game)
    script = [
        *({"bid": {"private": private}} for private in ("DY", "PN", "PB")),
        {"found": {"corporation": "GH", "par": 60}},
        *[{"buy_share": {"corporation": "GH"}}] * 2,
        *[{"pass_turn": {}}] * 3,
        {"lay_tile": {"hex": "B2", "tile": "5", "rotation": 5}},
        {"buy_train": {"train": "Pony"}},
        {"finish_buying": {}},
        *[{"pass_turn": {}}] * 3,
        {"lay_tile": {"hex": "C3", "tile": "8", "rotation": 2}},
        {"finish_building": {}},
        {"run_trains": {}},
    ]

    clicked = set()
    for step in script:
        ((kind, terms),) = step.items()
        listed = anna.read(f"{game}/moves")
        moves = (each for each in listed["moves"] if kind_of(each) == kind)
        chosen = next(each for each in moves if terms.items() <= each["move"]["rail"][kind].items())
        # Clicks are slow, so only the first move of each kind is made by them.
        if kind in clicked:
            anna.move(game, chosen["move"]).raise_for_status()
        else:
            wait_for_version(page, listed["version"])
            make(page, chosen)
            expect(page.locator(".full-screen")).not_to_have_attribute("data-version", str(listed["version"]))
            clicked.add(kind)
        eventually(lambda: anna.read(game)["to_act"])

    expect(controls(page)).to_contain_text("Pay out £50")
    expect(page.locator("body")).not_to_contain_text("$")
    assert_usable(page)
