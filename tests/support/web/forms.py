"""Fills in the client's forms, and reads what they lead to."""

import re

from playwright.sync_api import expect

NEW_PASSWORD = "nine dry locomotives"


def submit(page, button, **fields):
    form = page.locator("form").filter(has=page.get_by_role("button", name=button, exact=True))
    for label, text in fields.items():
        form.get_by_label(label.replace("_", " ")).fill(text)
    form.get_by_role("button", name=button, exact=True).click()


def token_of(page):
    return page.evaluate("JSON.parse(localStorage['roundhouse.session']).token")


def opened_game(page):
    """Waits for the page to open a game, and returns the game's path in the API."""
    expect(page).to_have_url(re.compile(r"/games/(?!new)[\w-]+$"))
    return f"/v1/games/{page.url.split('/')[-1]}"


def upload_game(page, content):
    page.get_by_label("Choose a file").set_input_files(
        {"name": "game.json", "mimeType": "application/json", "buffer": content}
    )
