"""Imports a sheet of entrants through a tournament's page."""

import csv
from pathlib import Path

from tests.support.web.tournament_page import press


def give_sheet(page, sheet):
    """Open the dialog, and upload bytes or paste text."""
    press(page, "Add entrants")
    dialog = page.get_by_role("dialog")
    if isinstance(sheet, bytes):
        file = {"name": "entrants.csv", "mimeType": "text/csv", "buffer": sheet}
        dialog.get_by_label("Choose a CSV file").set_input_files(file)
    else:
        dialog.get_by_role("textbox", name="Names").fill(sheet)
    return dialog


def download_links(page):
    """The rows of the downloaded sheet. It closes the dialog."""
    with page.expect_download() as download:
        press(page, "Download the links as CSV")
    press(page, "Close")
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def import_sheet(page, sheet):
    """Enter a sheet that has guests and raises no question. Return their links by name."""
    press(give_sheet(page, sheet), "Add")
    return {row["name"]: row["link"] for row in download_links(page)}
