"""The guide to adding a game of another family keeps up with the code."""

import re
import subprocess
from pathlib import Path

from tests.support.deploy.files import ROOT

GUIDE = (ROOT / "docs/adding-a-title.md").read_text().partition("## Another kind of game")[2]
NAMED = re.findall(r"`([\w./-]*(?:/|\.\w+|NOTICE))`", GUIDE)
GENERATED = ("baseline", "libs/roundhouse_proto", "gateway/roundhouse_gateway/web/static")
OWN = ("services/roundhouse_civilization",)
NO_REGISTRIES = ("benchmarks", "docs", "examples", "tests", "CHANGELOG.md", "README.md")


def test_every_file_that_it_names_exists():
    assert "libs/roundhouse/titles.py" in NAMED
    assert [path for path in NAMED if not (ROOT / path).exists()] == []


def test_it_names_every_file_that_names_civilization():
    search = ["git", "grep", "--ignore-case", "--files-with-matches", "civilization"]
    found = subprocess.run(search, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    covered = (*NAMED, *GENERATED, *OWN, *NO_REGISTRIES)

    assert [path for path in found if not any(map(Path(path).is_relative_to, covered))] == []
