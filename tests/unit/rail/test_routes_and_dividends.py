import pytest

from roundhouse_proto.rail.v1.moves_pb2 import DeclareDividend, RunTrains
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, position, run

TO_THE_WEST = "B12 C11 D10 E9 F8 G7 H6 I5 J4 I3 H2 I1"
TO_ALBERTA = "B12 C11 D10 E9 F8 G7 H6 G5 F4 E3 D2 B2"


def revenue(table, *routes):
    return table.operate("GT", Step.RUN).play(run(*routes))["GT"].revenue


@pytest.fixture
def table():
    """GT's line runs north from L8 by J8 and a town on F8 to D8, with a branch from H8 to I7."""
    return position().found("GT", trains="2 2 4").line("L8 J8 H8 F8 D8").tiles(H8="23/3")


def test_a_route_earns_the_sum_of_its_stops(table):
    assert revenue(table, "4 L8 J8 H8 F8 D8") == 20 + 20 + 10 + 30


def test_trains_may_share_a_stop(table):
    assert revenue(table.token("GT", "J8"), "2 L8 J8", "2 J8 H8 F8") == 40 + 30


@pytest.mark.parametrize(
    ("routes", "code"),
    [
        (["7 L8 J8"], "unknown_train"),
        (["3 L8 J8"], "train_not_available"),
        (["4 L8 J8", "4 L8 J8"], "train_not_available"),
        (["2 L8"], "route_too_short"),
        (["2 L8 H8"], "no_track"),
        (["2 L8 K9"], "no_track"),
        (["4 L8 J8 H8"], "route_end"),
        (["4 L8 J8 H8 I7"], "route_broken"),
        (["4 L8 J8 L8"], "route_broken"),
        (["2 L8 J8", "2 J8 L8"], "track_reused"),
        (["2 J8 H8 F8"], "no_station_on_route"),
        (["2 L8 J8 H8 F8"], "too_many_stops"),
    ],
)
def test_a_route_against_the_rules_is_refused(table, routes, code):
    assert table.operate("GT", Step.RUN).refusal(run(*routes)) == code


def test_a_stated_revenue_is_checked_and_excuses_nothing(table):
    table.operate("GT", Step.RUN)
    inflated, impossible = run("2 L8 J8"), run("2 L8 H8")
    inflated.routes[0].revenue = impossible.routes[0].revenue = 400

    assert table.refusal(inflated) == "wrong_revenue"
    assert table.refusal(impossible) == "no_track"


def test_a_city_full_of_rivals_can_only_be_an_end(table):
    table.token("CPR", "J8").operate("GT", Step.RUN)

    assert table.refusal(run("4 L8 J8 H8 F8")) == "through_blocked_city"
    assert revenue(table, "2 L8 J8") == 40


def test_a_neutral_token_blocks_nobody(table):
    assert revenue(table.token("neutral", "J8"), "4 L8 J8 H8 F8") == 50


def test_a_loop_may_not_come_back_to_its_city():
    table = position("3").found("GT", trains="3").line("L8 J8").tiles(J8="15/3", H8="7/5", I9="7/1")

    assert table.operate("GT", Step.RUN).refusal(run("3 L8 J8 H8 I9 J8")) == "stop_twice"


def test_a_red_area_can_only_be_an_end():
    table = position().found("GT", trains="3").token("GT", "G11").line("G11 H12 I13 J12")

    assert table.operate("GT", Step.RUN).refusal(run("3 G11 H12 I13 J12")) == "through_offboard"


@pytest.mark.parametrize(("way", "earned"), [("B6 D6", 40), ("B6 D6 F6 G7", 60)])
def test_the_fishing_exit_pays_and_does_not_count_as_a_stop(way, earned):
    assert revenue(position().found("GT", trains="2").token("GT", "D6").line(way), f"2 {way}") == earned


@pytest.mark.parametrize(
    ("phase", "way", "earned"),
    [
        ("4", TO_THE_WEST, 150 + 100),
        ("5", TO_THE_WEST, 200 + 100),
        ("4", TO_ALBERTA, 130 + 100),
        ("4", "B12 C11", 60),
        ("4", TO_THE_WEST.removeprefix("B12 "), 110),
    ],
)
def test_red_areas_rise_in_phase_five_and_hudson_bay_to_the_west_earns_a_hundred_more(phase, way, earned):
    table = position(phase).found("GT", trains="D").token("GT", "C11").line(way)

    assert revenue(table, f"D {way}") == earned


def test_the_listed_run_is_the_best_and_is_accepted(table):
    [best] = table.operate("GT", Step.RUN).listed(RunTrains)

    assert table.play(best)["GT"].revenue == 80


@pytest.mark.parametrize(("pay_out", "gains"), [(True, [32, 16, 0, 8, -56]), (False, [0, 0, 0, 80, -80])])
def test_a_payout_goes_to_players_and_for_the_pool_to_the_treasury_and_withholding_keeps_all(
    table, pay_out, gains
):
    table.found("GT", {ANNA: 4, BEN: 2}, pool=1, trains="4", home=False)
    before = dict(table.cash)

    table.operate("GT", Step.RUN).play(run("4 L8 J8 H8 F8 D8"), DeclareDividend(pay_out=pay_out))

    assert [table.cash[who] - before[who] for who in (ANNA, BEN, CLEO, "GT", "bank")] == gains


def test_a_corporation_may_run_nothing_and_its_price_then_falls(table):
    table.operate("GT", Step.RUN).play(run())

    assert (table["GT"].price, table.step) == (90, "trains")
