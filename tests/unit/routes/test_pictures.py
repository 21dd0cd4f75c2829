import json
import re
from xml.etree import ElementTree

import pytest

from roundhouse.routes.grid import Grid
from roundhouse.routes.hex_geometry import tile_geometry
from roundhouse.routes.svg import xy
from roundhouse_rail import geometry
from roundhouse_rail.registry import rail_title
from roundhouse_routing.rules.hexes.board import Board
from roundhouse_routing.rules.hexes.form import read
from tests.support.routes.boards import GRAPH, PAST_ALTOONA, SHORT_LINE, TITLES, TO_IMABARI, small_board
from tests.support.routes.command import answers, routes
from tests.support.routes.hex_maps import EXAMPLE, city, column, example_hex_map, from_position, odd_map


def texts(file):
    return [element.text for element in ElementTree.parse(file).findall(".//{*}text")]


def bands(file):
    """The coloured paths, the legend's first."""
    return ElementTree.parse(file).findall(".//{*}path[@stroke-width='8.6']")


def test_a_picture_has_the_whole_map_and_a_route_from_stop_to_stop(tmp_path):
    grid = Grid.of(rail_title("1882").board)
    routes(json.dumps(SHORT_LINE), "--svg", tmp_path / "map.svg")
    assert {*rail_title("1882").board.hexes, "Saskatoon", "CPR", "2 train", "$50"} <= {
        *texts(tmp_path / "map.svg")
    }
    sample, route = bands(tmp_path / "map.svg")
    start, end = (xy(grid.centre(hex)) for hex in ("G7", "D8"))
    assert route.get("d").startswith(f"M{start}L")
    assert route.get("d").endswith(f"L{end}")
    assert route.get("stroke") == sample.get("stroke")


@pytest.mark.parametrize("title", TITLES)
def test_track_meets_that_of_the_next_hex_on_flat_and_pointy_maps(title):
    grid = Grid.of(rail_title(title).board)
    for id, hex in rail_title(title).board.hexes.items():
        for edge, other in enumerate(hex.neighbours):
            if other:
                middle = (grid.centre(id) + grid.centre(other)) / 2 - grid.centre(id)
                assert grid.turned(geometry.between(edge, (edge + 3) % 6)).start == pytest.approx(middle)
                assert (grid.corners[edge] + grid.corners[edge + 1]) / 2 == pytest.approx(middle)


@pytest.mark.parametrize(("train", "calls"), [("2", False), ("3", True)])
def test_a_route_is_drawn_through_altoonas_city_only_if_it_calls_there(train, calls, tmp_path):
    grid = Grid.of(rail_title("1830").board)
    (city,) = grid.stop_centres(rail_title("1830").board.hexes["H12"].printed)
    routes(json.dumps(PAST_ALTOONA | {"trains": [train]}), "--svg", tmp_path / "map.svg")
    assert (xy(grid.centre("H12") + city) in bands(tmp_path / "map.svg")[1].get("d")) == calls
    assert len(ElementTree.parse(tmp_path / "map.svg").findall(".//{*}g[@stroke-linecap='square']/*")) == 4


def test_a_picture_has_its_titles_currency_and_diesel_values(tmp_path):
    routes(json.dumps(TO_IMABARI), "--svg", tmp_path / "map.svg")
    assert {"¥50", "¥80", "D 100"} <= {*texts(tmp_path / "map.svg")}
    assert "$" not in (tmp_path / "map.svg").read_text()


def test_each_train_has_its_own_colour(tmp_path):
    result = routes(json.dumps([small_board(seed) for seed in range(15)]), "--json", "--svg", tmp_path)
    trains = [len(answer["routes"]) for answer in answers(result)]
    assert [
        len({band.get("stroke") for band in bands(file)}) for file in sorted(tmp_path.iterdir())
    ] == trains
    assert max(trains) > 1


def test_a_name_stays_text_and_leads_nowhere(tmp_path):
    board = SHORT_LINE | {"name": "../<script>&\x00"}
    routes(json.dumps([board, board]), "--svg", tmp_path / "maps")
    files = sorted(tmp_path.rglob("*.svg"))
    assert files == [tmp_path / "maps" / "0001-script.svg", tmp_path / "maps" / "0002-script.svg"]
    assert "../<script>&?" in texts(files[0])


def test_several_pictures_need_a_folder(tmp_path):
    result = routes(json.dumps([SHORT_LINE, SHORT_LINE]), "--svg", tmp_path / "map.svg")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = routes(json.dumps(SHORT_LINE), "--svg", tmp_path / "file" / "map.svg")
    assert result.exit_code == 1
    assert "Cannot write" in result.stderr


def test_the_manuals_picture_of_a_hex_map_is_the_one_that_is_drawn(tmp_path):
    routes(json.dumps(example_hex_map()), "--svg", tmp_path / "map.svg")
    assert {"B7", "Midland", "Blue", "4 train", "$180"} <= {*texts(tmp_path / "map.svg")}
    assert (tmp_path / "map.svg").read_text() == EXAMPLE.with_suffix(".svg").read_text()


@pytest.mark.parametrize("position", [SHORT_LINE, PAST_ALTOONA, PAST_ALTOONA | {"trains": ["3"]}, TO_IMABARI])
def test_a_hex_maps_route_is_drawn_where_its_positions_is(position, tmp_path):
    routes(json.dumps([position, from_position(position)]), "--svg", tmp_path)
    one, other = (
        re.findall(r"([\d.]+,[\d.]+)(?:[LA]|$)", bands(file)[1].get("d")) for file in tmp_path.iterdir()
    )
    assert len(one) > 2
    assert one in (other, other[::-1])


def test_any_tile_is_drawn_with_its_track_on_its_hex(tmp_path):
    maps = [odd_map(seed) for seed in range(8)]
    assert routes(json.dumps([*maps, column(tokens=[])]), "--svg", tmp_path).exit_code == 0
    for hex_map in maps:
        for hex in Board(read(hex_map)).hexes.values():
            kinds = tuple(stop.kind for stop in hex.tile.stops)
            centres, curves = tile_geometry(kinds, tuple(path.ends for path in hex.tile.paths))
            assert len(set(centres)) == len(kinds)
            assert all(abs(point) < geometry.RADIUS for curve in curves for point in curve.points())


def test_a_hex_maps_words_stay_text(tmp_path):
    word = '<b a="\x00'
    hex_map = column(
        city() | {"name": word, "label": word, "colour": word},
        city(),
        corporation=word,
        tokens=[{"hex": "A1", "owner": word}, {"hex": "A3"}],
        trains=[{"name": word}],
    )
    routes(json.dumps(hex_map), "--svg", tmp_path / "map.svg")
    assert '<b a="?' in texts(tmp_path / "map.svg")
    elements = list(ElementTree.parse(tmp_path / "map.svg").iter())
    assert not any(each.tag.endswith("}b") or "<b" in str(each.attrib) for each in elements)


def test_a_graph_is_solved_but_not_drawn(tmp_path):
    result = routes(json.dumps(GRAPH), "--json", "--svg", tmp_path)
    assert (result.exit_code, answers(result)[0]["revenue"], list(tmp_path.iterdir())) == (1, 70, [])


@pytest.mark.parametrize("title", TITLES)
def test_track_stays_on_its_tile_and_two_stops_do_not_overlap(title):
    board = rail_title(title).board
    for tile in board.tile_counts:
        face = board.face(tile, 0)
        for track in geometry.curves(face):
            assert abs(track.at(1) - track.end) < 1e-6, tile
            assert max(map(abs, track.points())) < geometry.APOTHEM + 1e-6, tile
        if len(places := geometry.stop_centres(face)) == 2:
            assert abs(places[0] - places[1]) > (26 if face.stops[0].slots else 16), tile
