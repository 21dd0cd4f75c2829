"""The links, source paths and error codes that the manual names all exist."""

import re

import pytest

from tests.support.paths import ROOT

README = ROOT / "README.md"
CHAPTERS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, *CHAPTERS]
TOP_FOLDERS = "benchmarks|deploy|docs|examples|gateway|libs|proto|scripts|services|tests|titles"
SOURCE_PATH = rf"(?<![\w./-])(?:{TOP_FOLDERS})/[\w./-]*\w"
NOT_PATHS = {"benchmarks/SCRIPT", "deploy/lobby"}  # A placeholder, and a Kubernetes Deployment.


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text())

    assert [link for link in links if not resolves(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_exists(page):
    paths = set(re.findall(SOURCE_PATH, page.read_text())) - NOT_PATHS

    assert [path for path in sorted(paths) if not (ROOT / path).exists()] == []


def test_the_reference_names_every_benchmark_script_and_no_other():
    named = re.findall(
        r"(?:^\| `|benchmarks/)(\w+\.py)", (ROOT / "docs/reference.md").read_text(), re.MULTILINE
    )
    scripts = [file.name for file in ROOT.glob("benchmarks/*.py") if "__main__" in file.read_text()]

    assert set(named) == set(scripts)


def test_the_readme_lists_every_chapter_once():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", README.read_text(), re.MULTILINE)

    assert sorted(listed) == sorted(chapter.name for chapter in CHAPTERS)


def test_every_listed_error_code_is_in_the_source():
    section = (ROOT / "docs/reference.md").read_text().split("## Error codes")[1].split("\n## ")[0]
    files = [file for top in ("libs", "services", "gateway") for file in ROOT.glob(f"{top}/round*/**/*.py")]
    source = "".join(file.read_text() for file in files)

    assert [code for code in re.findall(r"`(\w+)`", section) if f'"{code}"' not in source] == []
