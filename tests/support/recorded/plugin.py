"""Skips the tests marked `recorded` when ../shared is absent, and fails any that is skipped otherwise."""

import pytest

from tests.support.paths import SHARED


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("recorded") and not SHARED.is_dir():
        pytest.skip("the recorded games are not in ../shared, beside the checkout")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.get_closest_marker("recorded") and SHARED.is_dir():
        report.outcome = "failed"
        report.longrepr = (
            f"../shared is there, but this test of recorded games was skipped: {report.longrepr}"
        )
    return report
