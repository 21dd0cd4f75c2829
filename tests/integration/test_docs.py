"""The examples in the README and the docs run as written.

A block with a `title` is a file of the example title, which tests/unit/docs compares with the package.
"""

import re
import shutil
import subprocess

import pytest

from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DEFAULT_ADDRESS = "http://127.0.0.1:8000"
WHOLE_GAME_LOOP = "until curl"
"""An example with this starts processes for every move of a game, which may take minutes."""


def examples(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}", marks=[pytest.mark.long] * (WHOLE_GAME_LOOP in code))
        for page in PAGES
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL))
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_runs(code, request):
    if DEFAULT_ADDRESS in code:
        code = code.replace(DEFAULT_ADDRESS, request.getfixturevalue("platform").url)
    exec(code, {"__name__": "example"})


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="it needs curl and jq")
@pytest.mark.parametrize("code", examples("bash"))
def test_a_shell_example_runs(code, platform):
    script = code.replace(DEFAULT_ADDRESS, platform.url)

    ran = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=ROOT, capture_output=True, text=True)

    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout and "null" not in ran.stdout.split()
