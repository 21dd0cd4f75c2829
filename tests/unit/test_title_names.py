"""Outside `titles/` and the protos, no source names what belongs to one rail title, even in a comment."""

import re

import pytest

from roundhouse_rail.registry import rail_titles
from tests.support.paths import ROOT

MECHANISMS = (
    "rebellion|neutral.?tokens?|trestle|fishing.?exit|hudson.?bay|saskatchewan|altoona|(?<![a-z])nwr|sc_home"
)
OTHER_MEANINGS = {"SR": "stock round", "CA": "certificate authority", "UTF": "UTF-8"}
# The web client's schema.d.ts is generated from the protos.
NOT_SOURCE = {"roundhouse_proto", "schema.d.ts", "static", "generated", "node_modules", "testing"}


def pattern():
    pieces = [
        piece
        for spec in rail_titles().values()
        for piece in (*spec.privates.values(), *spec.corporations.values())
    ]
    names = {piece.id for piece in pieces} - set(OTHER_MEANINGS) | {piece.name for piece in pieces}
    return re.compile(
        rf"(?i:{MECHANISMS})|(?<![A-Za-z0-9_])(?:{'|'.join(map(re.escape, names))})(?![A-Za-z0-9_])"
    )


def sources(folder):
    paths = (
        path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".ts", ".tsx", ".css", ".json")
    )
    return [
        path
        for path in paths
        if ".test." not in path.name and not NOT_SOURCE & set(path.relative_to(ROOT).parts)
    ]


@pytest.mark.parametrize(
    "text", ["# as for CPR", "state.rebellion_train", '"B&O"', "hasNeutralToken", "Iyo Railway"]
)
def test_the_search_finds_a_name_however_it_is_written(text):
    assert pattern().search(text)


@pytest.mark.parametrize("folder", ["libs", "services", "gateway/roundhouse_gateway", "gateway/web/src"])
def test_no_shared_source_names_a_titles_company_private_or_mechanism(folder):
    names, paths = pattern(), sources(folder)
    found = [
        f"{path.relative_to(ROOT)}: {', '.join(sorted(set(hits)))}"
        for path in paths
        if (hits := names.findall(path.read_text()))
    ]

    assert len(paths) > 10
    assert not found, "\n".join(found)


def test_the_web_client_names_no_rail_title():
    quoted = re.compile(rf"""["'`](?:{"|".join(rail_titles())})["'`]""")
    code = (path for path in sources("gateway/web/src") if path.suffix != ".json")

    assert [str(path.relative_to(ROOT)) for path in code if quoted.search(path.read_text())] == []


@pytest.mark.parametrize("title", ["1830", "1889"])
def test_a_title_with_no_rules_of_its_own_is_under_150_lines_of_python(title):
    files = (ROOT / "titles" / f"roundhouse_t{title}").rglob("*.py")

    assert 0 < sum(len(path.read_text().splitlines()) for path in files) < 150
