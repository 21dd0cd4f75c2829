"""A real Chromium: the one on PATH, else Playwright's, which is fetched if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# The shell is the same engine without a browser's own interface, and takes half the CPU.
COMMANDS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
NO_BROWSER = (
    "NO BROWSER: the web client was NOT tested. Chromium is not on PATH, and Playwright could not fetch it. "
    "Install it, or name it in CHROMIUM."
)


def launch(playwright):
    program = _program(playwright.chromium)
    if not program:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def _program(chromium):
    for command in filter(None, [os.environ.get("CHROMIUM"), *COMMANDS]):
        if found := shutil.which(command):
            return found
    if not Path(chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    return shutil.which(chromium.executable_path)
