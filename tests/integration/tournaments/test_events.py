"""Tournaments from registration to their winner, through a whole platform."""

import csv
import io
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

from tests.support.gateway.visitor import Visitor, refusal
from tests.support.tournaments.events import QUICK, Event, accepted, play_enough
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def organiser(platform):
    return Visitor(platform.url, "Organiser")


@pytest.fixture(scope="module")
def stranger(platform):
    return Visitor(platform.url, "Stranger")


def test_a_swiss_of_bots_runs_from_its_start_time_to_a_winner(organiser, stranger):
    soon = (datetime.now(UTC) + timedelta(seconds=4)).isoformat()
    event = Event(organiser, **QUICK, rounds=2, table_size=2, starts_at=soon).with_bots(4)

    summary = event.finished()

    tables = event.tables(1) + event.tables(2)
    pairs = [frozenset(pair) for table in tables for pair in combinations(table["entrants"], 2)]
    assert len(set(pairs)) == len(pairs) == 4
    for table in tables:
        assert stranger.read(f"/v1/games/{table['game']}")["standings"] == table["result"]
    standings = event.standings()
    assert sum(line["points"] for line in standings) == 8 * 2.75
    assert summary["winners"] == [line["entrant"] for line in standings if line["rank"] == 1]
    assert not summary["cut_short"]
    assert event.id in [each["id"] for each in stranger.read("/v1/tournaments")["tournaments"]]


def test_a_league_opens_all_rounds_at_once_and_scores_them_at_the_deadline(organiser):
    event = Event(organiser, format="league", rounds=3, round_seconds=2).with_players(3).start()

    assert event.tables(1) and event.summary()["rounds_paired"] == 3
    event.finished()
    assert [line["games"] for line in event.standings()] == [3, 3, 3]


def test_the_best_of_the_heats_play_a_final_that_decides_the_title(organiser):
    event = Event(organiser, format="heats", table_size=2).with_players(4).start()
    first, second = event.tables()
    event.come(first)
    event.come(second)
    event.command("end_and_score", game=first["game"])
    eventually(lambda: event.tables()[0]["finished"])
    places = [{"seat": 0, "place": 2, "score": 1}, {"seat": 1, "place": 1, "score": 9}]
    event.command("correct_result", game=first["game"], result=places)
    event.command("remove", entrant=second["entrants"][0])
    event.order("end_and_score", game=second["game"])

    [final] = event.tables(2)
    assert set(final["entrants"]) == {first["entrants"][1], second["entrants"][1]}
    event.come(final)
    event.players[final["entrants"][0]].post(f"{event.path}/withdraw")
    event.order("end_and_score", game=final["game"])
    assert event.finished()["winners"] == [final["entrants"][1]]


@pytest.mark.parametrize("left", [0, 1])
def test_with_too_few_left_it_ends_on_the_standings_so_far(organiser, left):
    event = Event(organiser, rounds=5).with_players(3).start()
    [table] = event.tables()

    # Paused, or the second withdrawal could end the tournament before the third.
    event.command("pause")
    for player in list(event.players.values())[left:]:
        assert accepted(player.post(f"{event.path}/withdraw"))["withdrawn"]
    event.command("resume")
    event.order("end_and_score", game=table["game"])

    summary = event.finished()
    assert (summary["rounds_paired"], summary["cut_short"]) == (1, True)
    assert [line["games"] for line in event.standings()] == [1, 1, 1]


def test_only_those_who_checked_in_are_seated_and_a_late_entrant_joins_the_next_round(organiser):
    event = Event(organiser, rounds=2, check_in=True, late_entry=True).with_players(3)
    assert refusal(event.order("start")) == (409, "too_few_entrants")
    accepted(event.players["e1"].post(f"{event.path}/check-in"))
    accepted(organiser.post(f"{event.path}/check-in", json={"entrant": "e2"}))

    [table] = event.start().tables()
    accepted(event.with_players(1).players["e4"].post(f"{event.path}/check-in"))
    event.command("end_and_score", game=table["game"])

    assert sorted(table["entrants"]) == ["e1", "e2"]
    assert sorted(event.tables(2)[0]["entrants"]) == ["e1", "e2", "e4"]
    assert refusal(organiser.post(f"{event.path}/enter")) == (409, "entry_closed")


def test_a_bot_plays_for_a_no_show_who_places_last_and_is_not_seated_again(organiser):
    event = Event(organiser, **QUICK, rounds=2, no_show_seconds=1).with_players(1).with_bots(2).start()

    [second] = event.tables(2)

    [first] = event.tables(1)
    seat = first["entrants"].index("e1")
    assert first["result"][seat]["place"] == 3
    assert "bot" in event.game(first)["seats"][seat]
    assert sorted(second["entrants"]) == ["e2", "e3"]


def test_a_shared_set_up_stays_closed_until_the_last_table_ends(organiser, stranger):
    event = Event(organiser, table_size=2, same_set_up=True).with_players(4).start()
    fast, slow = event.tables()
    event.come(fast)

    event.command("end_and_score", game=fast["game"])
    eventually(lambda: event.tables()[0]["finished"])

    still_playing = event.players[slow["entrants"][0]]
    assert refusal(still_playing.get(f"/v1/games/{fast['game']}")) == (404, "unknown_game")
    assert event.tables()[0]["result"] == []
    assert {line["points"] for line in event.standings()} == {0}
    event.command("end_and_score", game=slow["game"])
    event.finished()
    [seed] = {stranger.read(f"/v1/games/{table['game']}")["seed"] for table in (fast, slow)}
    assert seed


def test_commands_reach_the_table_and_the_audit_trail(organiser, stranger):
    event = Event(organiser, clock={"live": {"bank_seconds": 600}}, round_seconds=600).with_players(3).start()
    [table] = event.tables()
    game, before, earlier = table["game"], event.game(table), event.summary()

    event.command("add_time", seconds=60)
    later = event.summary()
    added = datetime.fromisoformat(later["deadline"]) - datetime.fromisoformat(earlier["deadline"])
    between = organiser.read(f"{event.path}/events")["events"][earlier["version"] : later["version"]]
    # A machine that stalls has an outage, which adds time too.
    stalled = any(each["kind"] == "put_off" for each in between)
    assert added >= timedelta(0, 60) if stalled else added == timedelta(0, 60)
    event.command("add_time", game=game, seat=1, seconds=60)
    event.command("move_for", game=game, move={"rail": {"pass_turn": {}}}, reason="Phoned in")
    eventually(lambda: event.game(table)["to_act"] not in ([], before["to_act"]))
    event.command("rewind", game=game, to_version=before["version"])
    assert event.game(table)["state"] == before["state"]
    status, code = refusal(event.order("rewind", game=game, to_version=9999))
    assert status in (409, 422)
    event.command("pause")
    eventually(lambda: event.game(table)["status"] == "paused")
    event.command("resume")
    eventually(lambda: event.game(table)["status"] == "active")
    event.command("substitute", entrant=table["entrants"][0], player=stranger.id)
    eventually(lambda: event.game(table)["seats"][0].get("player") == stranger.id)
    event.command("end_and_score")

    trail = event.players[table["entrants"][1]].read(f"{event.path}/commands")["commands"]
    kinds = [kind for entry in trail for kind in entry["command"] if kind != "reason"]
    assert (
        " ".join(kinds)
        == "start add_time add_time move_for rewind rewind pause resume substitute end_and_score"
    )
    assert trail[3]["command"]["reason"] == "Phoned in"
    assert [entry["refusal"] for entry in trail if entry["refusal"]] == [code]
    assert event.finished()["cut_short"]
    assert "Stranger" in [line["name"] for line in event.standings()]


def test_nobody_but_the_organiser_commands(organiser, stranger):
    event = Event(organiser).with_players(2).start()
    game = {"game": event.tables()[0]["game"]}
    commands = dict.fromkeys(["pause", "resume", "move_for", "end_and_score", "correct_result"], game) | {
        "start": {},
        "add_time": {"seconds": 5},
        "rewind": game | {"to_version": 1},
        "remove": {"entrant": "e2"},
        "substitute": {"entrant": "e2", "bot": "random"},
    }

    for other in stranger, event.players["e1"]:
        for kind, details in commands.items():
            assert refusal(other.post(f"{event.path}/commands", json={kind: details})) == (
                403,
                "not_organiser",
            )
        assert refusal(other.post(f"{event.path}/entrants", json={})) == (403, "not_organiser")
    assert refusal(stranger.get(f"{event.path}/commands")) == (403, "not_entered")
    assert len(organiser.read(f"{event.path}/commands")["commands"]) == 1


def test_a_corrected_result_changes_the_winner_and_the_ratings(organiser):
    event = Event(organiser, rated=True).with_players(2).start()
    [table] = event.tables()
    event.play(table)
    event.command("end_and_score", game=table["game"])
    event.finished()

    for winner in 0, 1:
        result = [{"seat": seat, "place": 1 + (seat != winner), "score": 5} for seat in (0, 1)]
        event.command("correct_result", game=table["game"], result=result)
        assert event.summary()["winners"] == [table["entrants"][winner]]
        history = organiser.read(f"/v1/ratings/1882/{event.players[table['entrants'][0]].id}")
        assert [game["place"] for game in history["games"]] == [1 + winner]


def test_a_rated_game_outside_a_tournament_reaches_the_leaderboard(platform):
    anna, ben = Visitor(platform.url, "Anna"), Visitor(platform.url, "Ben")
    game = anna.create(anna, ben, rated=True)
    accepted(ben.post(f"{game}/accept"))
    play_enough(game, [anna, ben])

    accepted(anna.post(f"{game}/resign"))

    eventually(lambda: anna.read(f"/v1/ratings/1882/{ben.id}")["games"])
    for player, place in (ben, 1), (anna, 2):
        [rated] = anna.read(f"/v1/ratings/1882/{player.id}")["games"]
        assert (f"/v1/games/{rated['game']}", rated["place"]) == (game, place)
    board = anna.read("/v1/ratings/1882", limit=500)["players"]
    ours = [(line["name"], line["games"]) for line in board if line["player"] in (anna.id, ben.id)]
    assert ours == [("Ben", 1), ("Anna", 1)]


def test_nobody_stakes_another_players_rating(organiser, stranger):
    event = Event(organiser, rated=True)

    [added] = event.add({"player": stranger.id})

    assert not added["entrant"]["checked_in"]
    assert refusal(organiser.post(f"{event.path}/check-in", json={"entrant": "e1"})) == (403, "own_check_in")


def test_a_repeat_gives_a_new_guests_token_again_and_their_name_stays_text(organiser, stranger):
    event = Event(organiser)
    body = {"entrants": [{"guest": "=Zoë"}, {"player": stranger.id}]}

    first, again = (
        accepted(organiser.post(f"{event.path}/entrants", json=body, headers={"Idempotency-Key": "k"}))
        for _ in range(2)
    )

    guest = {"Authorization": f"Bearer {first['entrants'][0]['token']}"}
    assert accepted(stranger.post(f"{event.path}/check-in", headers=guest))["name"] == "=Zoë"
    assert again == first
    sheet = stranger.get(f"{event.path}/standings.csv")
    assert sheet.headers["content-type"].startswith("text/csv")
    rows = csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == ["'=Zoë", "Stranger"]
    page = stranger.read(f"{event.path}/entrants", limit=1)
    assert (len(page["entrants"]), page["has_more"]) == (1, True)


@pytest.mark.parametrize("row", [{}, {"bot": "x"}, {"player": "x"}, {"username": "nobody"}, {"guest": " "}])
def test_a_faulty_row_is_named_and_enters_nobody(organiser, row):
    event = Event(organiser)

    response = organiser.post(f"{event.path}/entrants", json={"entrants": [{"bot": "random"}, row]})

    assert refusal(response) == (422, "faulty_entrant")
    assert response.json()["detail"].startswith("Row 2:")
    assert event.summary()["entrants"] == 0


@pytest.mark.parametrize(
    "fault",
    [
        {"name": " "},
        {"title": "chess"},
        {"rounds": 0},
        {"table_size": 9},
        {"table_size": 2**31 - 1},
        {"starts_at": "2030-05-01T19:00"},
        {"place_points": [1, 2]},
        {"tie_breaks": ["wins", "wins"]},
        {"clock": {"live": {"bank_seconds": -1}}},
    ],
    ids=str,
)
def test_regulations_that_could_not_be_kept_are_refused_at_once(organiser, fault):
    body = {"name": "Open", "title": "1882", "rounds": 1} | fault

    assert refusal(organiser.post("/v1/tournaments", json=body))[0] == 422


def test_a_tournament_takes_no_dice_that_its_first_table_would_publish(organiser):
    options = {"civilization": {"scenario": {"ready_made": True, "dice": [6, 1]}}}
    body = {"name": "Open", "title": "civilization", "rounds": 1, "options": options}

    assert refusal(organiser.post("/v1/tournaments", json=body)) == (422, "secret_options")
