"""A tournament's tables, and the embargo on those that share a seed."""

import secrets

import grpc
import pytest

from roundhouse_proto.lobby.v1.director_pb2 import ChangeSeatRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest, LiftEmbargoRequest
from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceStub
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Seat, SeatChanged
from tests.support.gateway.games import answers_about, names
from tests.support.gateway.visitor import messages, refusal
from tests.support.services import channel_to
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def lobby(platform):
    with channel_to(platform, "lobby") as channel:
        yield channel


def create(lobby, *players, game=None, tournament="cup", **more):
    game = game or secrets.token_hex(12)
    seats = [Seat(player=player.id) for player in players]
    request = CreateTableRequest(game=game, title="1882", seats=seats, tournament=tournament, **more)
    TablesServiceStub(lobby).CreateTable(request)
    path = f"/v1/games/{game}"
    eventually(lambda: players[0].read(path)["status"] == "active")
    return path


def id_of(path):
    return path.rpartition("/")[2]


def hand_over(lobby, game, holder, reason):
    change = SeatChanged(seat=1, holder=holder, reason=reason)
    DirectorServiceStub(lobby).ChangeSeat(
        ChangeSeatRequest(game=id_of(game), key=secrets.token_hex(4), changes=[change])
    )


def test_a_table_starts_at_once_and_is_created_only_once(lobby, anna, ben, anonymous):
    game = create(lobby, anna, ben)
    before = anonymous.read(game)

    create(lobby, anna, ben, game=id_of(game))

    assert anonymous.read(game) == before
    assert [seat["accepted"] for seat in before["seats"]] == [True, True]
    with pytest.raises(grpc.RpcError, match="table_id_taken"):
        create(lobby, anna, ben, game=id_of(game), tournament="another")


def test_a_seed_short_enough_to_guess_from_its_hash_is_refused(lobby, anna, ben):
    with pytest.raises(grpc.RpcError, match="bad_shared_seed"):
        create(lobby, anna, ben, shared_seed=b"round 1")


def test_a_slower_table_learns_nothing_of_a_faster_one(lobby, visitor, anonymous):
    fast, slow, organiser = visitor("Fast"), visitor("Slow"), visitor("Olga")
    shared = {"shared_seed": secrets.token_bytes(32), "organiser": organiser.id}
    own = create(lobby, slow, slow, **shared)
    eventually(lambda: slow.games("my_turn") == [own])

    def seen_by_slow():
        lists = [slow.games(name) for name in ("mine", "my_turn")]
        return lists, slow.read(own), slow.read(f"{own}/events"), slow.read(f"{own}/moves")

    before = seen_by_slow()
    other = create(lobby, fast, fast, **shared)
    eventually(lambda: fast.games("my_turn") == [other])
    assert organiser.read(other)["state"] == slow.read(own)["state"]
    assert {own, other}.isdisjoint(slow.games("watch") + slow.games("open"))
    fast.end(other)

    assert seen_by_slow() == before
    for outsider in slow, anonymous:
        assert answers_about(other, outsider) == answers_about("/v1/games/none", outsider)


def test_a_finished_table_keeps_its_secrets_until_the_embargo_is_lifted(lobby, anna, ben, anonymous):
    seed = secrets.token_bytes(32)
    game = create(lobby, anna, anna, shared_seed=seed, organiser=ben.id)
    veiled = anna.read(f"{game}/events")["events"]
    anna.end(game)

    for insider in anna, ben:
        seen = insider.read(game)
        assert (seen["finished"], seen["embargoed"], seen["seed"]) == (True, True, "")
        assert insider.read(f"{game}/events", limit=len(veiled))["events"] == veiled
        assert refusal(insider.get(f"{game}/export")) == (409, "embargoed")

    for _ in range(2):
        TablesServiceStub(lobby).LiftEmbargo(LiftEmbargoRequest(game=id_of(game)))

    assert anonymous.read(game)["version"] == seen["version"] + 1
    assert anonymous.read(game)["seed"] == seed.hex()
    assert anonymous.read(f"{game}/events", limit=len(veiled))["events"] != veiled
    assert anonymous.get(f"{game}/export").status_code == 200


def test_a_substitute_takes_over_the_name_the_sight_and_the_listing_of_a_seat(lobby, anna, visitor):
    cora, dev = visitor("Cora"), visitor("Dev")
    game = create(lobby, anna, cora, private=True)
    assert names(anna, game) == ["Anna", "Cora"]

    with cora.listen(game, after=cora.read(game)["version"]) as stream:
        hand_over(lobby, game, Seat(player=dev.id), log_pb2.SEAT_CHANGE_SUBSTITUTED)
        assert list(messages(stream)) == []

    assert names(dev, game) == ["Anna", "Dev"]
    assert refusal(cora.get(game)) == (404, "unknown_game")
    assert cora.games("mine") == []
    eventually(lambda: dev.games("mine") == [game])


def test_a_player_whose_seat_a_bot_plays_still_sees_a_private_game(lobby, anna, ben, visitor):
    game = create(lobby, anna, ben, visitor("Cora"), private=True)

    hand_over(lobby, game, Seat(bot="random"), log_pb2.SEAT_CHANGE_TIMED_OUT)

    seat = ben.read(game)["seats"][1]
    assert (seat["name"], seat["bot"]) == ("Ben", "random")
