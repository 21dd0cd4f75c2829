"""Every kind of move in a rail title is made by clicking, and what is stored is what was meant."""

import copy

import pytest
from playwright.sync_api import expect

from roundhouse_proto.rail.v1.moves_pb2 import Move
from tests.support.waiting import eventually
from tests.support.web.game_page import controls, open_tab, wait_for_version
from tests.support.web.rail_moves import ON_THE_MAP, VOTE, button, kind_of, make
from tests.support.web.rail_positions import first_with, imported
from tests.support.web.screens import address, assert_usable

KINDS = [field.name for field in Move.DESCRIPTOR.oneofs_by_name["kind"].fields]
CLICKED_ELSEWHERE = (*ON_THE_MAP, "bid", "exchange_private")
NOT_IN_1882 = {"exchange_private": "1830", "offer_for_private": "1830", "lay_private_tile": "1889"}


@pytest.fixture
def anna(visitor):
    return visitor("Anna")


def open_table(new_page, anna, wanted, title="1882", **screen):
    game = imported(anna, first_with(wanted, title))
    page = new_page(anna, **screen)
    page.goto(address(game))
    wait_for_version(page, anna.read(game)["version"])
    return page, game


def listed_in(anna, game):
    eventually(lambda: anna.read(game)["status"] == "active")
    return anna.read(f"{game}/moves")


def assert_made_by_clicking(page, anna, game, wanted):
    """Takes the last such move, and a price above the least, so that no default can pass for a choice."""
    now = listed_in(anna, game)
    listed = [each for each in [*now["moves"], VOTE] if wanted(each)][-1]
    meant, amount = copy.deepcopy(listed["move"]["rail"]), None
    if free := listed.get("range"):
        amount = meant[kind_of(listed)][free["field"]] = min(free["min"] + 2 * free["step"], free["max"])
    wait_for_version(page, now["version"])
    make(page, listed, amount)
    stored = eventually(lambda: anna.read(f"{game}/events", after=now["version"])["events"])
    assert stored[0]["move"]["rail"] == meant


def is_offer(move):
    return move.label.startswith("Offer")


@pytest.mark.parametrize(
    "kind",
    [pytest.param(kind, marks=pytest.mark.long) if kind in CLICKED_ELSEWHERE else kind for kind in KINDS],
)
def test_every_kind_of_move_has_a_control(new_page, anna, kind):
    # An export holds no open offer, and a vote is never listed.
    way_in = {"answer_offer": is_offer, "vote_to_end": lambda move: True}
    wanted = way_in.get(kind, lambda move: move.kind == kind)
    page, game = open_table(new_page, anna, wanted, NOT_IN_1882.get(kind, "1882"))
    if kind == "answer_offer":
        assert_made_by_clicking(page, anna, game, lambda each: each.get("label", "").startswith("Offer"))
        expect(controls(page)).to_contain_text("offers $")
    assert_made_by_clicking(page, anna, game, lambda each: kind_of(each) == kind)


@pytest.mark.parametrize("words", ["from the pool", "Trade in"])
def test_the_other_ways_to_buy_on_a_phone(new_page, anna, words):
    page, game = open_table(new_page, anna, lambda move: words in move.label, phone=True)
    assert_made_by_clicking(page, anna, game, lambda each: words in each.get("label", ""))


def test_on_a_phone_a_pick_leaves_the_picker_under_the_finger(new_page, anna):
    page, _ = open_table(new_page, anna, lambda move: move.label.startswith("Found GT"), phone=True)
    corporation = button(controls(page), "GT")
    before = corporation.bounding_box()
    corporation.tap()
    expect(page.get_by_role("group", name="at a par price of")).to_be_visible()
    assert corporation.bounding_box()["y"] == pytest.approx(before["y"], abs=before["height"] / 3)


def test_a_bid_is_stepped_and_an_illegal_one_cannot_be_sent(new_page, anna):
    page, _ = open_table(new_page, anna, lambda move: True)
    button(page, "Choose Trestle Bridge").click()
    price = page.get_by_role("spinbutton", name="Price")
    expect(price).to_have_value("145")
    expect(button(page, "Lower by $5")).to_be_disabled()
    for illegal in ("", "140", "147", "9000"):
        price.fill(illegal)
        expect(button(page, "Bid …")).to_be_disabled()
    price.fill("150")
    button(page, "Raise by $5").click()
    price.press("Enter")
    expect(page.get_by_role("list", name="Bids on Trestle Bridge")).to_have_text("Anna$155")
    expect(open_tab(page, "Auction")).to_contain_text("$155 in bids, $445 free")


def test_a_dividend_says_what_it_leads_to(new_page, anna):
    page, game = open_table(new_page, anna, lambda move: move.kind == "declare_dividend")
    moves = listed_in(anna, game)["moves"]
    (paying,) = [each for each in moves if each["move"]["rail"].get("declare_dividend") == {"pay_out": True}]
    outcome = paying["details"]["rail"]
    expect(button(page, paying["label"])).to_contain_text(f"to ${outcome['cell']['price']}.")
    expect(button(page, paying["label"])).to_contain_text(f"+${max(outcome['payouts'])}")
    assert_usable(page)


def test_bankruptcy_is_explained_and_can_be_thought_better_of(new_page, anna):
    page, game = open_table(new_page, anna, lambda move: move.kind == "declare_bankruptcy")
    expect(controls(page)).to_contain_text("must buy a train")
    page.get_by_role("button", name="Declare bankruptcy").click()
    assert_usable(page)
    button(page, "Play on").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert not anna.read(game)["finished"]


def test_a_programme_is_set_seen_and_cleared(new_page, anna):
    page, game = open_table(new_page, anna, lambda move: move.kind == "buy_share")
    waiting = (anna.read(game)["to_act"][0] + 1) % 3
    page.get_by_text("Programme your moves").click()
    page.get_by_role("combobox", name="For").select_option(str(waiting))
    button(page, "Keep passing").click()
    expect(controls(page)).to_contain_text("Programmed: Keep passing.")
    page.get_by_role("button", name="Buy CPR until it floats").click()
    expect(controls(page)).to_contain_text("Programmed: Buy CPR until it floats.")
    assert anna.read(f"{game}/programme", seat=waiting)["orders"] == {
        "buy_until_floated": {"corporation": "CPR"}
    }
    button(page, "Clear the programme").click()
    expect(controls(page)).not_to_contain_text("Programmed:")
    assert not anna.read(f"{game}/programme", seat=waiting).get("orders")
