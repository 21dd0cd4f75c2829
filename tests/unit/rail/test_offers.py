import pytest

from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer, BuyPrivate
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, DONE_BUYING, lay, position, train

ACCEPT, DECLINE = AnswerOffer(accept=True), AnswerOffer(accept=False)
either_offer = pytest.mark.parametrize(
    "offer",
    [lambda price: BuyPrivate(private="SC", price=price), lambda price: train("3", price, seller="CPR")],
    ids=["private", "train"],
)


@pytest.fixture
def table():
    table = position("3").found("GT").found("CPR", {BEN: 6}, trains="3").privates(SC=BEN)
    return table.operate("GT", Step.TRAINS)


@pytest.mark.parametrize("phase", "345")
@pytest.mark.parametrize("step", [Step.TRACK, Step.TOKEN, Step.TRAINS, Step.PRIVATES])
@pytest.mark.parametrize("price", [25, 100])
def test_a_corporation_buys_its_presidents_private_at_any_point_for_half_to_twice_its_value(
    phase, step, price
):
    table = position(phase).found("GT", trains="5").line("L8 J8").privates(SC=ANNA).operate("GT", step)

    table.play(BuyPrivate(private="SC", price=price))

    assert (table.state.privates, table.cash[ANNA], table.cash["GT"]) == (
        {"SC": "GT"},
        600 + price,
        500 - price,
    )


@pytest.mark.parametrize(
    ("phase", "private", "price", "code"),
    [
        ("2", "SC", 50, "privates_not_for_sale"),
        ("6", "SC", 50, "privates_not_for_sale"),
        ("3", "SC", 24, "private_price"),
        ("3", "SC", 101, "private_price"),
        ("3", "SC", 100, "treasury_short"),
        ("3", "CP", 90, "private_for_players"),
        ("3", "HB", 20, "private_not_with_player"),
        ("3", "NWR", 80, "private_not_with_player"),
    ],
)
def test_a_private_is_not_sold_against_the_rules(phase, private, price, code):
    table = position(phase).found("GT", cash=99).privates(SC=ANNA, CP=ANNA, HB="CPR").operate("GT")

    assert table.refusal(BuyPrivate(private=private, price=price)) == code


@either_offer
def test_a_purchase_from_another_seat_waits_for_its_consent(table, offer):
    table.play(offer(60))
    assert (table.seat, table.cash["GT"]) == (BEN, 500)
    assert table.refusal(ACCEPT, seat=ANNA) == "out_of_turn"
    assert table.refusal(DONE_BUYING) == "answer_first"
    assert table.refusal(offer(100)) == "answer_first"

    table.play(ACCEPT)

    assert (table.seat, table.cash["GT"], table.cash[BEN] + table.cash["CPR"]) == (ANNA, 440, 1160)
    assert table["GT"].trains or table.state.privates_of("GT")


@either_offer
def test_a_declined_offer_moves_nothing_and_may_only_be_raised(table, offer):
    before = dict(table.cash)

    table.play(offer(60), DECLINE)

    assert (table.cash, table["CPR"].trains, table.state.privates) == (before, ("3",), {"SC": BEN})
    assert table.refusal(offer(60)) == "offer_not_higher"


@either_offer
def test_three_declined_offers_close_the_matter_until_the_next_turn(table, offer):
    table.play(offer(60), DECLINE, offer(61), DECLINE, offer(62), DECLINE)
    assert table.refusal(offer(100)) == "offers_used_up"

    table.idle_until(lambda: table.state.stock.number == 2)
    table.idle_until(lambda: (table.state.operating, table.step) == ("GT", "trains")).play(offer(60))

    assert table.step == "offer"


def test_an_offer_between_two_tiles_holds_the_second_up_and_does_not_forfeit_it():
    table = position("3").found("GT").privates(SC=BEN).operate("GT").play(lay("L8", "57/0"))

    table.play(BuyPrivate(private="SC", price=25))

    assert table.refusal(lay("J8", "57/0")) == "answer_first"
    assert "J8" in table.play(ACCEPT, lay("J8", "57/0")).state.tiles
