"""The programs in examples/ play whole games on a real platform."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def run(*command, cwd=None):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def placed(output):
    return re.findall(r"^Place [12]: (.+)$", output, re.MULTILINE)


def test_the_example_bot_plays_a_game_to_its_standings(platform):
    names = placed(run(sys.executable, EXAMPLES / "bot.py", platform.url))

    assert len(names) == 2
    assert "Example bot" in names


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("npm"), reason="it needs Node and npm")
def test_a_client_generated_from_the_openapi_file_compiles_and_plays_a_game(platform, tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDHOUSE_URL", platform.url)
    for name in "package.json", "play.ts":
        shutil.copy(EXAMPLES / "typescript" / name, tmp_path)
    run("npm", "install", "--prefer-offline", "--no-audit", cwd=tmp_path)
    run("npm", "run", "generate", cwd=tmp_path)
    run("npm", "run", "check", cwd=tmp_path)

    names = placed(run("npm", "start", cwd=tmp_path))

    assert len(names) == 2
    assert "TypeScript" in names
