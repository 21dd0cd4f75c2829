"""The OpenAPI check reports a break, and accepts an addition."""

import copy
import json

import pytest

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.http.openapi import describe
from scripts.openapi_compatibility import breaks, terms

MOVES = "paths", "/v1/games/{id}/moves", "post"

MOVE_BODY = *MOVES, "requestBody", "content", "application/json", "schema"

EVENTS = "paths", "/v1/games/{id}/events", "get"

TYPES = "components", "schemas"

GAME = *TYPES, "api.v1.Game"

TEXT = {"type": "string"}

HINT = {"name": "hint", "in": "query", "schema": TEXT}


@pytest.fixture(scope="module")
def description():
    return json.loads(json.dumps(describe([call.binding for call in public_calls()])))


def broken_by(description, place, change):
    part = changed = copy.deepcopy(description)
    for key in place:
        part = part[key]
    change(part)
    assert changed != description
    return list(breaks(terms(description), terms(changed)))


@pytest.mark.parametrize(
    ("place", "change", "complaint"),
    [
        (["paths"], lambda it: it.pop("/v1/games/import"), "POST /v1/games/import is gone"),
        (MOVES, lambda it: it["responses"].pop("409"), "has lost `409`"),
        (MOVES, lambda it: it.update(operationId="Move"), "has lost `id PlayMove`"),
        (MOVES, lambda it: it["parameters"].append(HINT | {"required": True}), "now needs query hint"),
        (MOVE_BODY, lambda it: it["required"].append("hint"), "now needs hint"),
        (EVENTS, lambda it: it["security"].remove({}), "now needs a token"),
        (EVENTS, lambda it: it["responses"]["200"]["content"].pop("text/event-stream"), "event-stream"),
        (GAME, lambda it: it["properties"].pop("seed"), "api.v1.Game has lost `seed: string`"),
        (GAME, lambda it: it["properties"].update(version=TEXT), "has lost `version: int32`"),
        (GAME, lambda it: it["properties"]["to_act"].update(items=TEXT), "has lost `to_act: [int32]`"),
        (GAME, lambda it: it["required"].remove("seed"), "has lost `always seed`"),
        (TYPES, lambda it: it["api.v1.Status"]["enum"].remove("paused"), "has lost `value paused`"),
        (TYPES, lambda it: it["rail.v1.BidInput"].update(required=["price"]), "now needs price"),
    ],
)
def test_a_change_that_breaks_a_client_is_named(description, place, change, complaint):
    [found] = broken_by(description, place, change)

    assert complaint in found


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (["paths"], lambda it: it.update({"/v1/more": it["/v1/games/import"]})),
        (MOVES, lambda it: it["parameters"].append(HINT | {"required": False})),
        (MOVES, lambda it: it["responses"].update({"410": {}})),
        (MOVES, lambda it: it.update(description="In other words.", security=[])),
        (MOVE_BODY, lambda it: it["required"].remove("version")),
        (GAME, lambda it: (it["properties"].update(hint=TEXT), it["required"].append("hint"))),
        (TYPES, lambda it: it["api.v1.Status"]["enum"].append("archived")),
    ],
)
def test_an_addition_breaks_nothing(description, place, change):
    assert broken_by(description, place, change) == []
