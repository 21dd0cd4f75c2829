"""What the author of a title hears of a mistake in its spec or its board."""

import json
from dataclasses import replace
from importlib.resources import files

import pytest

from roundhouse_kernel.messages import Words
from roundhouse_operations.rules.components_message import components
from roundhouse_rail.board import Board
from roundhouse_rail.closures import phase_began
from roundhouse_rail.registry import rail_title
from roundhouse_rail.spec import OptionalRule
from roundhouse_rail.state import State

SPEC = rail_title("1889")


def amended(part, id, **fields):
    pieces = getattr(SPEC, part)
    return {part: {**pieces, id: pieces[id]._replace(**fields)}}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (amended("corporations", "AR", home="Z9"), "no hex Z9"),
        (amended("privates", "TR", closes_in="7"), "no phase 7"),
        (amended("privates", "UTF", closes_in=""), "UTF needs the phase"),
        (amended("trains", "2", rusted_by="7"), "no train 7"),
        (amended("trains", "D", on_sale_from="7"), "no phase 7"),
        (amended("trains", "2", copies=None), "no limit on its copies"),
        ({"phases": {**SPEC.phases, "7": SPEC.phases["6"]}}, "no train 7"),
        ({"options": [OptionalRule("x", Words("x", "X"), changes={"floats": 20})]}, "no rule choice floats"),
        ({"certificate_limit": {2: 25}}, "each number of players"),
    ],
)
def test_a_wrong_spec_is_refused_with_the_cause(changes, cause):
    with pytest.raises(ValueError, match=f"The spec of 1889 is wrong: .*{cause}"):
        replace(SPEC, **changes)


@pytest.mark.parametrize(
    ("part", "entry", "cause"),
    [
        ("tiles", {"colour": "yellow"}, "tile X1 has no count"),
        ("hexes", {}, "hex X1 has no colour"),
        ("hexes", {"colour": "gray", "paths": ["e7-e0"]}, "the path e7-e0"),
        ("hexes", {"colour": "gray", "paths": ["e1-s0"]}, "the path e1-s0"),
        ("hexes", {"colour": "gray", "stops": [{"kind": "city", "revenue": 20}]}, "slots in each city"),
        ("hexes", {"colour": "gray", "stops": [{"kind": "village", "revenue": 20}]}, "not a city, town"),
    ],
)
def test_a_wrong_board_is_refused_with_the_cause(part, entry, cause):
    data = json.loads(files("roundhouse_t1889").joinpath("board.json").read_bytes())
    data[part]["X1"] = entry

    with pytest.raises(ValueError, match=cause):
        Board(data)


def test_a_private_may_never_close():
    spec = replace(SPEC, **amended("privates", "TR", closes_in=""))
    state = State.of(spec, 3)
    state.privates = {"TR": 0, "MF": 0}

    assert [id for phase in spec.phases for id in phase_began(state, phase, {}).closes] == ["MF"]
    assert not [note for note in components(spec).privates[0].notes if "closes" in note.text]
