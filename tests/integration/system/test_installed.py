"""The distribution works where users put it: away from the checkout, with no development tools."""

import subprocess
import sys

import pytest

from roundhouse.titles import TITLES
from tests.support.hot_seat import HotSeat
from tests.support.paths import ROOT
from tests.support.platform import Platform

CHECKOUT = ROOT

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]


def wheel(pip, folder):
    subprocess.run([pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
    (built,) = folder.glob("roundhouse-*.whl")
    return built


def git_url(pip, folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_roundhouse_starts_and_takes_moves(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "my venv"], check=True)
    programs = tmp_path / "my venv" / "bin"
    subprocess.run([programs / "pip", "install", "--quiet", source(programs / "pip", tmp_path)], check=True)

    with Platform("games", cwd=tmp_path, command=[programs / "roundhouse"]) as platform:
        for title in TITLES:
            table = HotSeat(platform.url, title=title)
            table.play(moves=100)
            assert table.stored() == table.acknowledged != []
        titles = table.ask("GET", "/v1/titles", params={"language": "pt"})["titles"]
        assert all(title["phrases"] for title in titles if title["family"] == "rail")
