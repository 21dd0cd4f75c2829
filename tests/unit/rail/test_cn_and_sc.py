import pytest

from roundhouse_proto.rail.v1.events_pb2 import BuildingAwaited, RunAwaited
from roundhouse_proto.rail.v1.moves_pb2 import Found, PlaceToken
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, DONE_BUYING, PASS, lay, position, run

FOUND_SC = Found(corporation="SC", par=100)


def test_cn_can_be_founded_only_while_a_neutral_token_is_on_the_map():
    move = Found(corporation="CN", par=67)

    assert position().stock_round().refusal(move) == "cn_needs_token"
    assert position().token("neutral", "J8").stock_round().play(move)["CN"].president == ANNA


def test_every_neutral_token_is_a_station_of_cn_and_it_places_none():
    table = position().found("CN", trains="2").token("neutral", "J8").operate("CN")

    table.play(lay("J8", "57/0"), lay("L8", "57/0"), run("2 J8 L8"))

    assert table["CN"].revenue == 40


def test_cn_without_a_token_neither_builds_nor_runs_nor_has_to_buy_and_sc_keeps_a_neutral_token():
    table = position().found("CN").token("neutral", "J8").line("J8 L8").privates(SC=ANNA).stock_round()

    table.play(FOUND_SC, PlaceToken(hex="J8", replace_neutral=True))
    table.idle_until(lambda: table.state.operating == "CN")

    assert table.tokens_on("J8") == {"SC": 0}
    assert not table.events(BuildingAwaited) + table.events(RunAwaited)
    assert (table.step, table["CN"].price, table["SC"].markers) == ("trains", 90, ("neutral",))
    assert table.play(DONE_BUYING).step == "stock"


def test_sc_places_its_neutral_token_like_any_other():
    table = position().found("SC").token("SC", "L8").line("L8 J8").operate("SC", Step.TOKEN)

    assert table.listed(PlaceToken) == [PlaceToken(hex="J8", neutral=True)]


@pytest.mark.parametrize(("cash", "par"), [(100, 100), (99, 90), (82, 82), (67, 67)])
def test_sc_is_offered_and_founded_for_one_times_par(cash, par):
    table = position().privates(SC=ANNA).set_cash({ANNA: cash}).stock_round(1)
    assert max(move.par for move in table.listed(Found)) == par

    table.play(Found(corporation="SC", par=par))

    assert (table.cash[ANNA], table["SC"].holdings[ANNA], table.state.privates) == (cash - par, 2, {})


@pytest.mark.parametrize("owners", [{"SC": BEN}, {"SC": "GT"}, {}])
def test_only_the_player_with_the_private_founds_sc(owners):
    assert position().privates(**owners).stock_round().refusal(FOUND_SC) == "sc_needs_private"


def test_the_private_still_counts_for_the_limit_when_sc_is_founded():
    table = position(players=6).found("GT").found("CPR", {ANNA: 4}).privates(SC=ANNA).stock_round()

    assert table.refusal(FOUND_SC) == "certificate_limit"


@pytest.mark.parametrize(("next", "copies"), [("2", 6), ("3", 5), ("4", 4), ("5", 3), ("6", 3)])
def test_founding_sc_adds_one_of_the_banks_next_train_unless_that_is_a_two(next, copies):
    table = position().next_train(next).privates(SC=ANNA).stock_round().play(FOUND_SC)

    assert table.state.depot.count(next) == copies


def test_the_home_of_sc_goes_at_once_in_any_unreserved_slot_even_on_a_blocked_hex():
    table = position().privates(SC=ANNA, HB=BEN).token("GT", "J10", 0).stock_round().play(FOUND_SC)
    assert table.refusal(PASS) == "token_first"
    assert table.refusal(PlaceToken(hex="D8")) == "slot_reserved"
    assert table.refusal(PlaceToken(hex="J10", city=1)) == "slot_reserved"
    assert table.refusal(PlaceToken(hex="J10", replace_neutral=True)) == "no_neutral_there"

    table.play(PlaceToken(hex="C11"))

    assert (table.tokens_on("C11"), table.cash[ANNA]) == ({"SC": 0}, 500)
