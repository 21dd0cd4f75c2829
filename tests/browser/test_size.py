"""The size of what a phone must fetch before its first move."""

import pytest
from playwright.sync_api import expect

from tests.support.web.screens import address

BUDGET = 300_000
FETCHED = "performance.getEntries().filter((entry) => 'transferSize' in entry).map((entry) => entry.toJSON())"


@pytest.mark.parametrize("title", ["1882", "civilization"])
def test_the_start_and_a_first_table_take_under_300_kb(new_page, visitor, site, title):
    anna = visitor("Anna")
    game = address(anna.create(anna, anna, title=title))
    page = new_page(anna, phone=True, locale="pt-PT")
    page.goto("/", wait_until="networkidle")

    page.locator(f'a[href="{game}"]').first.click()
    expect(page.locator(".table-controls")).to_be_visible()
    page.wait_for_load_state("networkidle")

    fetched = page.evaluate(FETCHED)
    print(f"{sum(entry['transferSize'] for entry in fetched)} bytes in {len(fetched)} requests")
    assert any(entry["name"].endswith("/components") for entry in fetched)
    assert all(entry["name"].startswith(site) for entry in fetched)
    assert 0 < sum(entry["transferSize"] for entry in fetched) < BUDGET
