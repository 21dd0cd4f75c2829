"""Fails a unit test that starts a process or uses the network. Such a test belongs in tests/integration."""

import sys
import threading

import pytest

FORBIDDEN_EVENTS = {
    "os.fork",
    "os.posix_spawn",
    "os.system",
    "socket.bind",
    "socket.connect",
    "subprocess.Popen",
}

# An audit hook cannot be removed, and other tiers' servers may have threads in this process.
_guard = threading.local()


def _audit(event, arguments):
    if event in FORBIDDEN_EVENTS and getattr(_guard, "active", False):
        pytest.fail(f"A unit test may not use {event}. Move it to tests/integration.")


sys.addaudithook(_audit)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    _guard.active = True
    try:
        return (yield)
    finally:
        _guard.active = False


pytest_runtest_call = pytest_runtest_setup
