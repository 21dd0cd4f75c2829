"""A bad hex map is refused by a field that its author wrote."""

import json

import pytest

from roundhouse import Refusal, best_run_on_graph, best_run_on_hexes, graph_from_hexes
from tests.support.routes.command import routes
from tests.support.routes.hex_maps import city, column, path

HOME = {"hex": "A1", "owner": "Red"}
TWO_CITIES = {"stops": [{}, {}], "paths": [path("e3 s0"), path("e0 s1")]}
HALF_TERMINAL = {"stops": [{}], "paths": [path("e3 s0", terminal=True), path("e0 s0")]}


def line(**fields):
    return column(city(), city(), city(), **fields)


def second(hex, **fields):
    return column(city(), hex, **fields)


def laid(tile):
    return second({"tile": "x"}, tiles={"x": tile})


def beside(id, **fields):
    return line() | {"hexes": line()["hexes"] | {id: fields}}


def pin(*paths, train=0):
    return [{"train": train, "paths": [{"hex": hex, "index": index} for hex, index in paths]}]


def filled(tile, count):
    places = [(x, y) for x in range(45) for y in range(x % 2, 90, 2)][:count]
    hexes = {f"{x},{y}": {"tile": "x", "column": x, "row": y} for x, y in places}
    return line(tiles={"x": tile}, tokens=[]) | {"hexes": hexes}


BAD = [
    ([], "wrong_type", "`body`"),
    (line(stops=[]), "unknown_field", "`stops`"),
    (line() | {"hexes": []}, "wrong_type", "`hexes`"),
    (second({"rotation": "1"}), "wrong_type", "`hexes.A3.rotation`"),
    (laid(city(blocked=True)), "unknown_field", "`tiles.x.stops[0].blocked`"),
    (laid(city(2**40)), None, "tiles.x.stops[0].revenue"),
    (line(name="\ud800"), None, "name"),
    (line(corporation=""), "hexes_no_corporation", "corporation:"),
    (line(layout="round"), "hexes_unknown_value", "layout:"),
    (line(letters="x"), "hexes_unknown_value", "letters:"),
    (line(shifted="up"), "hexes_unknown_value", "shifted:"),
    (beside("b2"), "hexes_bad_id", "hexes.b2:"),
    (beside("B2", row=2), "hexes_bad_id", "hexes.B2:"),
    (beside("A1.0", row=2, column=2), "hexes_bad_id", "hexes.A1.0:"),
    (beside("far", row=2, column=2000), "graph_out_of_range", "hexes.far.column:"),
    (beside("twin", row=1, column=1), "hexes_same_place", "hexes.twin: A1"),
    (beside("A2"), "hexes_off_grid", "hexes.A2:"),
    (second({"rotation": 6}), "graph_out_of_range", "hexes.A3.rotation:"),
    (second({"impassable": [-1]}), "graph_out_of_range", "hexes.A3.impassable[0]:"),
    (second({"tile": "57"}), "hexes_unknown_tile", "hexes.A3.tile:"),
    (second(city() | {"tile": "57"}), "hexes_two_tiles", "hexes.A3:"),
    (laid(city(kind="port")), "hexes_unknown_value", "tiles.x.stops[0].kind:"),
    (laid(city(slots=13)), "graph_out_of_range", "tiles.x.stops[0].slots:"),
    (laid(city(-1)), "graph_out_of_range", "tiles.x.stops[0].revenue:"),
    (second(city(length=1001)), "graph_out_of_range", "hexes.A3.stops[0].length:"),
    (laid(city(revenue_by_train={"D": -1})), "graph_out_of_range", "tiles.x.stops[0].revenue_by_train"),
    (
        column(city(), {"paths": [path("e1 e2"), path("e3 e0", revenue=-1)]}, city()),
        "graph_out_of_range",
        "hexes.A3.paths[1].revenue:",
    ),
    *(
        (laid({"stops": [{}], "paths": [path(ends)]}), "hexes_bad_path", "tiles.x.paths[0].ends:")
        for ends in ("e0", "e0 e6", "e0 s1", "s1 e0", "s0 s0", "e0+1 e0-1", "e0+6 s0", "e0 e1 e2")
    ),
    (laid({"paths": [path("e0 e3", gauge="wide")]}), "hexes_unknown_value", "tiles.x.paths[0].gauge:"),
    (laid({"paths": [path("e0 e3", terminal=True)]}), "hexes_terminal_without_stop", "paths[0].terminal:"),
    (line(tokens=[HOME | {"hex": "B2"}]), "hexes_unknown_hex", "tokens[0].hex:"),
    (line(tokens=[HOME | {"stop": -1}]), "hexes_unknown_stop", "tokens[0].stop:"),
    (line(tokens=[HOME, HOME]), "hexes_no_slot", "tokens[1]:"),
    (column(city(kind="town")), "hexes_no_slot", "tokens[0]:"),
    (line(trains=[{"length": 0}]), "graph_out_of_range", "trains[0].length:"),
    (line(trains=[{"segments": 2}]), "unknown_field", "`trains[0].segments`"),
    (line(time_limit_ms=0), "graph_out_of_range", "time_limit_ms:"),
    (line(bonuses=[{"ends": ["B2"]}]), "hexes_unknown_hex", "bonuses[0].ends:"),
    (line(bonuses=[{"via": [["A1"], ["A3.1"]]}]), "hexes_unknown_stop", "bonuses[0].via[1]:"),
    (line(bonuses=[{"ends": ["A1", "A1.0"]}]), "hexes_same_ends", "bonuses[0].ends:"),
    (line(bonuses=[{"ends": ["A1", "A3", "A5"]}]), "graph_out_of_range", "bonuses[0].ends:"),
    (second(TWO_CITIES, bonuses=[{"ends": ["A3"]}]), "hexes_ambiguous_end", "bonuses[0].ends:"),
    (second(TWO_CITIES, bonuses=[{"ends": ["A1", "A3"], "once": True}]), "hexes_ambiguous_end", "bonuses[0]"),
    (
        second(HALF_TERMINAL, bonuses=[{"ends": ["A3"], "required": True}]),
        "hexes_ambiguous_end",
        "bonuses[0]",
    ),
    (
        second(TWO_CITIES, bonuses=[{"ends": ["A1", "A3"]}] * 33),
        "hexes_too_many_bonuses",
        "bonuses[32].ends:",
    ),
    (
        second(TWO_CITIES, bonuses=[{"ends": ["A1", "A3"]}, *[{"once": True}] * 9]),
        "graph_too_many_claims",
        "bonuses[9]",
    ),
    (line(pinned=pin()), "graph_out_of_range", "pinned[0].paths:"),
    (line(pinned=pin(("B2", 0))), "hexes_unknown_hex", "pinned[0].paths[0].hex:"),
    (line(pinned=pin(("A1", 1), ("A1", 0))), "hexes_unknown_path", "pinned[0].paths[1].index:"),
    (line(pinned=pin(("A1", 1), ("A5", 0))), "graph_illegal_pin", "pinned[0]:"),
    (line(pinned=pin(("A3", 1), ("A5", 0))), "graph_illegal_pin", "pinned[0]:"),
    (line(pinned=pin(("A1", 1), ("A3", 0), train=1)), None, "pinned[0]"),
    (line(trains=[{}] * 9), "graph_out_of_range", "trains:"),
    (laid({"stops": [{}] * 13}), "graph_out_of_range", "tiles.x.stops:"),
    (laid({"paths": [path("e0 e3")] * 65}), "graph_out_of_range", "tiles.x.paths:"),
    (laid(city(groups=["g"] * 8)), "graph_out_of_range", "tiles.x.stops[0].groups:"),
    (second(city() | {"groups": ["g"] * 8}), "graph_out_of_range", "hexes.A3.groups"),
    (line(bonuses=[{"via": [["A1"] * 801] * 5}]), "graph_out_of_range", "bonuses[0].via:"),
    (filled({}, 2001), "graph_out_of_range", "hexes:"),
    (filled({"stops": [{}]}, 1001), "hexes_too_many", "hexes: the map has more than 1000 stops"),
    (filled({"paths": [path("e0 e3")] * 64}, 200), "hexes_too_many", "more than 8000 paths"),
    (filled({"paths": [path(f"e0+{n} e3+{n}") for n in range(1, 6)]}, 900), "hexes_too_many", "4000 borders"),
]


@pytest.mark.parametrize(("hex_map", "code", "field"), BAD, ids=[field for *_, field in BAD])
def test_a_refusal_names_the_field(hex_map, code, field):
    with pytest.raises(Refusal) as refused:
        graph_from_hexes(hex_map)
    assert field in str(refused.value)
    assert code in (None, refused.value.code)


def test_pinned_routes_that_rule_out_a_required_bonus_are_refused():
    hex_map = line(pinned=pin(("A1", 1), ("A3", 0)), bonuses=[{"via": [["A5"]], "required": True}])
    with pytest.raises(Refusal) as refused:
        best_run_on_hexes(hex_map)
    assert refused.value.code == "graph_no_run"


def test_what_if_takes_no_hex_map():
    result = routes(json.dumps(line()), "--what-if")
    assert (result.exit_code, "this is a hex map" in result.stderr) == (1, True)


def test_a_map_at_the_limit_of_groups_makes_a_graph_within_its_own():
    names = [*"abcdefg"]
    hex = HALF_TERMINAL | {"stops": [{"revenue": 10, "groups": names}], "groups": [*"hijklmn"]}
    assert best_run_on_graph(graph_from_hexes(second(hex, trains=[{}]))).revenue == 20
