import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Malformed
from roundhouse_proto.api.v1.games_pb2 import STATUS_WAITING, CreateGameRequest, Game, PlayMoveRequest
from roundhouse_proto.rail.v1.components_pb2 import Components
from roundhouse_proto.routes.v1.graph_pb2 import EndBonus, Graph
from roundhouse_proto.routes.v1.routes_pb2 import Position


def bid(fields):
    return b'{"version": 1, "move": {"rail": {"bid": {%b}}}}' % fields


def test_zeros_are_present_and_enums_are_plain_words():
    game = json.loads(json_codec.encode(Game(status=STATUS_WAITING)))

    assert (game["status"], game["version"], game["finished"], game["to_act"]) == ("waiting", 0, False, [])


def test_a_move_with_no_fields_keeps_its_kind_and_seat_zero():
    document = {"seat": 0, "rail": {"pass_turn": {}}}

    request = json_codec.from_document({"version": 0, "move": document}, PlayMoveRequest())

    assert json_codec.to_document(request.move) == document


def test_a_map_is_written_in_the_order_of_its_keys():
    position = Position(tiles={"G7": "57/1", "A9": "8/0", "E7": "9/2"})

    assert list(json_codec.to_document(position)["tiles"]) == ["A9", "E7", "G7"]
    assert json_codec.decode(json_codec.encode(position), Position()) == position


def test_a_maps_numeric_keys_are_written_and_read_as_text():
    components = Components(starting_cash={2: 1200, 10: 240})

    assert json_codec.to_document(components)["starting_cash"] == {"2": 1200, "10": 240}
    assert json_codec.decode(json_codec.encode(components), Components()) == components
    with pytest.raises(Malformed, match=r"starting_cash\.two.*whole number"):
        json_codec.decode(b'{"starting_cash": {"two": 1200}}', Components())


def test_lists_of_strings_are_read_and_written_as_arrays():
    via = [["A", "B"], [], [""]]

    assert json_codec.to_document(json_codec.from_document({"via": via}, EndBonus()))["via"] == via


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        ("C", "`bonuses[0].via[1]` must be a list."),
        ({"values": []}, "`bonuses[0].via[1]` must be a list."),
        ([7], "`bonuses[0].via[1][0]` must be a string."),
        (["C", ["D"]], "`bonuses[0].via[1][1]` must be a string."),
    ],
)
def test_a_list_of_strings_takes_nothing_else(second, fault):
    with pytest.raises(Malformed) as refused:
        json_codec.from_document({"bonuses": [{"via": [["A"], second]}]}, Graph())

    assert str(refused.value) == fault


def test_what_is_not_a_string_in_a_list_of_strings_is_written_as_null():
    bonus = EndBonus()
    bonus.via.add().extend(["A", float("nan"), ["B"], {"C": True}])

    assert json.loads(json_codec.encode(bonus))["via"] == [["A", None, None, None]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_with_a_byte_order_mark_reads_as_a_clean_one(encoding):
    assert json_codec.decode('{"name":\r\n"Zoë"}\r\n'.encode(encoding), Position()).name == "Zoë"


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        (bid(b'"prize": 5'), "unknown_field", "move.rail.bid.prize"),
        (bid(b'"\\ud800": 5'), "unknown_field", "move.rail.bid.?"),
        (bid(b'"price": "5"'), "wrong_type", "move.rail.bid.price"),
        (bid(b'"price": true'), "wrong_type", "move.rail.bid.price"),
        (bid(b'"price": 5.5'), "wrong_type", "move.rail.bid.price"),
        (bid(b'"price": 1e999'), "wrong_type", "move.rail.bid.price"),
        (bid(b'"price": 2147483648'), "wrong_type", "2147483647"),
        (bid(b'"price": ' + b"9" * 5000), "body_not_json", "digits"),
        (bid(b'"price": NaN'), "body_not_json", "NaN"),
        (bid(b'"price": 5, "price": 6'), "repeated_field", "price"),
        (bid(b'"private": "\\ud800"'), "wrong_type", "move.rail.bid.private"),
        (bid(b'"private": "\xff"'), "bad_encoding", "UTF-8"),
        (b'{"version": 1, "move": {"rail": {"bid": {}, "found": {}}}}', "rival_fields", "move.rail.found"),
        (b'{"version": 1, "move": {"rail": {"run_trains": {"routes": [7]}}}}', "wrong_type", "routes[0]"),
        (b'{"move": {}}', "missing_field", "version"),
        (b'{"version": null, "move": {}}', "missing_field", "version"),
        (b"[]", "wrong_type", "an object"),
        (b'{"version": 1', "body_not_json", "line 1"),
        (b"[" * 33 + b"]" * 33, "too_deep", "32"),
        (b"[" * 50_000, "too_deep", "32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_body_is_refused_with_its_fault_named(body, code, named):
    with pytest.raises(Malformed) as refused:
        json_codec.decode(body, PlayMoveRequest())

    assert refused.value.code == code
    assert named in str(refused.value)


def test_a_wrong_enum_value_is_answered_with_the_right_ones():
    with pytest.raises(Malformed, match="one of hidden, open"):
        json_codec.decode(b'{"options": {"rail": {"rebellion": "ajar"}}}', CreateGameRequest())


def test_a_lenient_reader_skips_what_a_newer_server_adds():
    game = json_codec.decode(b'{"version": 3, "weather": {}, "status": "adjourned"}', Game(), strict=False)

    assert game == Game(version=3)


KEYS = st.sampled_from([*Position.DESCRIPTOR.fields_by_name, "hex", "city"])
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.dictionaries(KEYS, DOCUMENTS, max_size=2))
def test_any_document_is_either_refused_or_survives_a_round_trip(document):
    try:
        position = json_codec.decode(json.dumps(document).encode(), Position())
    except Malformed as refused:
        assert str(refused).encode()
    else:
        assert json_codec.decode(json_codec.encode(position), Position()) == position
