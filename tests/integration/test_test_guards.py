"""The checks that the test suite makes on itself can fail. Each runs pytest on a small copy of the suite."""

import shutil
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

COPIED = (
    "pyproject.toml",
    "tests/support/paths.py",
    "tests/support/recorded/plugin.py",
    "tests/unit/conftest.py",
)
RECORDED = """
import pytest
pytestmark = pytest.mark.recorded
def test_runs(): pass
@pytest.mark.skip
def test_is_skipped(): pass
"""
IMPURE = """
import socket, subprocess, pytest
@pytest.fixture(scope="session")
def server():
    with socket.create_server(("127.0.0.1", 0)): yield
def test_pure(): pass
def test_process(): subprocess.run(["true"])
def test_socket(server): pass
"""


@pytest.fixture
def run_unit_tests(tmp_path):
    checkout = tmp_path / "checkout"
    for name in COPIED:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)

    def run(source):
        (checkout / "tests/unit/test_sample.py").write_text(source)
        command = [sys.executable, "-m", "pytest", "-p", "tests.support.recorded.plugin"]
        return subprocess.run(command, cwd=checkout, capture_output=True, text=True)

    return run


def test_recorded_games_are_skipped_with_the_reason_when_their_folder_is_absent(run_unit_tests):
    result = run_unit_tests(RECORDED)
    assert result.returncode == 0
    assert "2 skipped" in result.stdout
    assert "the recorded games are not in ../shared" in result.stdout


def test_skipping_a_recorded_game_fails_when_their_folder_is_there(run_unit_tests, tmp_path):
    (tmp_path / "shared").mkdir()
    result = run_unit_tests(RECORDED)
    assert result.returncode == 1
    assert "1 passed, 1 error" in result.stdout


def test_a_unit_test_may_not_start_a_process_or_a_server(run_unit_tests):
    result = run_unit_tests(IMPURE)
    assert "1 failed, 1 passed, 1 error" in result.stdout
    assert "may not use subprocess.Popen" in result.stdout
    assert "may not use socket.bind" in result.stdout
