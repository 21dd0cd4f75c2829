import json
import random

import pytest

from tests.support.gateway.visitor import refusal


@pytest.fixture(scope="module")
def finished(anna):
    game = anna.create(anna, anna, anna, options={"rail": {"rebellion": "open"}})
    anna.play(game, random.Random(5), 60)
    anna.end(game)
    return game


@pytest.fixture
def file(finished, anonymous):
    return anonymous.read(f"{finished}/export")


def imported(visitor, content, key=""):
    return visitor.post("/v1/games/import", content=content, headers={"Idempotency-Key": key})


def test_an_exported_game_imports_to_the_same_end(finished, file, ben):
    response = imported(ben, json.dumps(file))

    assert response.status_code == 201, response.text
    copy, original = ben.read(f"/v1/games/{response.json()['id']}"), ben.read(finished)
    assert (copy["state"], copy["standings"]) == (original["state"], original["standings"])


def test_the_importer_holds_every_seat_under_the_files_names_and_can_play_on(file, ben):
    for player, name in zip(file["players"], "XYZ", strict=True):
        player["name"] = name
    file |= {"actions": file["actions"][:3], "status": "active", "result": {}}

    game = f"/v1/games/{imported(ben, json.dumps(file).encode('utf-16')).json()['id']}"

    assert [(seat["player"], seat["name"]) for seat in ben.read(game)["seats"]] == [
        (ben.id, name) for name in "XYZ"
    ]
    ben.play(game, random.Random(6), 2)


def test_a_faulty_file_stores_nothing_and_a_good_one_is_stored_once(file, ben):
    good = json.dumps(file)
    file["actions"][5]["type"] = "juggle"

    for bad in "", good[:500], '{"title": "1846"}', json.dumps(file):
        assert refusal(imported(ben, bad, "upload"))[0] == 422

    first = imported(ben, good, "upload")
    assert first.status_code == 201
    assert imported(ben, good, "upload").json() == first.json()


def test_a_game_in_play_cannot_be_exported(table, anna):
    assert refusal(anna.get(f"{table}/export")) == (409, "not_finished")
