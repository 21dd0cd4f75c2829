"""Entrants who never come, or may not."""

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.platform import roundhouse
from tests.support.tournaments.events import Event, accepted
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def organiser(platform):
    return Visitor(platform.url, "Organiser")


def test_nobody_wins_a_table_to_which_nobody_comes(organiser):
    event = Event(organiser, no_show_seconds=1, rated=True).with_players(2).start()

    assert event.finished()["winners"] == []

    assert [seat["place"] for seat in event.tables()[0]["result"]] == [2, 2]
    assert [line["points"] for line in event.standings()] == [0, 0]
    for player in event.players.values():
        assert player.read(f"/v1/ratings/1882/{player.id}")["games"] == []


def test_safe_moves_by_a_short_clock_do_not_hide_a_no_show(organiser):
    event = Event(organiser, no_show_seconds=3, clock={"live": {"bank_seconds": 1}}).with_players(2).start()

    assert event.finished()["winners"] == []
    assert {seat["change"] for seat in event.game(event.tables()[0])["seats"]} == {"no_show"}


@pytest.mark.long
def test_the_last_player_left_wins_by_making_a_move(organiser):
    event = Event(organiser, no_show_seconds=10).with_players(2).start()
    [table] = event.tables()
    eventually(lambda: any(seat["change"] == "no_show" for seat in event.game(table)["seats"]))
    [left] = [at for at, seat in enumerate(event.game(table)["seats"]) if "player" in seat]
    player, game = event.players[table["entrants"][left]], f"/v1/games/{table['game']}"

    listed = eventually(lambda: (seen := player.read(f"{game}/moves"))["moves"] and seen)
    accepted(player.move(game, listed["moves"][0]["move"], listed["version"]))

    assert event.finished()["winners"] == [table["entrants"][left]]


def test_banned_and_deleted_players_are_withdrawn_before_the_next_pairing(organiser, platform):
    event = Event(organiser, rounds=2).with_players(4).start()
    [first] = event.tables()
    assert roundhouse("ban", event.players["e1"].id, "--data", platform.data).returncode == 0
    accepted(event.players["e2"].post("/v1/players/me/delete", json={}))

    event.command("end_and_score", game=first["game"])

    assert sorted(event.tables(2)[0]["entrants"]) == ["e3", "e4"]
    assert {line["entrant"] for line in event.standings() if line["withdrawn"]} == {"e1", "e2"}
