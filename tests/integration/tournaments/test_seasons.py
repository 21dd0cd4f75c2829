"""The next season, over plain HTTP."""

from tests.support.gateway.visitor import Visitor, refusal
from tests.support.tournaments.events import Event, accepted


def test_the_next_season_has_those_who_may_still_play_and_is_made_once(platform):
    event = Event(
        Visitor(platform.url, "Olive"), name="Season 3", rated=True, starts_at="2099-01-01T00:00:00Z"
    ).with_players(3)
    stays, withdraws, deleted = event.players.values()
    path, key = f"{event.path}/next-season", {"Idempotency-Key": "season 4"}
    accepted(withdraws.post(f"{event.path}/withdraw"))
    assert refusal(event.organiser.post(path)) == (409, "season_not_over")
    event.command("end_and_score")
    event.finished()
    accepted(deleted.post("/v1/players/me/delete"))

    assert refusal(stays.post(path)) == (403, "not_organiser")
    assert refusal(event.organiser.post(path, json={"starts_at": "soon"})) == (422, "start_time")
    made = event.organiser.post(path, headers=key)
    season = accepted(made)

    assert made.status_code == 201
    assert accepted(event.organiser.post(path, headers=key))["id"] == season["id"]
    assert refusal(event.organiser.post(path, headers=key, json={"name": "Cup"})) == (
        422,
        "idempotency_key_reused",
    )
    assert (season["regulations"]["name"], season["regulations"]["starts_at"]) == ("Season 4", "")
    [entrant] = stays.read(f"/v1/tournaments/{season['id']}/entrants")["entrants"]
    assert (entrant["player"], entrant["checked_in"]) == (stays.id, False)


def test_a_guest_of_an_earlier_season_keeps_their_link_and_can_be_given_another(platform):
    event = Event(Visitor(platform.url, "Olive"))
    [admission] = event.add({"guest": "Anna"})
    for _ in range(2):
        event.command("end_and_score")
        event.finished()
        season = accepted(event.organiser.post(f"{event.path}/next-season"))["id"]
        event = Event.existing(platform.url, season, event.organiser.token)

    assert (
        Event.existing(platform.url, event.id, admission["token"]).summary()["own_entrant"]["name"] == "Anna"
    )
    assert accepted(event.organiser.post(f"{event.path}/entrants/e1/token"))["token"] != admission["token"]
