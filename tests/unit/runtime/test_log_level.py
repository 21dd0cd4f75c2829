"""ROUNDHOUSE_LOG_LEVEL applies to every package of the platform, and never makes a library more verbose."""

import logging

import pytest

from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.logs import start_logging
from tests.support.paths import ROOT

PACKAGES_THAT_LOG = sorted(
    package.name
    for folder in ("libs", "services", "gateway")
    for package in (ROOT / folder).glob("roundhouse_*")
    if any("getLogger" in file.read_text() for file in package.rglob("*.py"))
)


@pytest.fixture(autouse=True)
def fresh_logging(monkeypatch):
    root = logging.RootLogger(logging.WARNING)
    monkeypatch.setattr(logging, "root", root)
    monkeypatch.setattr(logging.Logger, "manager", logging.Manager(root))
    yield
    logging.captureWarnings(False)


@pytest.mark.parametrize(
    ("level", "ours", "of_a_library"),
    [
        ("debug", ["debug", "info", "warning", "error"], ["warning", "error"]),
        ("info", ["info", "warning", "error"], ["warning", "error"]),
        ("warning", ["warning", "error"], ["warning", "error"]),
        ("error", ["error"], ["error"]),
    ],
)
def test_the_level_decides_what_each_package_logs(level, ours, of_a_library, capsys):
    def logged_by(package):
        for name in "debug", "info", "warning", "error":
            getattr(logging.getLogger(f"{package}.module"), name)(name)
        return [line.rpartition(" ")[2] for line in capsys.readouterr().err.splitlines()]

    start_logging("gateway", Settings.parse({"ROUNDHOUSE_LOG_LEVEL": level}))

    assert {"roundhouse_eventstore", "roundhouse_runtime"} <= set(PACKAGES_THAT_LOG)
    assert {each: logged_by(each) for each in PACKAGES_THAT_LOG} == dict.fromkeys(PACKAGES_THAT_LOG, ours)
    assert logged_by("httpx") == of_a_library
