"""Opens a tournament's printable page, and reads the PDF that Chromium prints of it."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.web.tournament_page import press


def open_printout(page, what):
    """Follows the link for `what`, which is "pairings" or "cross-table"."""
    press(page, f"Print the {what}", "link")
    await_printout(page)


def await_printout(page):
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled()


def printed(page, paper="A4"):
    """The text of each page, as it is laid out. Skips the rest of a test without poppler-utils."""
    if not shutil.which("pdftotext"):
        pytest.skip("Printing was NOT tested: pdftotext, of poppler-utils, is not on PATH.")
    read = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=page.pdf(format=paper), capture_output=True, check=True
    )
    return read.stdout.decode().split("\f")[:-1]
