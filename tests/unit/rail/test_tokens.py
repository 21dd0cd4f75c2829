import pytest

from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.state import Step
from tests.support.rail.tables import BEN, DONE_BUILDING, position

STATION, NEUTRAL = PlaceToken(hex="J8"), PlaceToken(hex="J8", neutral=True)


@pytest.mark.parametrize(("name", "home"), [("CNR", "D8"), ("HBR", "G11"), ("CPR", "I5"), ("GT", "L8")])
def test_the_first_turn_begins_with_a_free_home_station(name, home):
    table = position().found(name, home=False).operate(name)

    assert (table.tokens_on(home), table.cash[name], table.step) == ({name: 0}, 500, "track")


@pytest.mark.parametrize("city", [0, 1])
def test_qll_chooses_a_city_of_its_home_hex(city):
    table = position().found("QLL", home=False).operate("QLL")
    assert table.refusal(PlaceToken(hex="J8")) == "wrong_home"
    assert table.refusal(DONE_BUILDING) == "token_first"

    table.play(PlaceToken(hex="J10", city=city))

    assert table.tokens_on("J10") == {"QLL": city}


@pytest.mark.parametrize(("earlier", "price"), [([], 40), (["K13"], 100)])
def test_a_turn_places_one_station_at_its_price(earlier, price):
    table = position().found("GT").line("L8 J8")
    for hex in earlier:
        table.token("GT", hex)

    table.operate("GT", Step.TOKEN).play(STATION)

    assert (table.cash["GT"], table.step) == (500 - price, "trains")


@pytest.mark.parametrize("cash", [0, 36, 39])
def test_a_poor_corporation_is_still_offered_its_free_neutral_token(cash):
    table = position().found("GT", cash=cash).line("L8 J8").operate("GT").play(DONE_BUILDING)
    assert table.listed(PlaceToken) == [NEUTRAL]
    assert table.refusal(STATION) == "treasury_short"

    table.play(NEUTRAL)

    assert (table.tokens_on("J8"), table.cash["GT"]) == ({"neutral": 0}, cash)
    assert not table["GT"].markers


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (PlaceToken(hex="H8"), "not_a_city"),
        (PlaceToken(hex="F4"), "not_a_city"),
        (PlaceToken(hex="J8", city=1), "not_a_city"),
        (PlaceToken(hex="G7"), "city_not_connected"),
        (PlaceToken(hex="L8"), "one_station_a_hex"),
        (NEUTRAL, "one_neutral_a_hex"),
        (PlaceToken(hex="J8", replace_neutral=True), "only_sc_replaces"),
    ],
)
def test_a_token_needs_a_reached_city_on_a_hex_without_its_like(move, code):
    table = position("3").found("GT").tiles(L8="14/0", J8="14/0").token("neutral", "J8")

    assert table.operate("GT", Step.TOKEN).refusal(move) == code


def test_a_neutral_token_may_share_a_hex_with_its_corporations_station_and_fills_a_slot():
    table = position("3").found("GT").found("CPR", {BEN: 6}).token("CPR", "J8").tiles(L8="14/0", J8="57/0")
    table.operate("GT", Step.TOKEN)
    assert table.refusal(STATION) == "city_full"

    table.play(PlaceToken(hex="L8", neutral=True))

    assert table.tokens_on("L8") == {"GT": 0, "neutral": 0}


def test_a_corporation_places_only_the_tokens_that_it_has():
    cpr = position().found("CPR").line("I5 J6 K7 L8").tiles(L8="14/2").operate("CPR", Step.TOKEN)
    qll = position().found("QLL").token("QLL", "L8").line("L8 J8").operate("QLL", Step.TOKEN)

    assert cpr.refusal(PlaceToken(hex="L8", neutral=True)) == "no_neutral_token"
    assert qll.refusal(STATION) == "no_station_left"


def test_the_neutral_token_is_not_placed_outside_the_token_step():
    assert position().found("GT").line("L8 J8").operate("GT").refusal(NEUTRAL) == "neutral_out_of_step"


def test_the_last_slot_of_a_home_is_reserved_even_for_an_unfounded_corporation():
    table = position().found("GT").line("I5 J6 K7 L8")
    table.tiles(L8="14/2").operate("GT", Step.TOKEN)

    assert table.refusal(PlaceToken(hex="I5")) == "slot_reserved"


def test_others_may_take_either_city_of_j10_but_not_the_last():
    table = position().found("GT", trains="2").found("QLL", {BEN: 6}, home=False).line("L8 K9 J10")

    table.operate("GT", Step.TOKEN).play(PlaceToken(hex="J10", city=0))
    table.idle_until(lambda: table.step == "home")

    assert table.listed(PlaceToken) == [PlaceToken(hex="J10", city=1)]


def test_the_neutral_token_is_listed_after_the_stations_and_before_the_end_of_the_step():
    table = position().found("GT").line("L8 J8").operate("GT", Step.TOKEN)

    listed = table.loaded.rules["map"].moves(table.state, table.seat)

    assert [choice.label.key for choice in listed] == [
        "label.place_station",
        "label.place_neutral",
        "label.finish_token",
    ]
