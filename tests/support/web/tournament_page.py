"""Clicks through a tournament's page and its organiser's dialogs."""

import re

from playwright.sync_api import expect


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def tab(page, name):
    press(page, name, "tab")
    return page.get_by_role("tabpanel", name=name)


def confirm(page, reason=""):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Reason").fill(reason)
    press(dialog, "Confirm")
    expect(dialog).to_have_count(0)


def step_in(page, action=None):
    press(page.get_by_role("article", name="Table 1"), "Step in")
    dialog = page.get_by_role("dialog")
    if action:
        dialog.get_by_role("button", name=re.compile(f"^{action}")).click()
    return dialog
