"""What a page needs, without reading the whole field."""

import secrets

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.tournaments.events import Event, accepted
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def organiser(platform):
    return Visitor(platform.url, "Organiser")


def test_a_player_finds_their_own_entry_table_and_line(organiser):
    event = Event(organiser, table_size=2).with_players(4)
    assert (event.summary()["present"], event.summary()["entry_open"]) == (4, True)
    tables, player = event.start().tables(), event.players["e3"]

    seen = player.read(event.path)

    assert (seen["organiser_name"], seen["entry_open"]) == ("Organiser", False)
    assert (seen["own_entrant"]["id"], seen["own_entrant"]["name"]) == ("e3", "Player 2")
    assert seen["own_tables"] == [table for table in tables if "e3" in table["entrants"]]
    assert "own_entrant" not in event.summary()
    [line] = player.read(f"{event.path}/standings", entrant="e3")["standings"]
    [found] = player.read(f"{event.path}/entrants", name="YER 2")["entrants"]
    assert line["player"] == found["player"] == player.id


def test_the_trail_names_a_substitute_given_by_username_and_whom_they_replace(organiser, platform):
    event, username = Event(organiser).with_players(2), f"sub{secrets.token_hex(4)}"
    account = {"username": username, "password": "a long enough password"}
    player = accepted(Visitor(platform.url).post("/v1/accounts", json=account))["id"]

    entry = event.command("substitute", entrant="e1", username=username)

    assert entry["command"]["substitute"] == {"entrant": "e1", "player": player}
    assert (entry["entrant"]["name"], entry["substitute"]["name"]) == ("Player 0", username)
    assert organiser.read(f"{event.path}/commands")["commands"] == [entry]


@pytest.mark.parametrize("playing", [False, True])
def test_only_an_organiser_who_is_not_at_the_table_lists_another_seats_moves(organiser, playing):
    event = Event(organiser).with_players(2)
    if playing:
        accepted(organiser.post(f"{event.path}/enter"))
    [table] = event.start().tables()
    [seat] = eventually(lambda: event.game(table)["to_act"])
    if table["entrants"][seat] not in event.players:
        event.command("move_for", game=table["game"])
        [seat] = eventually(lambda: (now := event.game(table)["to_act"]) != [seat] and now)
    moves = f"/v1/games/{table['game']}/moves"
    own = event.players.pop(table["entrants"][seat]).read(moves)["moves"]
    [rival] = event.players.values()

    assert own
    assert organiser.read(moves, for_seat=seat)["moves"] == ([] if playing else own)
    assert rival.read(moves, for_seat=seat)["moves"] == []
