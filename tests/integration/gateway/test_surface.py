"""The description, the probes, the limits, and the call for routes."""

import pytest

from roundhouse_proto.rail.v1 import events_pb2, moves_pb2
from tests.support.gateway.visitor import refusal

EMPTY_BOARD = {"phase": "2", "corporation": "CPR", "trains": ["2"], "tiles": {}, "tokens": []}


@pytest.fixture(scope="module")
def description(anonymous):
    return anonymous.read("/openapi.json")


def test_every_move_and_event_is_typed_and_described(description):
    schemas = description["components"]["schemas"]

    for kind in *moves_pb2.Move.DESCRIPTOR.fields, *events_pb2.Event.DESCRIPTOR.fields:
        schema = schemas[f"rail.v1.{kind.message_type.name}"]
        assert schema["description"]
        assert list(schema["properties"]) == [field.name for field in kind.message_type.fields]


@pytest.mark.parametrize("path", ["/livez", "/healthz", "/readyz"])
def test_every_probe_passes_on_a_whole_platform(anonymous, path):
    assert anonymous.read(path) == {"status": "ok"}


def test_the_front_page_leads_to_the_description_without_scripts(anonymous):
    assert 'href="/openapi.json"' in anonymous.get("/").text
    assert 'href="openapi.json"' in anonymous.get("/docs").text


def test_metrics_count_calls_by_name_and_not_by_path(anonymous):
    anonymous.get("/v1/games/counted")

    metrics = anonymous.get("/metrics").text

    assert 'roundhouse_requests_total{call="GetGame",status="404"}' in metrics
    assert "counted" not in metrics


def test_an_unknown_path_or_method_is_a_problem_too(anna):
    assert refusal(anna.get("/v1/nothing")) == (404, "unknown_path")
    assert refusal(response := anna.delete("/v1/games/none/moves")) == (405, "wrong_method")
    assert set(response.headers["Allow"].split(", ")) == {"GET", "HEAD", "POST"}
    assert refusal(anna.post("/livez")) == (405, "wrong_method")
    assert refusal(anna.get("/v1/nothing%0Amore")) == (404, "unknown_path")


@pytest.mark.parametrize("game", ["none", "%00", "%FF%7B", "x" * 5000], ids=len)
def test_an_unknown_game_is_not_found_by_any_call(anna, game):
    for part in "", "/moves", "/events", "/export":
        assert refusal(anna.get(f"/v1/games/{game}{part}")) == (404, "unknown_game")
    assert refusal(anna.post(f"/v1/games/{game}/accept")) == (404, "unknown_game")


@pytest.mark.parametrize(("path", "limit"), [("/v1/players", 2**16), ("/v1/games/import", 2**22)])
def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(anna, path, limit):
    assert anna.post(path, content=b" " * limit).status_code in (400, 422)
    assert refusal(anna.post(path, content=b" " * (limit + 1))) == (413, "body_too_large")
    assert refusal(anna.post(path, content=iter([b" " * limit, b" "]))) == (413, "body_too_large")


def test_a_position_is_answered_whatever_it_says_of_its_best_run(anonymous):
    answer = anonymous.post("/v1/routes", json=EMPTY_BOARD | {"best": 990, "played": 10}).json()

    assert (answer["revenue"], answer["optimal"], answer["routes"]) == (0, True, [])


def test_a_position_that_cannot_exist_is_refused(anonymous):
    assert refusal(anonymous.post("/v1/routes", json=EMPTY_BOARD | {"tiles": {"Z99": "57/1"}}))[0] == 422
