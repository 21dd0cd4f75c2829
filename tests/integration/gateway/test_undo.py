"""Taking moves back, over HTTP."""

import json
import random

import pytest

import roundhouse
from roundhouse_proto.lobby.v1.undo_pb2 import RewindRequest
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceStub
from tests.support.gateway.visitor import PASS, refusal
from tests.support.services import channel_to
from tests.support.waiting import eventually


def undo(player, game, key=None, **more):
    body = {"version": player.read(game)["version"], **more}
    return player.post(f"{game}/undo", json=body, headers={"Idempotency-Key": key} if key else {})


def answer(player, game, agree, request=None):
    request = request or player.read(game)["undo"]["request"]
    return player.post(f"{game}/undo/answer", json={"request": request, "agree": agree})


def position(player, game):
    seen = player.read(game)
    return seen["state"], seen["to_act"], player.read(f"{game}/moves")["moves"]


@pytest.fixture
def asked(anna, ben, table):
    """Anna asks to take back her move, and Ben's after it. Gives the position before them."""
    before = position(anna, table)
    anna.move(table, PASS).raise_for_status()
    ben.move(table, ben.read(f"{table}/moves")["moves"][0]["move"]).raise_for_status()
    response = undo(anna, table)
    assert (response.status_code, response.json()["awaits_consent"]) == (202, True)
    return before


def test_ones_own_last_move_is_taken_back_at_once_and_stays_in_the_log(anna, table):
    before, version = position(anna, table), anna.read(table)["version"]
    anna.move(table, PASS).raise_for_status()

    assert undo(anna, table).status_code == 200

    assert position(anna, table) == before
    move, rewind = anna.read(f"{table}/events", after=version)["events"]
    assert move["move"]["rail"] == PASS["rail"]
    assert (rewind["rewound_to"], rewind["facts"][0]["milestone"]) == (version, "rewound")


@pytest.mark.parametrize("title", ["1882", "civilization"])
def test_a_click_on_a_menu_from_before_an_undo_changes_nothing(anna, title):
    game, rng = anna.create(anna, anna, title=title), random.Random(1)
    for _ in range(20):
        menus = [anna.read(f"{game}/moves")]
        anna.play(game, rng, 1)
        menus.append(anna.read(f"{game}/moves"))
        if undo(anna, game).is_success:
            break
    now = anna.read(game)

    for menu in menus:
        assert refusal(anna.move(game, menu["moves"][0]["move"], menu["version"])) == (409, "stale_version")

    assert anna.read(game) == now
    assert anna.read(f"{game}/moves")["moves"] == menus[0]["moves"]


def test_anothers_move_goes_only_with_their_consent(anna, ben, table, asked):
    assert anna.read(table)["undo"]["awaited"] == [1]
    assert refusal(answer(anna, table, True)) == (409, "undo_agreed")
    assert refusal(undo(anna, table)) == (409, "undo_open")

    assert answer(ben, table, True).json()["undone"]

    assert position(anna, table) == asked
    assert not anna.read(table).get("undo")


@pytest.mark.parametrize(("who", "milestone"), [("anna", "undo_withdrawn"), ("ben", "undo_declined")])
def test_a_request_can_be_withdrawn_or_declined(request, anna, table, asked, who, milestone):
    before = anna.read(table)

    answer(request.getfixturevalue(who), table, False).raise_for_status()

    assert (anna.read(table).get("undo"), anna.read(table)["state"]) == (None, before["state"])
    (update,) = anna.read(f"{table}/events", after=before["version"])["events"]
    assert update["facts"][0]["milestone"] == milestone


def test_a_request_spoils_no_move_and_lapses_when_play_goes_on(anna, ben, table, asked):
    opened = anna.read(table)["undo"]["request"]

    assert anna.move(table, PASS, opened - 1).status_code == 200

    assert refusal(answer(ben, table, True, opened)) == (409, "undo_not_open")


def test_every_other_player_must_agree(anna, ben, visitor):
    cleo = visitor("Cleo")
    game = anna.create(anna, ben, cleo)
    for player in ben, cleo:
        player.post(f"{game}/accept").raise_for_status()
    for player in anna, ben:
        player.move(game, PASS).raise_for_status()
    undo(anna, game).raise_for_status()

    assert [answer(player, game, True).json()["undone"] for player in (ben, cleo)] == [False, True]


def test_bots_agree_and_play_again(anna):
    game = anna.create(seats=[{"player": anna.id}, {"bot": "random"}])
    before = position(anna, game)
    for _ in range(2):
        anna.move(game, PASS).raise_for_status()
        eventually(lambda: anna.read(game)["to_act"] == [0])
        assert undo(anna, game).status_code == 200
        assert position(anna, game) == before


def test_a_repeated_undo_takes_back_no_more(anna):
    game = anna.create(anna, anna)
    anna.play(game, random.Random(2), 3)
    version = anna.read(game)["version"]

    answers = [undo(anna, game, "once", version=version).json() for _ in range(2)]

    assert answers[0] == answers[1]
    assert anna.read(game)["version"] == version + 1
    assert refusal(undo(anna, game, version=version)) == (409, "stale_version")


def test_an_undo_needs_a_seat_a_move_and_a_real_version(anna, ben, visitor, table):
    assert refusal(undo(anna, table)) == (422, "nothing_to_undo")
    anna.move(table, PASS).raise_for_status()
    now = anna.read(table)["version"]
    assert refusal(undo(visitor("Dora"), table)) == (403, "not_seated")
    assert refusal(undo(ben, table)) == (422, "nothing_to_undo")
    for version, code in {-1: "undo_target", 99: "undo_target", 1: "undo_between_moves"}.items():
        assert refusal(undo(anna, table, to_version=version)) == (422, code)
    assert refusal(undo(anna, table, to_version=now)) == (422, "no_move_since")
    undo(anna, table).raise_for_status()
    assert refusal(undo(anna, table, to_version=now)) == (422, "undo_target")


def test_undos_upon_undos_leave_the_game_and_export_of_the_moves_that_stand(anna):
    options = {"rail": {"rebellion": "open", "rebellion_train": "4", "bonus_share": "QLL"}}
    game, rng, trail = anna.create(anna, anna, anna, options=options), random.Random(5), []
    for step in range(90):
        if step % 5 >= 3 and rng.random() < 0.6:
            undo(anna, game).raise_for_status()
            assert position(anna, game) == trail.pop()
        else:
            trail.append(position(anna, game))
            anna.play(game, rng, 1)
    last = anna.read(game)["state"]["rail"]
    anna.end(game)

    copy = roundhouse.import_game(json.dumps(anna.read(f"{game}/export")).encode())

    assert [each.cash for each in copy.view().state.players] == [each["cash"] for each in last["players"]]
    assert refusal(undo(anna, game)) == (409, "not_in_play")


def test_only_an_organiser_goes_back_across_a_roll_or_a_reveal(anna, platform):
    game, rng = anna.create(anna, anna, title="civilization"), random.Random(3)

    def revealed(version):
        updates = anna.read(f"{game}/events", after=version)["events"]
        return any(kind in json.dumps(updates) for kind in ('"die_rolled"', '"tile_drawn"'))

    version = anna.read(game)["version"]
    while not revealed(version):
        version = anna.read(game)["version"]
        anna.play(game, rng, 1)

    assert refusal(undo(anna, game)) == (422, "undo_across_reveal")

    first = anna.read(f"{game}/events", after=version)["events"][0]
    rewind = RewindRequest(game=game.rpartition("/")[2], to_version=version, key="once")
    with channel_to(platform, "lobby") as lobby:
        (rewound,) = {UndoServiceStub(lobby).Rewind(rewind, timeout=30).version for _ in range(2)}
    assert anna.read(game)["state"] == anna.read(game, version=version)["state"]
    anna.move(game, first["move"], rewound).raise_for_status()
    assert revealed(rewound)
