"""The list of titles, and what every rail title gets from the platform."""

import json
import random
from functools import partial

import grpc
import pytest

from roundhouse.client import Client
from roundhouse_kernel import json_codec
from roundhouse_kernel.titles import registry
from roundhouse_proto.api.v1 import titles_pb2
from roundhouse_proto.api.v1.titles_pb2_grpc import TitlesServiceStub
from tests.samples.support import verified
from tests.support.gateway.rail_games import in_stock_round, listed, to_act
from tests.support.gateway.visitor import refusal
from tests.support.tournaments.events import Event, accepted, play_enough
from tests.support.waiting import eventually


def test_titles_are_listed_alike_over_http_grpc_and_the_client(platform, anonymous):
    titles = anonymous.read("/v1/titles")["titles"]
    assert [(each["id"], each["short_name"], each["family"], each["currency"]) for each in titles] == [
        ("1882", "1882", "rail", "$"),
        ("1830", "1830", "rail", "$"),
        ("1889", "1889", "rail", "¥"),
        ("civilization", "Civilization", "civilization", ""),
    ]
    with grpc.insecure_channel(platform.grpc, [("grpc.enable_http_proxy", 0)]) as channel:
        over_grpc = TitlesServiceStub(channel).ListTitles(titles_pb2.ListTitlesRequest(), timeout=30)
    assert json.loads(json_codec.encode(over_grpc))["titles"] == titles
    with Client(platform.url) as client:
        assert list(client.titles()) == list(over_grpc.titles)
        assert "t1889.summary" in client.titles("pt")[2].phrases
        assert not client.titles("no such language")[2].phrases


@pytest.mark.parametrize("title", registry())
def test_a_title_takes_the_seats_and_options_that_it_lists(anna, title):
    [about] = [each for each in anna.read("/v1/titles")["titles"] if each["id"] == title]
    components = anna.read(f"/v1/titles/{title}/components")
    assert about["family"] in components
    assert (components["fewest_seats"], components["most_seats"]) == (
        about["fewest_seats"],
        about["most_seats"],
    )
    options = {}
    for option in about["options"]:
        match option["kind"]:
            case "optional_rule":
                options.setdefault("optional_rules", []).append(option["id"])
            case "flag":
                options[option["id"]] = not option["on_by_default"]
            case "choice":
                options[option["id"]] = option["values"][-1]["value"]
            case "number":
                options[option["id"]] = option["most"]
    game = anna.create(*[anna] * about["most_seats"], title=title, options={about["family"]: options})
    anna.play(game, random.Random(1), 1)


def test_each_rail_title_has_components_of_its_own(anonymous):
    def corporations(title):
        return {each["id"] for each in anonymous.read(f"/v1/titles/{title}/components")["rail"]["charters"]}

    assert "NYC" in corporations("1830") - corporations("1882")
    assert "IR" in corporations("1889") - corporations("1830")


@pytest.mark.parametrize(
    ("title", "options", "named"),
    [
        ("1830", {"rebellion": "open"}, "rebellion"),
        ("1889", {"optional_rules": ["optional_6_train"]}, "optional_6_train"),
        ("1882", {"optional_rules": ["multiple_brown_from_ipo"]}, "multiple_brown_from_ipo"),
        ("1889", {"optional_rules": ["beginner_game"]}, "beginner_game"),
    ],
)
def test_an_option_that_a_title_lacks_is_refused_by_name(anna, ben, title, options, named):
    wanted = {"title": title, "options": {"rail": options}}
    for answer in (
        anna.post("/v1/games", json={"seats": [{"player": anna.id}, {"player": ben.id}], **wanted}),
        anna.post("/v1/tournaments", json={"name": "Open", "rounds": 1, **wanted}),
    ):
        assert refusal(answer)[0] == 422
        assert named in answer.json()["detail"]


@pytest.mark.parametrize(("title", "rules"), [("1830", ["optional_6_train"]), ("1889", [])])
def test_a_game_is_undone_verified_exported_imported_and_forked(platform, anna, title, rules):
    def table(game, **at):
        return anna.read(game, **at)["state"]["rail"] | {"votes_to_end": None}

    game = in_stock_round(title, anna, anna, anna, options={"rail": {"optional_rules": rules}})
    accepted(anna.move(game, listed(anna, game, "exchange_private")[0]))
    anna.play(game, random.Random(1), 30)
    version = anna.read(game)["version"]
    anna.play(game, random.Random(1), 1)
    accepted(anna.post(f"{game}/undo", json={"version": anna.read(game)["version"]}))
    assert table(game) == table(game, version=version)
    anna.end(game)

    assert verified(platform, game) > 30
    file = anna.get(f"{game}/export").raise_for_status()
    assert (file.json()["title"], file.json()["settings"]["optional_rules"]) == (title, rules)
    imported = f"/v1/games/{accepted(anna.post('/v1/games/import', content=file.content))['id']}"
    assert anna.read(imported)["title"] == title
    assert table(imported)["players"] == table(game)["players"]
    fork = f"/v1/games/{accepted(anna.post(f'{game}/fork', json={'version': version}))['id']}"
    assert table(fork) == table(game, version=version)
    anna.play(fork, random.Random(1), 1)


@pytest.mark.parametrize(("title", "name", "unsold"), [("1830", "C&O", 40), ("1889", "AR", 50)])
def test_programmes_buy_until_the_titles_own_share_of_a_corporation_is_sold(anna, ben, title, name, unsold):
    game = in_stock_round(title, anna, ben)
    founder = to_act([anna, ben], game)
    founding = next(move for move in listed(founder, game, "found") if name in move["rail"]["found"].values())
    accepted(founder.move(game, founding))

    def ordered(player):
        body = {
            "version": player.read(game)["version"],
            "orders": {"buy_until_floated": {"corporation": name}},
        }
        return player.post(f"{game}/programme", json=body).is_success

    for player in anna, ben:
        eventually(partial(ordered, player))  # The other's programme may move in between.

    assert eventually(lambda: anna.read(f"{game}/programme").get("phrase"))["key"] == "programme.floated"
    [corporation] = [each for each in anna.read(game)["state"]["rail"]["corporations"] if each["id"] == name]
    assert corporation["ipo_percent"] == unsold


@pytest.mark.parametrize("title", ["1830", "1889"])
def test_a_rated_game_notifies_its_players_and_counts_for_its_title_alone(visitor, title):
    anna, ben = visitor("Anna"), visitor("Ben")
    game = anna.create(anna, ben, title=title, rated=True)
    accepted(ben.post(f"{game}/accept"))
    play_enough(game, [anna, ben])
    accepted(ben.post(f"{game}/resign", json={}))

    eventually(lambda: anna.read(f"/v1/ratings/{title}/{anna.id}")["games"])
    assert anna.read(f"/v1/ratings/1882/{anna.id}")["games"] == []
    eventually(lambda: anna.read("/v1/feed")["notices"][-1]["kind"] == "game_over")
    assert {notice["title"] for notice in anna.read("/v1/feed")["notices"]} == {title}


def test_a_tournaments_tables_get_its_title_and_optional_rules(anna):
    options = {"rail": {"optional_rules": ["optional_6_train"]}}
    event = Event(anna, title="1830", options=options, table_size=2, rated=True).with_players(2).start()
    for entrant in event.players.values():
        assert entrant.read(event.path)["regulations"]["options"]["rail"]["optional_rules"] == [
            "optional_6_train"
        ]
    game = event.game(*event.tables())
    assert (game["title"], game["state"]["rail"]["optional_rules"]) == ("1830", ["optional_6_train"])
    event.command("end_and_score")
