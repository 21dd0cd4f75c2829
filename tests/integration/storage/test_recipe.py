"""Runs the backup recipe of docs/operating.md as a local process, in place of a container."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import ROOT
from tests.support.platform import environment
from tests.support.storage.helpers import command_settings

GUIDE = ROOT / "docs" / "operating.md"


@pytest.mark.anyio
async def test_a_backup_leaves_by_standard_output_and_returns_by_standard_input(
    new_site, redis_url, tmp_path
):
    backup, restore = re.findall(r"^in_lobby sh -ec '(.*)'", GUIDE.read_text(), re.MULTILINE)
    (scratch := tmp_path / "scratch").mkdir()
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"

    def run(script, site, given=b""):
        settings = environment(**command_settings(site.store, redis_url), PATH=path, TMPDIR=str(scratch))
        return subprocess.run(["sh", "-ec", script], env=settings, input=given, capture_output=True)

    source, target = new_site(""), new_site("")
    await source.start("g")
    restored = run(restore, target, run(backup, source).stdout)
    assert restored.returncode == 0, restored.stderr
    assert await target.everything("g") == await source.everything("g")
    assert not list(scratch.iterdir())
