"""The walk-throughs in docs/leagues.md run as written, with tables ended in place of play."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.paths import ROOT
from tests.support.platform import environment

NAMES = ["Anna", "Ben", "Cleo", *(f"Player {number}" for number in range(4, 24))]
DIVISIONS = ["First"] * 8 + ["Premier"] * 7 + ["Second"] * 8
PRELUDE = """
roundhouse() { "$PYTHON" -m roundhouse "$@"; }
tables() { curl -s "$ROUNDHOUSE_SERVER/v1/tournaments/$1/rounds/$2" | jq -r ".tables[] | $3"; }
play() {
  for round in $(seq $2); do
    until [ "$(tables $1 $round .created 2>&1 | sort -u)" = true ]; do sleep 0.2; done
    for game in $(tables $1 $round .game); do roundhouse tournament end $1 --table $game; done
    until [ "$(tables $1 $round .finished | sort -u)" = true ]; do sleep 0.2; done
  done
}
"""


@pytest.mark.long
@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="it needs curl and jq")
@pytest.mark.parametrize(
    ("heading", "play"), [("A league", "play $LEAGUE 4"), ("A convention", "play $CON 1")]
)
def test_a_walk_through_runs(platform, tmp_path, heading, play):
    section = (ROOT / "docs/leagues.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL)).replace(
        "# The games are played.", play
    )
    # The lot decides who sits at the disputed table.
    script = script.replace("--forfeit Cleo", "--forfeit $(tables $CON 1 'select(.number == 2).entrants[0]')")
    rows = (f"{name},{division}\n" for name, division in zip(NAMES, DIVISIONS, strict=True))
    (tmp_path / "responses.csv").write_text("Name,Division\n" + "".join(rows))
    token = Visitor(platform.url, "Olive").token
    settings = environment(ROUNDHOUSE_SERVER=platform.url, ROUNDHOUSE_TOKEN=token, PYTHON=sys.executable)

    command = ["bash", "-e", "-c", PRELUDE + script]
    ran = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True, timeout=600)

    assert ran.returncode == 0, ran.stderr
    assert all(shown in ran.stdout for shown in re.findall(r"```text\n(.*?)```", section, re.DOTALL))
    assert "Anna" in ran.stdout
