"""/openapi.json is valid, says what everything means, and is true of its examples and of real answers."""

import random

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from roundhouse import new_game
from roundhouse_proto.civilization.v1 import moves_pb2 as civilization_moves
from roundhouse_proto.rail.v1 import moves_pb2 as rail_moves
from tests.support.gateway.visitor import PASS

JSON = "application/json"


@pytest.fixture(scope="module")
def description(anonymous):
    return anonymous.read("/openapi.json")


@pytest.fixture(scope="module")
def calls(description):
    return {call["operationId"]: call for verbs in description["paths"].values() for call in verbs.values()}


@pytest.fixture(scope="module")
def faults(description):
    whole = Draft202012Validator(description)
    return lambda schema, document: [
        each.message for each in whole.evolve(schema=schema).iter_errors(document)
    ]


def forms(description, calls):
    """Every body and answer that is not protobuf, with a name for it."""
    holders = dict(description["components"]["responses"])
    for name, call in calls.items():
        holders |= {f"{name} {status}": answer for status, answer in call["responses"].items()}
        holders[f"{name} body"] = call.get("requestBody", {})
    for name, holder in holders.items():
        yield from ((name, form) for form in holder.get("content", {}).values() if "x-message" not in form)


def examples(form):
    return (
        [form["example"]]
        if "example" in form
        else [each["value"] for each in form.get("examples", {}).values()]
    )


def test_the_description_is_valid_openapi(description):
    validate(description)


def test_every_call_parameter_type_and_field_is_described(description, calls):
    schemas = description["components"]["schemas"]
    objects = [*schemas.items(), *((name, form["schema"]) for name, form in forms(description, calls))]
    parts = [
        *((tag["name"], tag) for tag in description["tags"]),
        *calls.items(),
        *schemas.items(),
        *((f"{name} {each['name']}", each) for name, call in calls.items() for each in call["parameters"]),
        *(
            (f"{name}.{key}", field)
            for name, it in objects
            for key, field in it.get("properties", {}).items()
        ),
    ]

    assert [name for name, part in parts if not part.get("description")] == []


def test_every_request_and_answer_has_examples_that_fit_its_schema(description, calls, faults):
    for name, form in forms(description, calls):
        assert examples(form), name
        assert [fault for each in examples(form) for fault in faults(form["schema"], each)] == [], name


def test_the_example_of_every_field_fits_it(description, faults):
    for name, schema in description["components"]["schemas"].items():
        for key, field in schema.get("properties", {}).items():
            assert not any(faults(field, each) for each in field.get("examples", ())), f"{name}.{key}"


@pytest.mark.parametrize(("title", "moves"), [("rail", rail_moves), ("civilization", civilization_moves)])
def test_every_kind_of_move_has_an_example(calls, title, moves):
    shown = [body["move"] for body in examples(calls["PlayMove"]["requestBody"]["content"][JSON])]

    assert [kind for move in shown for kind in move.get(title, ())] == [*moves.Move.DESCRIPTOR.fields_by_name]


@pytest.mark.parametrize(
    "path",
    [
        "players",
        "games/import",
        "routes",
        "routes/graph",
        "routes/hexes",
        "routes/what-if",
        "routes/jobs",
        "tournaments",
    ],
)
def test_an_example_that_names_no_id_works_as_it_stands(description, visitor, path):
    [body] = examples(description["paths"][f"/v1/{path}"]["post"]["requestBody"]["content"][JSON])

    response = visitor("Anna").post(f"/v1/{path}", json=body)

    assert response.is_success, response.text


def test_a_field_is_required_in_an_answer_though_a_request_may_leave_it_out(description):
    schemas = description["components"]["schemas"]

    assert {"seat", "place", "score"} <= {*schemas["game.v1.Standing"]["required"]}
    assert "required" not in schemas["game.v1.StandingInput"]
    assert "move" in schemas["game.v1.ListedMove"]["required"]
    assert "range" not in schemas["game.v1.ListedMove"]["required"]


@pytest.mark.parametrize("title", ["1882", "civilization"])
def test_answers_about_a_game_well_under_way_are_as_described(description, faults, anna, title):
    played, rng = new_game(title, 3, seed=7), random.Random(7)
    for _ in range(200):
        played.play(rng.choice(played.moves()))
    game = anna.post("/v1/games/import", content=played.export()).raise_for_status().json()["id"]

    for path in "games/{id}", "games/{id}/moves", "games/{id}/events", "titles/{title}/components":
        promised = description["paths"][f"/v1/{path}"]["get"]["responses"]["200"]["content"][JSON]["schema"]
        assert faults(promised, anna.read("/v1/" + path.format(id=game, title=title))) == []


def test_the_description_tells_a_good_move_from_a_malformed_one(calls, faults):
    body = calls["PlayMove"]["requestBody"]["content"][JSON]["schema"]

    assert faults(body, {"version": 1, "move": PASS}) == []
    assert faults(body, {"move": PASS})
    assert faults(body, {"version": 1, "move": PASS, "colour": "red"})
    assert faults(body, {"version": 1, "move": {"rail": {"bid": {"price": "5"}}}})
    assert faults(body, {"version": 1, "move": {"rail": {"bid": {}, "found": {}}}})


def test_what_the_gateway_does_for_every_call_is_described(description, calls):
    shared, events, move = description["components"]["responses"], calls["ListEvents"], calls["PlayMove"]

    assert {"ticket", "Last-Event-ID", "If-None-Match"} <= {each["name"] for each in events["parameters"]}
    assert {*events["responses"]["200"]["content"]} == {JSON, "application/x-protobuf", "text/event-stream"}
    assert "ETag" in events["responses"]["200"]["headers"]
    assert {"101", "304"} <= {*events["responses"]}
    assert "Idempotency-Key" in {each["name"] for each in move["parameters"]}
    assert move["responses"]["202"]["content"][JSON]["example"]["settling"] is True
    assert all("Retry-After" in shared[status]["headers"] for status in ("Status429", "Status503"))


def test_the_reference_script_is_the_same_with_and_without_gzip(anonymous):
    plain, gzipped = (
        anonymous.get("/docs/redoc.js", headers={"Accept-Encoding": name}) for name in ("identity", "gzip")
    )

    assert [each.headers.get("Content-Encoding") for each in (plain, gzipped)] == [None, "gzip"]
    assert plain.content == gzipped.content
