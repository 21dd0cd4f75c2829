"""The rules of a hex map."""

import json

import pytest

from roundhouse import best_run, best_run_on_graph, best_run_on_hexes, graph_from_hexes
from roundhouse_kernel.json_codec import from_document, to_document
from roundhouse_proto.routes.v1.hexes_pb2 import HexMap
from roundhouse_routing.rules.hexes.solving import HexSearch
from tests.support.routes.boards import TITLES, small_board
from tests.support.routes.hex_maps import (
    best_on_odd_map,
    city,
    column,
    example_hex_map,
    from_position,
    odd_map,
    path,
)
from tests.support.routes.referee import BYPASSES, stops_along

TWO = {"name": "2", "length": 2}
HOME = {"hex": "A1", "owner": "Red"}


def best(hex_map):
    return best_run_on_hexes(hex_map).revenue


def run(hex_map):
    return to_document(best_run_on_hexes(hex_map))


def track(*paths):
    return {"paths": [*paths]}


def stop_with(*paths, revenue=10):
    return {"stops": [{"revenue": revenue}], "paths": [*paths]}


def parts(*written):
    return [{"hex": hex, "index": int(index)} for hex, index in (each.split(".") for each in written)]


def pinned(hex_map, answer):
    return hex_map | {"pinned": [{"train": r["train"], "paths": r["paths"]} for r in answer["routes"]]}


def seeds(quick, long):
    return [range(quick), pytest.param(range(quick, long), marks=pytest.mark.long)]


def test_an_answer_gives_hexes_stops_and_paths_in_order():
    bend = track(path("e1 e2"), path("e0 e3"))
    (route,) = run(column(city(10), bend, city(20), name="line"))["routes"]
    order = 1 if route["hexes"][0] == "A1" else -1
    assert route["hexes"][::order] == ["A1", "A3", "A5"]
    assert route["stops"][::order] == parts("A1.0", "A5.0")
    assert route["paths"][::order] == parts("A1.1", "A3.1", "A5.0")
    assert (route["train"], route["name"], route["revenue"]) == (0, "D", 30)


def test_a_message_its_json_and_its_graph_get_the_same_run():
    hex_map = example_hex_map()
    reordered = hex_map | {"hexes": dict(reversed(hex_map["hexes"].items()))}
    assert HexSearch(from_document(hex_map, HexMap())).solve() == best_run_on_hexes(reordered)
    assert (
        best_run_on_graph(json.loads(json.dumps(graph_from_hexes(hex_map)))).revenue == best(hex_map) == 240
    )


def test_null_and_whole_floats_are_read_as_the_api_reads_them():
    assert best(column(city(10.0), city(20) | {"tile": None})) == 30


def test_a_map_without_hexes_earns_nothing():
    assert run(column(tokens=[]))["routes"] == []


@pytest.mark.parametrize("rotation", range(6))
def test_a_tile_turns_clockwise(rotation):
    hex_map = column(city(10), {"tile": "stub", "rotation": rotation}, tiles={"stub": city(20, 1)})
    assert best(hex_map) == 30 * (rotation == 2)


@pytest.mark.parametrize(
    ("convention", "centre", "around"),
    [
        ({}, "C5", "C7 B6 B4 C3 D4 D6"),
        ({"letters": "rows"}, "C5", "E5 D4 B4 A5 B6 D6"),
        ({"layout": "pointy"}, "C5", "D4 C3 B4 B6 C7 D6"),
        ({"layout": "pointy", "letters": "columns"}, "C5", "B6 A5 B4 D4 E5 D6"),
        ({"shifted": "odd"}, "C5", "C6 B6 B5 C4 D5 D6"),
        ({"shifted": "even"}, "C5", "C6 B5 B4 C4 D4 D5"),
        ({"layout": "pointy", "shifted": "odd"}, "C5", "D5 C4 B5 B6 C6 D6"),
        ({}, "Z0", "Z2 Y1 Y-1 Z-2 AA-1 AA1"),
    ],
)
def test_each_edge_leads_to_the_hex_that_the_convention_puts_there(convention, centre, around):
    for edge, beyond in enumerate(around.split()):
        hexes = {id: city(20, *range(6)) for id in around.split()} | {centre: city(10, edge)}
        hex_map = column(trains=[TWO], tokens=[HOME | {"hex": centre}]) | convention | {"hexes": hexes}
        assert {*run(hex_map)["routes"][0]["hexes"]} == {centre, beyond}


def test_a_hex_with_a_column_and_a_row_may_have_any_id():
    hexes = {"0,-2": city(10) | {"column": 0, "row": -2}, "Évora": city(20) | {"column": 0, "row": 0}}
    assert best(column(tokens=[HOME | {"hex": "Évora"}]) | {"hexes": hexes}) == 30


@pytest.mark.parametrize(
    ("middle", "tokens", "passes"),
    [
        ({}, [], True),
        ({}, [{"owner": "Blue"}], False),
        ({}, [{"owner": "Red"}], True),
        ({}, [{"neutral": True}], True),
        ({"slots": 2}, [{"owner": "Blue"}], True),
        ({"slots": 2}, [{"owner": "Blue"}, {"owner": "Green"}], False),
        ({"slots": 2}, [{"owner": "Blue"}, {"neutral": True}], True),
        ({"slots": 0}, [], True),
        ({"kind": "town"}, [], True),
        ({"kind": "offboard"}, [], False),
        ({"kind": "offboard", "slots": 1}, [{"owner": "Red"}], False),
    ],
)
def test_full_cities_and_off_board_areas_end_a_route(middle, tokens, passes):
    placed = [HOME, *(token | {"hex": "A3"} for token in tokens)]
    assert best(column(city(40), city(20, **middle), city(10), tokens=placed)) == (70 if passes else 60)


def test_a_route_needs_a_token_of_the_corporation():
    assert best(column(city(), city(), corporation="Blue")) == 0


def test_a_train_cannot_reverse_at_a_junction():
    hex_map = column(city(10), track(path("e3 e0"), path("e4 e0")), city(20))
    hex_map["hexes"]["B2"] = city(90, 1)
    assert best(hex_map) == 30


@pytest.mark.parametrize(("hex", "edge", "revenue"), [("A1", 0, 0), ("A3", 3, 0), ("A3", 0, 20)])
def test_either_hex_can_make_a_border_impassable(hex, edge, revenue):
    hex_map = column(city() | {"rotation": 3}, city() | {"rotation": 3})
    hex_map["hexes"][hex]["impassable"] = [edge]
    assert best(hex_map) == revenue


def test_a_path_may_join_two_stops_of_a_tile():
    both = {
        "stops": [{"revenue": 10}, {"kind": "town", "revenue": 5}],
        "paths": [path("s0 s1", gauge="dual")],
    }
    answer = run(column(both, trains=[TWO, TWO]))
    assert (answer["revenue"], answer["routes"][0]["hexes"]) == (15, ["A1"])


@pytest.mark.parametrize(
    ("gauges", "joined"),
    [
        ("broad broad narrow", False),
        ("broad dual narrow", False),
        ("narrow dual narrow", True),
        ("dual broad dual", True),
    ],
)
def test_a_train_keeps_its_gauge_between_stops(gauges, joined):
    first, middle, last = gauges.split()
    hexes = stop_with(path("e0 s0", gauge=first)), track(path("e0 e3", gauge=middle))
    assert best(column(*hexes, stop_with(path("e3 s0", gauge=last)))) == 20 * joined


def test_a_train_changes_gauge_at_a_stop():
    junction = stop_with(path("e3 s0"), path("e0 s0", gauge="narrow"))
    assert best(column(city(), junction, stop_with(path("e3 s0", gauge="narrow")))) == 30


def test_dual_track_takes_one_train():
    hexes = stop_with(path("e0 s0", gauge="dual")), stop_with(path("e3 s0", gauge="dual"))
    assert best(column(*hexes, trains=[TWO, TWO])) == 20


@pytest.mark.parametrize(("lanes", "trains"), [(["+1", "-1"], 2), (["-1"], 1), ([""], 0)])
def test_each_lane_takes_a_train(lanes, trains):
    north = stop_with(path("e0+1 s0"), path("e0-1 s0"))
    south = stop_with(*(path(f"e3{lane} s0") for lane in lanes))
    assert best(column(north, south, trains=[TWO, TWO])) == 20 * trains


def test_a_lane_meets_its_mirror_image():
    assert [best(column(stop_with(path("e0+1 s0")), stop_with(path(f"e3{x} s0")))) for x in ("-1", "+1")] == [
        20,
        0,
    ]


@pytest.mark.parametrize("terminal", [[0], [1], [0, 1]])
def test_a_terminal_path_ends_a_route_at_its_stop(terminal):
    middle = stop_with(*(path(f"e{edge} s0", terminal=n in terminal) for n, edge in enumerate((3, 0))))
    answer = run(column(city(), middle, city(), bonuses=[{"ends": ["A3"], "amount": 1}]))
    assert answer["revenue"] == 21
    assert parts("A3.0")[0] in answer["routes"][0]["stops"]


def test_the_other_paths_of_a_stop_stay_open_beside_a_terminal_one():
    assert (
        best(column(city(), stop_with(path("e3 s0"), path("e0 s0"), path("e1 s0", terminal=True)), city()))
        == 30
    )


@pytest.mark.parametrize(
    ("middle", "train", "revenue"),
    [
        ({}, TWO, 30),
        ({"length": 0}, TWO, 70),
        ({"length_by_train": {"2": 0}}, TWO, 70),
        ({"revenue_by_train": {"2": 25}}, TWO, 35),
        ({"min_stops": 3}, TWO, 0),
        ({}, {"name": "2/3", "pay": 2}, 50),
        ({"always_paid": True}, {"name": "2/3", "pay": 2}, 30),
        ({"groups": ["coast"]}, {"name": "D"}, 30),
    ],
)
def test_a_stop_has_the_fields_of_a_graphs(middle, train, revenue):
    hexes = city(10), city(20, **middle), city(40) | {"groups": ["coast"]}
    assert best(column(*hexes, trains=[train])) == revenue


@pytest.mark.parametrize(
    ("fields", "revenue"),
    [({"revenue": 5}, 30), ({"length": 1}, 0), ({"length_by_train": {"2": 1}}, 0), ({"groups": ["g"]}, 0)],
)
def test_a_path_has_the_fields_of_a_segment_on_each_hex_that_has_its_tile(fields, revenue):
    laid = {"tile": "9"}
    tiles = {"9": track(path("e0 e3", **fields))}
    assert best(column(city(), laid, laid, city(), tiles=tiles, trains=[TWO])) == revenue


def test_a_users_group_is_never_one_of_the_builders():
    middle = stop_with(path("e3 s0"), path("e1 s0", terminal=True))
    (built,) = graph_from_hexes(column(city(), middle))["stops"][1]["groups"]
    assert best(column(city(groups=[built]), middle)) == 20


def test_a_station_alone_is_a_route_on_one_hex():
    (route,) = run(column(city(), trains=[{"name": "L", "min_stops": 1}]))["routes"]
    assert (route["hexes"], route["stops"], route["paths"]) == (["A1"], parts("A1.0"), [])


@pytest.mark.parametrize(
    ("bonus", "extra"),
    [
        ({"ends": ["A1", "A3"]}, 100),
        ({"ends": ["A1", "A3.0"]}, 0),
        ({"ends": ["A3.1"], "amount_by_train": {"D": 7}}, 7),
        ({"via": [["A3"], ["A1.0"]], "per_stop": True, "once": True}, 200),
        ({"via": [["A3.0"]]}, 0),
    ],
)
def test_a_bonus_names_a_hex_or_one_of_its_stops(bonus, extra):
    two_cities = {"stops": [{"revenue": 90}, {"revenue": 10}], "paths": [path("e3 s1")]}
    assert best(column(city(), two_cities, bonuses=[{"amount": 100} | bonus])) == 20 + extra


def test_a_required_bonus_decides_the_route():
    assert best(column(city(), city(), city(), bonuses=[{"ends": ["A1", "A3"], "required": True}])) == 20


def test_a_pinned_route_is_kept():
    pins = [{"train": 0, "paths": parts("A3.0", "A1.1")}]
    assert best(column(city(), city(), city(), pinned=pins)) == 20


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("chosen", seeds(25, 600))
def test_our_own_titles_earn_the_same_as_hex_maps(title, chosen):
    earning = 0
    for seed in chosen:
        position = small_board(seed, title)
        hex_map = from_position(position)
        answer = run(hex_map)
        assert answer["revenue"] == best_run(position).revenue == best(pinned(hex_map, answer)), seed
        for route in answer["routes"]:
            stops = [(stop["hex"], stop["index"]) for stop in route["stops"]]
            bypassed = BYPASSES.get(title, set()) & {*route["hexes"]} - {hex for hex, _ in stops}
            assert stops_along(position, route | {"bypassed": bypassed}) == stops, seed
        earning += answer["revenue"] > 0
    assert earning > len(chosen) / 2


@pytest.mark.parametrize("chosen", seeds(60, 3000))
def test_gauges_lanes_and_terminal_paths_earn_what_brute_force_finds(chosen):
    earning = 0
    for seed in chosen:
        hex_map = odd_map(seed)
        answer = run(hex_map)
        assert answer["revenue"] == best_on_odd_map(hex_map) == best(pinned(hex_map, answer)), seed
        earning += len(answer["routes"]) == 2
    assert earning > len(chosen) / 2
