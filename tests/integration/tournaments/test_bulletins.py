"""A tournament's history, in pages and live."""

import json
from contextlib import closing
from itertools import islice

import grpc
import pytest
from websockets.sync.client import connect

from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.tournaments_pb2 import WatchTournamentEventsRequest
from roundhouse_proto.api.v1.tournaments_pb2_grpc import TournamentServiceStub
from tests.support.gateway.visitor import Visitor, messages, refusal
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually

SSE = {"Accept": "text/event-stream"}


@pytest.fixture(scope="module")
def olga(platform):
    with closing(Visitor(platform.url, "Olga")) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def stranger(platform):
    with closing(Visitor(platform.url)) as visitor:
        yield visitor


def guests(event, *names):
    return event.add(*({"guest": name} for name in names))


def history(reader, event):
    return reader.read(f"{event.path}/events")["events"]


def test_every_transport_tells_the_whole_story_as_it_happens(platform, olga, stranger):
    event = Event(olga, table_size=2)
    path = f"{event.path}/events"
    with (
        stranger.stream("GET", path, headers=SSE) as stream,
        connect(platform.url.replace("http", "ws", 1) + path, proxy=None) as socket,
        grpc.insecure_channel(platform.grpc, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        request = WatchTournamentEventsRequest(id=event.id)
        call = TournamentServiceStub(channel).WatchTournamentEvents(request, timeout=60)
        for each in guests(event, "Anna", "Ben"):
            player = event.players[each["entrant"]["id"]] = Visitor(platform.url)
            player.headers["Authorization"] = f"Bearer {each['token']}"
        (table,) = event.start().tables()
        event.play(table, 1)
        event.command("end_and_score", game=table["game"])
        count = event.finished()["version"]
        bulletin = history(stranger, event)[:count]

        assert list(islice(messages(stream), count)) == list(enumerate(bulletin, 1))
        assert [json.loads(socket.recv(30)) for _ in bulletin] == bulletin
        assert [json_codec.to_document(response.bulletin) for response in islice(call, count)] == bulletin

    assert [each["text"] for each in bulletin if each["kind"] != "routine"] == [
        "Registration opens.",
        "Entered: Anna, Ben.",
        "The tournament starts.",
        "Round 1 is paired.",
        "Round 1, table 1 opens.",
        "The organiser gives a command.",
        f"Round 1, table 1 is won by {', '.join(table['names'])}.",
        "The tournament is over.",
    ]
    assert {each["game"] for each in bulletin} == {"", table["game"]}


def test_a_page_that_reads_only_what_has_changed_is_never_out_of_date(olga, stranger):
    event = Event(olga, table_size=2, rounds=2, round_seconds=3600, check_in=True)
    paths = {"summary": "", "entrants": "/entrants", "tables": "/rounds/1", "standings": "/standings"}

    def query():
        seen = {section: stranger.get(event.path + tail).json() for section, tail in paths.items()}
        return seen["summary"].pop("version"), seen

    def close_round():
        event.command("end_and_score", game=event.tables()[0]["game"])
        event.tables(2)

    steps = [
        lambda: guests(event, "Anna", "Ben", "Cleo"),
        lambda: [olga.post(f"{event.path}/check-in", json={"entrant": id}) for id in ids()],
        lambda: event.command("remove", entrant=ids()[2]),
        lambda: event.start().tables(),
        lambda: event.command("pause"),
        lambda: event.command("resume"),
        lambda: event.command("add_time", seconds=60),
        close_round,
        lambda: event.command("substitute", entrant=ids()[0], player=olga.id),
    ]

    def ids():
        return [each["id"] for each in olga.read(f"{event.path}/entrants")["entrants"]]

    version, before = query()
    for step in steps:
        step()
        latest, now = query()
        bulletin = {section for each in history(stranger, event)[version:] for section in each["changed"]}
        assert set() < {section for section in paths if now[section] != before[section]} <= bulletin
        version, before = latest, now


def test_bulletins_keep_tokens_reasons_and_embargoed_results_back(olga, stranger):
    event = Event(olga, table_size=2, same_set_up=True)
    admitted = guests(event, "Anna", "Ben", "Cleo", "Dora")
    game = event.start().tables()[0]["game"]
    event.command("end_and_score", game=game, reason="Suspected of cheating")
    eventually(lambda: event.tables()[0]["finished"])
    result = [{"seat": 0, "place": 2, "score": 1}, {"seat": 1, "place": 1, "score": 2}]
    event.command("correct_result", game=game, result=result)

    bulletin = history(stranger, event)

    assert bulletin == history(olga, event)[: len(bulletin)]
    (over,) = (each for each in bulletin if each["kind"] == "table_finished")
    assert (over["text"], over["entrants"]) == ("Round 1, table 1 is over.", [])
    commands = [(each["game"], each["entrants"]) for each in bulletin if each["kind"] == "commanded"]
    assert commands == [("", [])] * 2
    assert not any(
        secret in json.dumps(bulletin) for secret in ["cheating", *(each["token"] for each in admitted)]
    )


def test_a_line_names_who_held_the_place_then_and_counts_a_crowd(olga):
    event = Event(olga)
    (anna,) = guests(event, "{Anna}")
    event.with_bots(7).command("substitute", entrant=anna["entrant"]["id"], player=olga.id)

    page = olga.read(f"{event.path}/events", after=1, limit=2)

    assert [each["text"] for each in page["events"]] == ["Entered: {Anna}.", "7 players enter."]
    assert page["has_more"]
    assert history(olga, event)[-1]["text"] == "Olga comes in as a substitute."


@pytest.mark.parametrize("headers", [{}, SSE], ids=["paged", "live"])
def test_an_unknown_tournament_or_a_negative_version_is_refused(olga, headers):
    assert refusal(olga.get("/v1/tournaments/none/events", headers=headers)) == (404, "unknown_tournament")
    assert refusal(olga.get(f"{Event(olga).path}/events?after=-1", headers=headers))[0] == 422
