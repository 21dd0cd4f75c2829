import json
from importlib.resources import files

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import Board
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.numbering import Numbering
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from tests.support.routes.boards import PAST_ALTOONA, SHORT_LINE, position, solved


def token(hex="G7", city=0, owner="GT"):
    return {"hex": hex, "city": city, "owner": owner}


def pin(hexes, train="2", **more):
    return {"train": train, "hexes": hexes.split(), **more}


BOTH_WESTS = position("3", {"B10": "15/2"}, "CPR@B10", title="1830") | {"pinned": [pin("A9 B10 A11", "3")]}


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"title": "1846"}, "unknown_value", "title"),
        ({"title": "civilization"}, "unknown_value", "title"),
        ({"title": ["1830"]}, "misshapen", "title"),
        (PAST_ALTOONA | {"title": None}, "needs_title", "title"),
        ({"title": "1889"}, "unknown_value", "corporation"),
        (PAST_ALTOONA | {"tokens": [token("H12", owner="neutral")]}, "unknown_value", "tokens[0].owner"),
        (PAST_ALTOONA | {"tiles": {"H10": "437/0"}}, "unknown_tile", "tiles.H10"),
        (PAST_ALTOONA | {"tiles": {"D12": "9/2"}}, "track_leads_nowhere", "tiles.D12"),
        (PAST_ALTOONA | {"pinned": [pin("H10 H12 H14 H16")]}, "pin_too_long", "pinned[0].hexes"),
        (
            PAST_ALTOONA | {"pinned": [pin("H10 H12", bypassed=["H12"])]},
            "pin_no_bypass",
            "pinned[0].bypassed",
        ),
        ({"pinned": [pin("G7 E7 D8", bypassed=["E7"])]}, "pin_no_bypass", "pinned[0].bypassed"),
        ({"pinned": [pin("G7 E7 D8", bypassed=["Z9"])]}, "pin_no_bypass", "pinned[0].bypassed"),
        ({"pinned": [pin("G7 E7 D8", bypassed="E7")]}, "misshapen", "pinned[0].bypassed"),
        (BOTH_WESTS, "pin_stop_twice", "pinned[0].hexes"),
        ({"phase": "7"}, "unknown_value", "phase"),
        ({"phase": None}, "misshapen", "phase"),
        ({"corporation": "B&O"}, "unknown_value", "corporation"),
        ({"trains": ["2", "8"]}, "unknown_value", "trains[1]"),
        ({"trains": "22"}, "misshapen", "trains"),
        ({"trains": ["2"] * 9}, "too_large", "trains"),
        ({"name": "x" * 1001}, "too_large", "name"),
        ({"token": []}, "unknown_field", "position"),
        ({"tiles": {"Z9": "9/0"}}, "unknown_hex", "tiles"),
        ({"tiles": {"G7": 57}}, "misshapen", "tiles"),
        ({"tiles": {"G7": "999/0"}}, "unknown_tile", "tiles.G7"),
        ({"tiles": {"G7": "57/6"}}, "bad_rotation", "tiles.G7"),
        ({"tiles": {"G7": "57"}}, "bad_rotation", "tiles.G7"),
        ({"tiles": {"G7": "9/0"}}, "tile_misfit", "tiles.G7"),
        ({"tiles": {"D8": "57/0"}}, "tile_misfit", "tiles.D8"),
        ({"tiles": {"J10": "66/0"}}, "tile_misfit", "tiles.J10"),
        ({"tiles": {"B4": "9/0"}}, "track_leads_nowhere", "tiles.B4"),
        ({"tokens": [token(hex="Z9")]}, "unknown_hex", "tokens[0].hex"),
        ({"tokens": [token(hex="A11")]}, "unknown_city", "tokens[0].city"),
        ({"tokens": [token(city=1)]}, "unknown_city", "tokens[0].city"),
        ({"tokens": [token(city=-1)]}, "unknown_city", "tokens[0].city"),
        ({"tokens": [token(city=False)]}, "misshapen", "tokens[0].city"),
        ({"tokens": [token(city=0.5)]}, "misshapen", "tokens[0].city"),
        ({"tokens": [token(owner=None)]}, "misshapen", "tokens[0].owner"),
        ({"tokens": [token(owner="CN")]}, "unknown_value", "tokens[0].owner"),
        ({"tokens": [token(), token(owner="neutral")]}, "overfull_city", "tokens[1]"),
        ({"tokens": ["G7"]}, "not_object", "tokens[0]"),
        ({"time_limit_ms": 5001}, "bad_time_limit", "time_limit_ms"),
        ({"time_limit_ms": -1}, "bad_time_limit", "time_limit_ms"),
        ({"time_limit_ms": "soon"}, "misshapen", "time_limit_ms"),
        ({"pinned": [{"train": "2", "hexes": "G7"}]}, "misshapen", "pinned[0].hexes"),
        ({"pinned": [pin("G7 E7 D8", train="3")]}, "pin_no_train", "pinned[0].train"),
        ({"pinned": [pin("G7 E7")]}, "pin_no_track", "pinned[0].hexes"),
        ({"pinned": [pin("G7 Z9")]}, "pin_no_track", "pinned[0].hexes"),
        ({"pinned": [pin("G7 F8 D8")]}, "pin_no_track", "pinned[0].hexes"),
        ({"pinned": [pin("")]}, "pin_no_track", "pinned[0].hexes"),
        ({"pinned": [pin("G7 E7 D8")], "tokens": []}, "pin_no_station", "pinned[0].hexes"),
        ({"pinned": [pin("G7 E7 D8")] * 2, "trains": ["2", "2"]}, "pin_track_twice", "pinned[1].hexes"),
    ],
)
@pytest.mark.parametrize("use", [solve, check])
def test_a_position_that_cannot_exist_is_refused_with_its_field_named(use, change, code, field):
    with pytest.raises(Refusal) as refusal:
        use(Position.from_json(SHORT_LINE | change))
    assert refusal.value.code == f"position_{code}"
    assert str(refusal.value).startswith(f"{field}: ")


def test_the_default_title_has_one_cache_key_however_it_is_spelled_and_others_have_their_own():
    unnamed, named, other = (
        Position.from_json({"title": title, "phase": 2, "corporation": "CPR"}).canonical_request()
        for title in (None, 1882, 1830)
    )
    assert unnamed == named != other
    assert not named.position.title


def test_a_board_on_which_no_proof_would_hold_is_refused():
    data = json.loads(files("roundhouse_t1830").joinpath("board.json").read_bytes())
    data["bonuses"] = [{"between": ["G19"], "and": ["G19"], "revenue": 10}]
    with pytest.raises(ValueError, match="none at both ends"):
        Numbering(Board(data))


def test_noted_results_are_ignored():
    assert solved(SHORT_LINE | {"best": 990, "played": None})["revenue"] == 50


def test_numbers_may_be_written_as_people_and_spreadsheets_write_them():
    loose = SHORT_LINE | {"phase": 2, "trains": [2], "tokens": [token(city=0.0, owner="CPR")]}
    assert solve(Position.from_json(loose)).revenue == 50
