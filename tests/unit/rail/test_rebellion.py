import pytest

from roundhouse.titles import load_title
from roundhouse_proto.rail.v1.events_pb2 import RebellionBrokeOut, RebellionHidden
from roundhouse_proto.rail.v1.moves_pb2 import Found, PlaceToken
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_rail.registry import rail_title
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, Table, lay, position, train

TITLE = load_title("1882").title


def from_the_bank(type):
    return train(type, rail_title("1882").trains[type].price)


@pytest.mark.parametrize("type", "3456")
def test_the_first_train_of_the_drawn_type_clears_the_yellow_tiles_of_the_north_west(type):
    table = position(str(int(type) - 1), rebellion_train=type).next_train(type).found("GT", cash=2000)
    table.tiles(D6="57/0", F6="9/0", D4="14/0", H6="9/0").token("GT", "D6").operate("GT", Step.TRAINS)

    table.play(from_the_bank(type))
    assert set(table.state.tiles) == {"D4", "H6"}
    assert table.tokens_on("D6") == {"GT": 0}

    table.play(from_the_bank(type))
    assert len(table.events(RebellionBrokeOut)) == 1


def test_another_type_of_train_sets_nothing_off():
    table = position(rebellion_train="4").next_train("3").found("GT").tiles(F6="9/0")

    table.operate("GT", Step.TRAINS).play(from_the_bank("3"))

    assert "F6" in table.state.tiles


@pytest.mark.parametrize("order", [("D6", "F6"), ("F6", "D6")])
def test_after_the_rebellion_rivers_and_bonuses_are_paid_again(order):
    table = position(rebellion_train="3").next_train("3").found("GT", cash=680).privates(TB=BEN)
    table.line("D6 F6 G7").token("GT", "D6").token("GT", "G7").operate("GT", Step.TRAINS, rounds=2)
    table.play(from_the_bank("3")).idle_until(lambda: table.step == "track")

    table.play(*(lay(hex, {"D6": "57/0", "F6": "8/3"}[hex]) for hex in order))

    river, second_tile, bonus = 40, 20, 20
    assert table.cash["GT"] == 500 - river - second_tile + 2 * bonus
    assert table.cash[BEN] == 610


def test_an_upgrade_in_the_north_west_earns_no_bonus():
    table = position("3").found("GT").token("GT", "D4").tiles(D4="57/0").operate("GT")

    assert table.play(lay("D4", "14/0")).cash["GT"] == 500


def test_the_extra_train_of_sc_starts_the_phase_and_the_rebellion_waits_for_the_next():
    table = position(rebellion_train="3").next_train("3").found("GT").privates(SC=ANNA).stock_round()
    table.play(Found(corporation="SC", par=67), PlaceToken(hex="K13"))
    table.idle_until(lambda: table.step == "trains")

    table.play(from_the_bank("3"))
    assert (table.state.phase, table.state.own.rebellion_over) == ("3", False)

    table.play(from_the_bank("3"))
    assert table.state.own.rebellion_over


def test_by_default_no_seat_can_tell_games_with_different_rebellions_apart():
    tables = [Table(3, Options(bonus_share="GT"), seed=bytes([seed])) for seed in range(30)]

    assert {table.state.own.rebellion_train for table in tables} == set("3456")
    assert len({TITLE.view(table.state, (0, 1, 2)).SerializeToString() for table in tables}) == 1
    assert all(TITLE.reveal(table.events(RebellionHidden)[0], (0, 1, 2)) is None for table in tables)


def test_an_open_rebellion_is_announced():
    views = [TITLE.view(position(rebellion_train=type).stock_round().state, ()) for type in "34"]

    assert views[0] != views[1]


def test_a_hidden_rebellion_breaks_out_with_its_train():
    table = position(rebellion=0, rebellion_train="")
    type = table.state.own.rebellion_train
    table.next_train(type).found("GT", cash=700).tiles(F6="9/0").operate("GT", Step.TRAINS)

    table.play(from_the_bank(type))

    assert (table.state.tiles, table.state.own.rebellion_hidden) == ({}, False)
