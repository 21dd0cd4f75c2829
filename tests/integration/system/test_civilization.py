"""Civilization through the gateway."""

import uuid

import pytest

import roundhouse
from roundhouse_kernel import json_codec
from tests.support.hot_seat import HotSeat
from tests.support.platform import Platform

SIEGE = {
    "spaces": [{"at": ["0,0"], "radius": 3}],
    "players": [
        {"capital": "0,0", "row": ["military"], "trade": {"military": 3}, "armies": ["1,0"]},
        {"capital": "-3,3", "cities": ["2,0"], "trade": {"military": 3}},
    ],
}


def seated(platform, players, **options):
    return HotSeat(platform.url, players, title="civilization", options={"civilization": options})


def state(table):
    return table.game()["state"]["civilization"]


def request(table, kind, **fields):
    """The first listed move of this kind that has these fields, or None."""
    listed = table.ask("GET", f"{table.path}/moves")
    for choice in listed["moves"]:
        move = choice["move"]["civilization"]
        if kind in move and fields.items() <= move[kind].items():
            return {"version": listed["version"], "move": choice["move"]}
    return None


def facts(table, kind):
    events = (
        fact["event"].get("civilization", {})
        for update in table.events()
        for fact in update["facts"]
        if "event" in fact
    )
    return [event[kind] for event in events if kind in event]


def test_a_whole_game_is_the_same_through_the_gateway_in_its_export_and_imported(platform):
    table = seated(platform, 3, round_limit=7)

    table.play(moves=5000)

    game = table.game()
    assert game["finished"]
    assert min(standing["place"] for standing in game["standings"]) == 1
    assert table.stored() == table.acknowledged
    file = table.http.get(f"{table.path}/export").raise_for_status().content
    assert json_codec.to_document(roundhouse.import_game(file).view().state) == state(table)
    imported = table.ask("POST", "/v1/games/import", content=file)
    assert table.ask("GET", f"/v1/games/{imported['id']}")["state"] == game["state"]


def test_a_scenario_keeps_its_coming_dice_and_tiles_from_every_client(platform):
    secrets = [{"dice": [1], "coming_tiles": ["5"]}, {"dice": [6, 6], "coming_tiles": ["8"]}]
    public = SIEGE | {
        "victory_cards": ["fortified"],
        "on_offer": ["petra", "oracle", "colossus", "stonehenge"],
    }
    tables = [seated(platform, 2, scenario=public | secret) for secret in secrets]

    one, other = ([state(table), [update["facts"] for update in table.events()]] for table in tables)

    assert one == other
    assert "dice" not in str(tables[0].game())
    assert tables[0].http.get(f"{tables[0].path}/export").status_code == 409


def test_the_gateway_names_the_fault_of_a_scenario(platform):
    table = seated(platform, 2, map="ready_made")
    options = {"civilization": {"scenario": SIEGE | {"dice": [7]}}}

    answer = table.http.post(
        "/v1/games",
        json={"title": "civilization", "seats": [{"player": table.player}] * 2, "options": options},
    )

    assert answer.status_code == 422
    assert answer.json()["detail"] == "`scenario.dice[0]` must be from 1 to 6, not 7."


@pytest.fixture
def doomed(tmp_path):
    with Platform(tmp_path) as running:
        yield running


def test_a_combat_survives_the_death_of_its_service_and_no_die_is_rolled_again(doomed):
    table = seated(doomed, 2, scenario=SIEGE)
    table.post(request(table, "pick_card", position=5))
    table.post(request(table, "pick_space", space={"q": 2, "r": 0}))
    before = state(table)
    assert before["combat"]["attack_die"] and before["combat"]["defence_die"]

    doomed.kill("civilization")

    assert state(table) == before
    reroll, key = request(table, "spend", use="reroll"), uuid.uuid4().hex
    table.ask("POST", f"{table.path}/moves", key, json=reroll)
    rerolled = state(table)

    doomed.kill("civilization")

    table.post(reroll, key)
    assert state(table) == rerolled
    while "combat" in state(table):
        table.post(request(table, "done"))
    rolls = [(roll["purpose"], roll["value"]) for roll in facts(table, "die_rolled")]
    assert rolls == [
        ("attack", before["combat"]["attack_die"]),
        ("defence", before["combat"]["defence_die"]),
        ("attack", rerolled["combat"]["attack_die"]),
    ]
    assert len(facts(table, "combat_ended")) == 1
    assert table.stored() == table.acknowledged
