import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from roundhouse.bots import BOTS
from roundhouse_lobby.rules import catalogue
from tests.support.gateway.visitor import PASS, refusal


def test_a_game_whose_creator_holds_every_seat_starts_at_once(anna):
    game = anna.read(anna.create(anna, anna, anna))

    assert (game["status"], game["finished"], game["to_act"]) == ("active", False, [0])
    assert game["state"]["rail"]["round"] == "auction"


def test_a_game_waits_until_every_human_has_accepted(anna, ben, visitor):
    cleo = visitor("Cleo")
    game = anna.create(anna, ben, cleo)

    assert ben.post(f"{game}/accept").json()["status"] == "waiting"
    waiting = anna.read(game)
    assert (waiting["status"], waiting["to_act"], waiting["state"]) == ("waiting", [], {})
    assert [seat["accepted"] for seat in waiting["seats"]] == [True, True, False]
    assert anna.read(f"{game}/moves")["moves"] == []
    assert refusal(anna.move(game, PASS)) == (409, "not_started")
    assert cleo.post(f"{game}/accept").json()["status"] == "active"


def test_players_who_accept_together_and_twice_start_the_game_once(anna, visitor):
    guests = [visitor(name) for name in ("Ben", "Cleo", "Dev")]
    game = anna.create(anna, *guests)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda guest: guest.post(f"{game}/accept").status_code, guests * 2))

    facts = [fact for update in anna.read(f"{game}/events")["events"] for fact in update["facts"]]
    milestones = [fact["milestone"] for fact in facts if "milestone" in fact]
    assert answers == [200] * 6
    assert milestones == ["game_created", *["seats_accepted"] * 3, "game_started"]


def test_only_an_invited_player_can_accept(anna, ben):
    assert refusal(ben.post(f"{anna.create(anna, anna)}/accept")) == (403, "not_invited")


def test_a_bot_needs_no_accepting(anna):
    created = anna.post(
        "/v1/games", json={"title": "1882", "seats": [{"player": anna.id}, {"bot": "random"}]}
    )

    game = anna.read(f"/v1/games/{created.json()['id']}")

    assert game["status"] == "active"
    unchanged = {"change": "unspecified", "played_for": ""}
    assert game["seats"][1] == {
        "bot": "random",
        "name": "random",
        "accepted": True,
        "present": True,
        **unchanged,
    }


@pytest.mark.parametrize(
    ("change", "status", "named"),
    [
        ({"title": "1846"}, 422, "1846"),
        ({"seats": []}, 422, "2 to 6"),
        ({"seats": [{"bot": "random"}] * 7}, 422, "2 to 6"),
        ({"seats": [{"bot": "random"}, {"bot": "oracle"}]}, 422, "oracle"),
        ({"seats": [{"bot": "random"}, {"player": "nobody"}]}, 422, "nobody"),
        ({"seats": [{"bot": "random"}, {}]}, 400, "seats"),
        ({"seats": [{"bot": "random", "player": "nobody"}]}, 400, "seats[0]"),
        ({"options": {"rail": {"rebellion": "open", "rebellion_train": "2"}}}, 422, "rebellion"),
        ({"idempotency_key": "in the body"}, 400, "idempotency_key"),
    ],
)
def test_a_bad_table_is_refused_and_does_not_use_up_its_key(visitor, ben, change, status, named):
    creator = visitor("Cleo")
    good = {"title": "1882", "seats": [{"player": creator.id}, {"player": ben.id}]}
    creator.headers["Idempotency-Key"] = "first try"

    response = creator.post("/v1/games", json=good | change)

    assert refusal(response)[0] == status
    assert named in response.json()["detail"]
    assert creator.post("/v1/games", json=good).status_code == 201


def test_a_creations_key_belongs_to_one_player_and_one_body(visitor):
    cleo, dev = visitor("Cleo"), visitor("Dev")
    cleo.headers["Idempotency-Key"] = dev.headers["Idempotency-Key"] = "the same"

    first = cleo.create(cleo, dev)

    assert cleo.create(cleo, dev) == first
    assert dev.create(cleo, dev) != first
    other = cleo.post("/v1/games", json={"title": "1882", "seats": [{"player": cleo.id}] * 2})
    assert refusal(other) == (422, "idempotency_key_reused")


def test_an_open_rebellion_shows_its_train(anna):
    game = anna.create(anna, anna, options={"rail": {"rebellion": "open"}})

    assert anna.read(game)["state"]["rail"]["rebellion_train"] in {"3", "4", "5", "6"}


def test_the_end_brings_standings_and_the_seed_behind_the_published_hash(anna, anonymous):
    game = anna.create(anna, anna)
    before = anonymous.read(game)

    anna.end(game)

    after = anonymous.read(game)
    assert (before["seed"], before["standings"]) == ("", [])
    assert (after["status"], after["finished"], after["to_act"]) == ("finished", True, [])
    assert [standing["place"] for standing in after["standings"]] == [1, 1]
    assert len(seed := bytes.fromhex(after["seed"])) == 32
    assert hashlib.sha256(seed).hexdigest() == before["seed_hash"]


def test_the_lobby_seats_just_the_bots_that_the_workers_can_play():
    assert set(catalogue.BOTS) == set(BOTS)
