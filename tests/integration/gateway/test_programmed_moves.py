"""Programmed moves, over HTTP."""

from contextlib import closing

import pytest

from tests.support.gateway.visitor import PASS, Visitor, refusal
from tests.support.platform import Platform
from tests.support.waiting import eventually

PASSING = {"keep_passing": {}}
BUYING = {"buy_until_floated": {"corporation": "GT"}}


def to_stock_round(anna, ben):
    """The game, with the seat to act and the other."""
    options = {"rail": {"rebellion": "open", "bonus_share": "QLL"}}
    game, players = anna.create(anna, ben, options=options), [anna, ben]
    ben.post(f"{game}/accept").raise_for_status()
    while True:
        (seat,) = anna.read(game)["to_act"]
        moves = [each["move"] for each in players[seat].read(f"{game}/moves")["moves"]]
        if not any("bid" in move["rail"] for move in moves) and {"seat": seat, **PASS} in moves:
            return game, players[seat], players[1 - seat]
        players[seat].move(game, moves[0]).raise_for_status()


def order(player, game, orders, **more):
    body = {"version": player.read(game)["version"], "orders": orders, **more}
    return player.post(f"{game}/programme", json=body)


def stopped(player, game):
    return eventually(lambda: player.read(f"{game}/programme").get("phrase"))["key"]


def found(player, game, par=67):
    player.move(game, {"rail": {"found": {"corporation": "GT", "par": par}}}).raise_for_status()


def wait_for_turn(player, game):
    eventually(lambda: player.read(f"{game}/moves")["moves"])


def moves_since(player, game, version):
    updates = player.read(f"{game}/events", after=version)["events"]
    return [next(iter(update["move"]["rail"])) for update in updates if update.get("move")]


@pytest.fixture
def stock_round(anna, ben):
    return to_stock_round(anna, ben)


def test_opponents_see_nothing_of_a_programme(stock_round, visitor):
    game, first, second = stock_round
    before = first.read(game), first.read(f"{game}/events")

    assert order(second, game, PASSING).json()["running"]

    assert (first.read(game), first.read(f"{game}/events")) == before
    assert not first.read(f"{game}/programme").get("orders")
    seat = second.read(f"{game}/programme")["seat"]
    assert refusal(first.get(f"{game}/programme", params={"seat": seat})) == (403, "not_your_seat")
    assert refusal(visitor("Dora").get(f"{game}/programme")) == (403, "not_seated")


def test_a_programme_passes_when_its_turn_comes_and_ends_with_the_round(stock_round):
    game, first, second = stock_round
    version = order(second, game, PASSING).json()["since"]

    first.move(game, PASS).raise_for_status()

    assert stopped(second, game) == "programme.round_over"
    assert moves_since(first, game, version) == ["pass_turn"] * 2


def test_a_programme_stops_at_a_purchase_that_is_not_legal(stock_round):
    game, first, second = stock_round
    found(first, game, par=100)
    second.move(game, PASS).raise_for_status()
    # This leaves $376: three shares of GT, and enough for a cheaper one, so that the turn is not skipped.
    first.move(game, {"rail": {"found": {"corporation": "HBR", "par": 67}}}).raise_for_status()
    order(first, game, BUYING).raise_for_status()

    def has_stopped():
        if second.read(f"{game}/moves")["moves"]:
            second.move(game, PASS)
        return first.read(f"{game}/programme").get("phrase")

    assert eventually(has_stopped)["key"] == "refusal.cannot_pay"
    assert first.read(f"{game}/moves")["moves"]


def test_an_undo_stops_a_programme(stock_round):
    game, first, _ = stock_round
    found(first, game)
    order(first, game, BUYING).raise_for_status()

    first.post(f"{game}/undo", json={"version": first.read(game)["version"]}).raise_for_status()

    assert stopped(first, game) == "programme.undo"


def test_a_cleared_programme_moves_no_more(stock_round):
    game, first, second = stock_round
    order(second, game, PASSING).raise_for_status()

    second.post(f"{game}/programme/clear", json={}).raise_for_status()

    first.move(game, PASS).raise_for_status()
    assert not second.read(f"{game}/programme").get("orders")
    found(second, game)


def test_bad_orders_are_refused(anna, table, stock_round):
    game, first, _ = stock_round
    assert refusal(order(anna, table, PASSING)) == (422, "no_stock_round")
    assert refusal(order(first, game, {})) == (400, "empty_orders")
    assert refusal(order(first, game, PASSING, version=1)) == (409, "stale_version")
    assert refusal(order(anna, anna.create(anna, anna), PASSING)) == (400, "which_seat")
    assert refusal(order(anna, anna.create(anna, anna, title="civilization"), PASSING)) == (
        422,
        "no_programmes",
    )


@pytest.mark.long
def test_a_programme_outlives_a_crash_and_buys_one_share_a_turn_until_the_float(tmp_path):
    with (
        Platform(tmp_path) as platform,
        closing(Visitor(platform.url, "Anna")) as anna,
        closing(Visitor(platform.url, "Ben")) as ben,
    ):
        game, first, second = to_stock_round(anna, ben)
        found(first, game)
        version = order(first, game, BUYING).json()["since"]
        platform.kill("market")
        eventually(lambda: second.get(f"{game}/moves").is_success)

        for _ in range(4):
            wait_for_turn(second, game)
            second.move(game, PASS).raise_for_status()

        assert stopped(first, game) == "programme.floated"
        assert moves_since(first, game, version) == ["pass_turn", "buy_share"] * 4
