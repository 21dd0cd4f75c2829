"""Makes any listed move of a rail title by clicking, as a person does."""

import re

from tests.support.web import rail_map_moves
from tests.support.web.game_page import controls, open_tab, wait_for_version

ON_THE_MAP = ("lay_tile", "lay_private_tile", "place_token", "lift_station", "finish_building", "run_trains")
VOTE = {"move": {"rail": {"vote_to_end": {"agree": True}}}}
"""A vote in the shape of a listed move, since the server never lists votes."""


def kind_of(listed):
    (kind,) = listed["move"]["rail"]
    return kind


def button(within, name):
    """Finds a button by the start of its name, since a move's button also states the outcome."""
    return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( |$)"))


def make(page, listed, amount=None):
    """`amount` is for a move with a range, which is otherwise made as listed."""
    kind, panel = kind_of(listed), controls(page)
    terms = listed["move"]["rail"][kind]
    match kind:
        case _ if kind in ON_THE_MAP:
            rail_map_moves.make(page, listed)
        case "bid":
            _choose(panel, terms["private"])
            _pay(panel, listed, amount)
        case "found":
            _choose(panel, terms["corporation"])
            panel.get_by_role("button", name=re.compile(rf"^\D{terms['par']} ")).click()
        case "buy_share":
            _choose(panel, terms["corporation"])
            button(panel, listed["label"]).click()
        case "sell_shares":
            _choose(panel, terms["corporation"])
            button(panel, f"Sell {terms['shares']}0%").click()
        case "buy_train" if terms["seller"]:
            train = "Diesel" if terms["train"] == "D" else f"{terms['train']}-train"
            button(panel, f"{terms['seller']} {train}").click()
            _pay(panel, listed, amount)
        case "buy_private" | "offer_for_private":
            private = button(panel.get_by_role("group", name="Choose a private"), terms["private"])
            if not private.is_visible():
                panel.get_by_text("Buy a private", exact=True).click()
            private.click()
            _pay(panel, listed, amount)
        case "exchange_private":
            if not button(panel, listed["label"]).is_visible():
                panel.get_by_text("Exchange a private for a share").click()
            button(panel, listed["label"]).click()
        case "declare_bankruptcy":
            button(panel, listed["label"]).click()
            button(page.get_by_role("dialog"), "Declare bankruptcy").click()
        case "vote_to_end":
            open_tab(page, "Players")
            page.get_by_role("button", name="to end the game").click()
            button(page.get_by_role("dialog"), "Vote to end").click()
        case _:
            button(panel, listed["label"]).click()


def first_listed(player, game, kind, **fields):
    moves = player.read(f"{game}/moves")["moves"]
    return next(
        each
        for each in moves
        if kind in each["move"]["rail"] and fields.items() <= each["move"]["rail"][kind].items()
    )


def click_through(page, move, amount=None):
    """Makes a move, and waits until the page shows what came of it."""
    with page.expect_response(lambda r: r.request.method == "POST" and r.url.endswith("/moves")) as sent:
        make(page, move, amount)
    assert sent.value.ok, sent.value.text()
    wait_for_version(page, sent.value.json()["version"])


def _choose(panel, piece):
    button(
        panel.get_by_role("group", name=re.compile("a corporation$|money$|another$|gets it$")), piece
    ).click()


def _pay(panel, listed, amount):
    free = listed.get("range")
    if not free or free["min"] == free["max"]:
        button(panel, listed["label"]).click()
        return
    amount = free["min"] if amount is None else amount
    panel.get_by_role("spinbutton", name="Price").fill(str(amount))
    panel.get_by_role("button", name=re.compile(rf"^(Bid|Buy for|Offer) \D{amount:,}$")).click()
