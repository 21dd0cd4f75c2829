"""Powers that a player uses while the game waits for another, and offers between players."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clocks.room import Room, live
from tests.support.gateway.rail_games import all_pass, in_stock_round, listed
from tests.support.gateway.visitor import PASS, refusal
from tests.support.tournaments.events import accepted
from tests.support.waiting import eventually

MH = {"rail": {"exchange_private": {"private": "MH"}}}
PASSING = {"keep_passing": {}}


def offer(price):
    return {"rail": {"offer_for_private": {"private": "MH", "price": price}}}


def answer(accept):
    return {"rail": {"answer_offer": {"accept": accept}}}


def owner(player, game, private):
    players = player.read(game)["state"]["rail"]["players"]
    return next((seat for seat, each in enumerate(players) if private in each["privates"]), None)


def order(player, game, orders):
    body = {"version": player.read(game)["version"], "orders": orders}
    accepted(player.post(f"{game}/programme", json=body))


@pytest.fixture
def game(anna, ben):
    """1830's first stock round. Anna is to act, and Ben owns MH."""
    return in_stock_round("1830", anna, ben)


@pytest.mark.parametrize(
    ("title", "kind", "passes", "seat"),
    [
        ("1830", "exchange_private", 0, 1),
        ("1889", "exchange_private", 0, 0),
        ("1889", "lay_private_tile", 1, 1),
    ],
    ids=["MH", "DR", "MF"],
)
def test_only_its_owner_has_a_power_and_using_it_changes_no_turn_or_clock(visitor, title, kind, passes, seat):
    players = visitor("Anna"), visitor("Ben")
    user, awaited = players[seat], players[1 - seat]
    game = in_stock_round(title, *players, clock=live(600, 300))
    for _ in range(passes):
        accepted(user.move(game, PASS))
    before, [move, *_] = user.read(game), listed(user, game, kind)
    assert before["to_act"] == [1 - seat]
    assert listed(user, game) == listed(user, game, kind)
    assert listed(awaited, game, kind) == []
    assert refusal(awaited.move(game, {"rail": move["rail"]}))[0] == 422
    assert refusal(user.move(game, PASS)) == (422, "out_of_turn")

    accepted(user.move(game, move))

    after = user.read(game)
    assert after["to_act"] == [1 - seat]
    assert listed(user, game) == []
    was, now = (view["clocks"]["seconds_left"] for view in (before, after))
    assert now[seat] == was[seat]
    assert now[1 - seat] <= was[1 - seat]
    assert refusal(awaited.move(game, PASS, before["version"])) == (409, "stale_version")


def test_the_awaited_player_gets_no_second_notice(visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    game = in_stock_round("1830", anna, ben)
    accepted(ben.move(game, MH))
    accepted(anna.post(f"{game}/resign", json={}))

    def kinds():
        return [notice["kind"] for notice in anna.read("/v1/feed")["notices"]]

    eventually(lambda: "game_over" in kinds())
    assert kinds() == ["your_turn"] * 4 + ["game_over"]  # Three turns of the auction, and this one.


@pytest.mark.parametrize(("title", "kind"), [("1830", "exchange_private"), ("1889", "lay_private_tile")])
def test_of_two_simultaneous_moves_one_is_stored_and_the_other_is_stale(anna, ben, title, kind):
    game = in_stock_round(title, anna, ben)
    if title == "1889":
        accepted(ben.move(game, PASS))
    version, moves = (
        anna.read(game)["version"],
        {anna: listed(anna, game, "found")[0], ben: listed(ben, game, kind)[0]},
    )

    with ThreadPoolExecutor() as threads:
        answers = dict(
            zip(moves, threads.map(lambda each: each.move(game, moves[each], version), moves), strict=True)
        )

    winner, loser = sorted(answers, key=lambda player: answers[player].status_code)
    assert answers[winner].is_success
    assert refusal(answers[loser]) == (409, "stale_version")
    updates = anna.read(f"{game}/events", after=version)["events"]
    assert [update["move"] for update in updates if update.get("move")] == [moves[winner]]
    accepted(loser.move(game, moves[loser]))


def test_its_user_takes_it_back_alone_but_another_must_ask(anna, ben, game):
    def undo(player):
        return accepted(player.post(f"{game}/undo", json={"version": player.read(game)["version"]}))

    accepted(ben.move(game, MH))
    undo(ben)
    assert (owner(ben, game, "MH"), ben.read(game)["to_act"]) == (1, [0])
    assert len(listed(ben, game, "exchange_private")) == 1

    accepted(ben.move(game, MH))
    undo(anna)
    assert anna.read(game)["undo"]["awaited"] == [1]
    assert owner(ben, game, "MH") is None


def test_a_player_with_several_seats_need_not_say_whose_power_it_is(anna):
    game = in_stock_round("1830", anna, anna)
    assert {move["seat"] for move in listed(anna, game, "exchange_private")} == {1}
    assert refusal(anna.move(game, {"seat": 0, **MH})) == (422, "exchange_not_yours")

    version = accepted(anna.move(game, MH))["version"]

    assert anna.read(f"{game}/events", after=version - 1)["events"][0]["move"]["seat"] == 1
    assert anna.read(game)["to_act"] == [0]


def test_the_move_that_is_made_for_an_absent_player_uses_no_power(platform):
    with Room(platform) as room:
        game = in_stock_round("1830", room.anna, room.ben)
        for _ in room.anna, room.ben:
            room.direct("MoveFor", game)
        assert [each["move"]["rail"] for each in room.updates_with(game, "moved_for")] == [PASS["rail"]] * 2
        assert owner(room.ben, game, "MH") == 1


def test_a_programme_neither_hides_the_exchange_nor_stops_for_it(anna, ben, game):
    order(ben, game, PASSING)
    accepted(ben.move(game, listed(ben, game, "exchange_private")[0]))
    assert ben.read(f"{game}/programme")["running"]

    accepted(anna.move(game, PASS))

    assert eventually(lambda: ben.read(f"{game}/programme").get("phrase"))["key"] == "programme.round_over"


def test_an_offer_stops_the_sellers_programme_and_waits_for_consent(anna, ben, game):
    all_pass([anna, ben], game)
    order(ben, game, PASSING)

    accepted(anna.move(game, offer(100)))

    assert eventually(lambda: ben.read(f"{game}/programme").get("phrase"))["key"] == "programme.offer"
    assert (ben.read(game)["to_act"], owner(ben, game, "MH")) == ([1], 1)
    assert refusal(anna.move(game, answer(True))) == (422, "out_of_turn")
    assert refusal(ben.move(game, MH)) == (422, "answer_first")
    accepted(ben.move(game, answer(False)))
    assert (ben.read(game)["to_act"], owner(ben, game, "MH")) == ([0], 1)
    accepted(anna.move(game, offer(101)))
    accepted(ben.move(game, answer(True)))
    assert owner(ben, game, "MH") == 0
    assert listed(anna, game, "exchange_private") != [] == listed(ben, game, "exchange_private")
