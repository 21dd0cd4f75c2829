"""Results through a whole platform."""

import os
import signal
import time
from datetime import datetime

import psutil
import pytest

from tests.support.gateway.visitor import Visitor, refusal
from tests.support.platform import Platform, roundhouse
from tests.support.results.views import agreed_views, sheet
from tests.support.tournaments.events import Event, accepted, play_enough
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def organiser(platform):
    return Visitor(platform.url, "Organiser")


def notices(player, table):
    feed = player.read("/v1/feed")["notices"]
    return [notice["phrase"]["key"] for notice in feed if notice["game"] == table["game"]]


def test_nobody_wins_scores_or_is_rated_where_nobody_moves(organiser):
    times = [
        {"clock": {"live": {"bank_seconds": 1}, "on_timeout": "forfeit"}},
        {"clock": {"live": {"bank_seconds": 1}, "on_timeout": "bot"}},
        {"round_seconds": 2},
        {"round_seconds": 3, "no_show_seconds": 2},
    ]
    events = [Event(organiser, rated=True, **each).with_players(4).start() for each in times]

    for event in events:
        assert event.finished()["winners"] == []
        seen = agreed_views(event)
        [table] = seen["tables"]
        assert table["outcome"]["ending"] == "abandoned"
        assert {(seat["place"], seat["kind"]) for seat in table["outcome"]["seats"]} == {(4, "absent")}
        assert {row["points"] for row in seen["sheet"].values()} == {"0"}
        assert not any(each["games"] for each in seen["ratings"].values())
        eventually(lambda: "notice.abandoned" in notices(event.players["e1"], table))  # noqa: B023


def test_a_walkover_goes_to_the_last_player_once_they_come(organiser):
    event = Event(organiser, rated=True).with_players(2).start()
    [table] = event.tables()
    accepted(event.players["e1"].post(f"{event.path}/withdraw"))
    eventually(lambda: any(seat["change"] == "resigned" for seat in event.game(table)["seats"]))
    assert not event.game(table)["finished"]

    accepted(event.players["e2"].post(f"/v1/games/{table['game']}/accept"))

    assert event.finished()["winners"] == ["e2"]
    [table] = agreed_views(event)["tables"]
    assert (table["outcome"]["ending"], table["outcome"]["rated"]) == ("walkover", False)


def test_a_game_that_is_ended_at_once_by_vote_raises_no_rating(platform):
    anna, ben = Visitor(platform.url, "Anna"), Visitor(platform.url, "Ben")
    unplayed, played = (anna.create(anna, ben, rated=True) for _ in range(2))

    for game in unplayed, played:
        accepted(ben.post(f"{game}/accept"))
        if game == played:
            play_enough(game, [anna, ben])
        for player in anna, ben:
            accepted(player.move(game, {"rail": {"vote_to_end": {"agree": True}}}))

    [rated] = eventually(lambda: anna.read(f"/v1/ratings/1882/{anna.id}")["games"])
    assert f"/v1/games/{rated['game']}" == played
    results = [anna.read(game)["result"] for game in (unplayed, played)]
    assert [(each["ending"], each["rated"]) for each in results] == [("agreed", False), ("agreed", True)]


def test_a_corrected_game_shows_the_correction_and_its_players_are_notified(organiser):
    event = Event(organiser, rated=True).with_players(2).start()
    [table] = event.tables()
    event.play(table)
    event.command("end_and_score", game=table["game"])
    event.finished()
    before = agreed_views(event)

    result = [{"seat": 0, "place": 2, "score": 900}, {"seat": 1, "place": 1, "score": 5}]
    against = event.order("correct_result", game=table["game"], result=result)
    event.command("correct_result", game=table["game"], result=result, forfeited=[0])

    assert refusal(against) == (422, "result_against_scores")
    assert agreed_views(event)["winners"] == [table["entrants"][1]]
    game = event.game(table)
    assert (game["standings"], game["result"]["corrected"]) == (result, True)
    eventually(lambda: "notice.corrected" in notices(event.players["e1"], table))
    event.command("correct_result", game=table["game"], result=result, forfeited=[0, 1])
    assert not any(each["games"] for each in agreed_views(event)["ratings"].values())
    event.command("correct_result", game=table["game"], result=before["tables"][0]["result"])
    assert agreed_views(event) == before


def test_a_finished_table_names_who_sat_there_and_the_substitute_has_the_points(organiser, platform):
    event = Event(organiser, rounds=2).with_players(2).start()
    [table] = event.tables()
    event.play(table, 1)
    event.command("end_and_score", game=table["game"])
    event.tables(2)
    points = {line["entrant"]: line["points"] for line in event.standings()}

    event.command("substitute", entrant="e1", player=Visitor(platform.url, "Sub").id)

    trail = organiser.read(f"{event.path}/commands")["commands"]
    assert event.tables()[0]["names"] == trail[1]["table"]["names"] == table["names"]
    assert "Sub" in event.tables(2)[0]["names"]
    assert {line["name"]: line["points"] for line in event.standings()}["Sub"] == points["e1"] > 0


@pytest.mark.parametrize("how", ["ban", "delete"])
def test_a_player_who_is_banned_or_deleted_in_a_league_is_withdrawn_at_once(organiser, platform, how):
    event = Event(organiser, format="league", rounds=2).with_players(2).start()
    [first], [second] = event.tables(1), event.tables(2)
    event.play(first, 1)
    event.play(second, 1)
    result = [{"seat": at, "place": 1 + (id != "e1")} for at, id in enumerate(first["entrants"])]
    event.command("end_and_score", game=first["game"])
    eventually(lambda: event.tables()[0]["finished"])
    event.command(
        "correct_result", game=first["game"], result=result, forfeited=[first["entrants"].index("e2")]
    )

    if how == "ban":
        assert roundhouse("ban", event.players["e1"].id, "--data", platform.data).returncode == 0
    else:
        accepted(event.players["e1"].post("/v1/players/me/delete", json={}))

    assert event.finished()["winners"] == ["e2"]
    assert [(row["rank"], row["status"]) for row in sheet(event).values()] == [("1", ""), ("2", "withdrawn")]


def test_an_event_whose_organiser_leaves_before_the_start_is_called_off(platform, organiser):
    event = Event(Visitor(platform.url, "Leaver")).with_players(2)

    accepted(event.organiser.post("/v1/players/me/delete", json={}))

    event.organiser = organiser
    assert event.finished()["cut_short"]


def test_a_paused_table_is_not_scored_at_the_deadline(organiser):
    event = Event(organiser, round_seconds=4, table_size=2).with_players(4).start()
    paused, other = event.tables()
    event.command("pause", game=paused["game"])

    eventually(lambda: event.game(other)["finished"])

    assert event.tables()[0]["put_off_to"]
    assert event.game(paused)["status"] == "paused"
    event.command("resume", game=paused["game"])
    event.finished()


@pytest.mark.long
@pytest.mark.parametrize("frozen", ["bots", "tournaments"])
def test_a_table_has_its_whole_time_however_long_a_part_was_frozen(tmp_path, frozen):
    with Platform(tmp_path) as platform:
        event = Event(
            Visitor(platform.url, "Organiser"), round_seconds=5, table_size=2, format="league", rounds=30
        )
        event.with_bots(8) if frozen == "tournaments" else event.with_bots(2)
        parent = psutil.Process(platform.pids[frozen])
        victims = [parent, *parent.children(recursive=True)]
        if frozen == "tournaments":
            event.start()
            eventually(lambda: event.summary()["tables"])
        for victim in victims:
            os.kill(victim.pid, signal.SIGSTOP)
        try:
            if frozen == "bots":
                event.start()
            time.sleep(9)
        finally:
            thawed = time.time()
            for victim in victims:
                os.kill(victim.pid, signal.SIGCONT)

        event.finished(240)

        last = event.tables(30)[-1]
        bulletins = event.organiser.read(f"{event.path}/events", limit=1000)["events"]
        ended = next(
            each for each in bulletins if each["kind"] == "table_finished" and each["game"] == last["game"]
        )
        assert datetime.fromisoformat(ended["time"]).timestamp() > thawed + 2.5
        assert "put_off" in [each["kind"] for each in bulletins]
