"""Makes any listed move of Civilization as a person does, by clicking."""

import re

from roundhouse.bots import BOTS
from tests.support.web import civilization_map_moves as map_moves
from tests.support.web.game_page import controls


def kind_of(listed):
    [kind] = listed["move"]["civilization"]
    return kind


def labelled(page, label):
    """A button's name begins with its move's label, and may go on with the text of a card."""
    return page.locator(".table-layout").get_by_role("button", name=re.compile(f"^{re.escape(label)}( |$)"))


def label_on(page, listed):
    """A move's label as the page shows it, which has its own names for bots."""
    label = listed["label"]
    start, _, last_word = label.rpartition(" ")
    seats = [argument["seat"] for argument in listed["phrase"]["arguments"] if "seat" in argument]
    if not seats or last_word not in BOTS:
        return label
    seat = page.get_by_role("list", name="Players").get_by_role("listitem").nth(seats[-1])
    return f"{start} {seat.locator('bdi').text_content()}"


def button_for(page, listed):
    """The button that makes a move which the map does not offer. On a phone, a card is opened first."""
    move = listed["move"]["civilization"]
    button = labelled(page, label_on(page, listed))
    if "pick_card" in move and page.viewport_size["width"] <= 800:
        card = controls(page).get_by_role("listitem").nth(move["pick_card"]["position"]).get_by_role("button")
        if card.get_attribute("aria-expanded") != "true":
            card.click()
    if "spend" in move:
        # Two military cards may each hold a token, under one label.
        return button.and_(page.locator(f'[data-position="{move["spend"]["position"]}"]'))
    return button


def make(page, listed):
    if map_moves.offers(listed):
        map_moves.make(page, listed)
    else:
        button_for(page, listed).click()
