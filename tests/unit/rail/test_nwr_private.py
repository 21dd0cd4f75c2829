import pytest

from roundhouse_proto.rail.v1.moves_pb2 import LiftStation, PlaceToken
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, DONE_BUILDING, lay, position, run

LIFT_HOME = LiftStation(hex="L8")


@pytest.fixture
def table():
    return position("3").found("GT", trains="2").line("L8 J8").privates(NWR="GT")


@pytest.mark.parametrize("target", ["C3", "D4", "D6", "E5"])
def test_a_station_moves_once_for_free_with_no_connection(table, target):
    table.token("GT", "J8").operate("GT")

    table.play(LiftStation(hex="J8"), PlaceToken(hex=target), DONE_BUILDING)

    assert (table.tokens_on("J8"), table.tokens_on(target)) == ({}, {"GT": 0})
    assert (table.cash["GT"], table.state.privates, table.step) == (500, {"NWR": "GT"}, "track")
    assert table.refusal(LIFT_HOME) == "nwr_used"


@pytest.mark.parametrize("source", ["C3", "D4", "D6", "E5"])
def test_the_station_must_come_from_outside_the_north_west(table, source):
    assert table.token("GT", source).operate("GT").refusal(LiftStation(hex=source)) == "nwr_source"


@pytest.mark.parametrize("target", ["J10", "J8", "G7", "M11"])
def test_the_station_must_go_to_the_north_west(table, target):
    assert table.operate("GT").play(LIFT_HOME).refusal(PlaceToken(hex=target)) == "wrong_destination"


def test_the_extra_tile_goes_under_the_station_on_top_of_the_turns_track_with_rivers_and_bonus(table):
    table.tiles(F6="9/0").token("GT", "J8").operate("GT").play(lay("H8", "9/0"))
    table.play(LIFT_HOME, PlaceToken(hex="D6"))
    assert table.refusal(lay("M9", "7/1")) == "extra_tile_hex"

    table.play(lay("D6", "57/0"))

    assert (table.cash["GT"], table.step) == (500 - 40 + 20, "track")


def test_the_extra_tile_may_be_59_which_lifts_the_station_again(table):
    table.operate("GT").play(LIFT_HOME, PlaceToken(hex="E5", city=0))

    table.play(lay("E5", "59/0"), PlaceToken(hex="E5", city=1))

    assert (table.tokens_on("E5"), table.step) == ({"GT": 1}, "track")


def test_an_ordinary_station_in_the_north_west_is_paid_for_and_leaves_the_power(table):
    table.token("GT", "G7").line("G7 F6 D6").operate("GT", Step.TOKEN)

    table.play(PlaceToken(hex="D6"))

    assert table.cash["GT"] == 400
    assert LIFT_HOME in table.listed(LiftStation)


def test_a_moved_home_leaves_a_neutral_token_that_fills_its_slot_blocks_nobody_and_serves_cn(table):
    table.found("CPR", {BEN: 6}).found("CN", {BEN: 6}, cell=(1, 3), trains="2").token("CPR", "J8")
    table.operate("GT").play(LIFT_HOME, PlaceToken(hex="D4"), DONE_BUILDING)
    assert table.tokens_on("L8") == {"neutral": 0}

    table.idle_until(lambda: table.state.operating == "CPR").play(lay("M9", "7/1"), DONE_BUILDING)
    assert PlaceToken(hex="L8") not in table.listed(PlaceToken)

    table.operate("CN", Step.RUN).play(run("2 L8 J8"))
    assert table["CN"].revenue == 40


def test_a_home_cannot_leave_a_second_neutral_token(table):
    table.tiles(L8="14/0").token("neutral", "L8").operate("GT")

    assert table.refusal(LIFT_HOME) == "nwr_home_has_neutral"


def test_cn_moves_any_of_its_tokens_but_the_oldest():
    table = position("3").found("CN").token("neutral", "J8").token("neutral", "G7").privates(NWR="CN")
    assert table.operate("CN").refusal(LiftStation(hex="J8")) == "nwr_oldest_token"

    table.play(LiftStation(hex="G7"), PlaceToken(hex="D4"))

    assert [token.hex for token in table.state.tokens] == ["J8", "D4"]


def test_a_station_is_not_lifted_with_nowhere_to_go(table):
    table.token("CPR", "C3").token("CPR", "D4").token("CPR", "D6").token("GT", "E5").operate("GT")

    assert table.refusal(LIFT_HOME) == "nwr_no_room"


def test_only_the_corporations_own_station_is_lifted(table):
    assert table.token("CPR", "J8").operate("GT").refusal(LiftStation(hex="J8")) == "no_station_there"


def test_the_power_waits_between_the_run_and_the_dividend(table):
    assert table.operate("GT", Step.RUN).play(run("2 L8 J8")).refusal(LIFT_HOME) == "nwr_before_dividend"


@pytest.mark.parametrize("owner", [ANNA, "CPR"])
def test_the_power_belongs_to_the_owning_corporation(table, owner):
    assert table.privates(NWR=owner).operate("GT").refusal(LIFT_HOME) == "nwr_not_owned"
