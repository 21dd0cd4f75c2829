"""The actions that 18xx.games accepts although they break the rules, refused as an import meets them."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports.action import Action
from roundhouse_operations.rules.exports.replay import Replay
from roundhouse_operations.rules.exports.translation import cell_id
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, auction, position

# For each title: a corporation, its tiles, its one route, and an upgrade that fits.
CASTS = {
    "1882": ("CPR", {"I5": "57/0", "G5": "9/0", "E5": "59/0"}, ["I5", "G5", "E5"], ("I5", "14-0", 0)),
    "1830": ("B&M", {}, ["E23", "F24"], ("E23", "53-0", 1)),
    "1889": ("IR", {"E2": "57/1"}, ["E2", "F1"], ("E2", "205-0", 4)),
}
every_title = pytest.mark.parametrize("title", CASTS)
with_a_presidency = pytest.mark.parametrize(("title", "private"), [("1882", "CP"), ("1830", "BO")])


def apply(table, type, entity, entity_type=None, **fields):
    replay = Replay(table.game, ["0", "1", "2"])
    replay.copies.tiles = {hex: f"{tile}-0" for hex, (tile, _) in table.state.tiles.items()}
    for name, corporation in table.state.corporations.items():
        replay.copies.trains |= {f"{train}-{n}": name for n, train in enumerate(corporation.trains)}
        if corporation.president == ANNA:
            replay.copies.holders |= {f"{name}_{n}": ANNA for n in range(corporation.holdings[ANNA] - 1)}
    entity_type = entity_type or ("player" if isinstance(entity, int) else "corporation")
    replay.apply(Action({"type": type, "entity": entity, "entity_type": entity_type, **fields}), None)


def refusal(table, *action, **fields):
    before = table.state.copy()
    with pytest.raises(Refusal) as refused:
        apply(table, *action, **fields)
    assert table.state == before
    return refused.value.code


def founded(title, phase="2", **holdings):
    name, tiles, *_ = CASTS[title]
    return position(phase, title=title).found(name, **holdings).tiles(**tiles), name


@every_title
@pytest.mark.parametrize("price", [1, 19, 25])
def test_another_price_for_the_cheapest_private(title, price):
    table = auction(title=title)

    assert refusal(table, "bid", ANNA, company=table.state.auction.unsold[0], price=price) == "fixed_price"


@every_title
@pytest.mark.parametrize(
    "terms",
    [
        {"train": "6-0", "price": 629},
        {"train": "6-0", "price": 631},
        {"train": "D-0", "price": 800},
        {"train": "D-0", "price": 799, "exchange": "5-0"},
        {"train": "D-0", "price": 1100, "exchange": "5-0"},
    ],
)
def test_another_price_for_the_banks_train_or_a_trade_in(title, terms):
    table, name = founded(title, "6", trains="5", cash=2000)

    assert refusal(table.operate(name, Step.TRAINS), "buy_train", name, **terms) == "bank_price"


@every_title
@pytest.mark.parametrize(("type", "share"), [("sell_shares", 1), ("buy_shares", 8)])
def test_a_stated_share_price(title, type, share):
    table, name = founded(title, shares={ANNA: 5})
    shares = [f"{name}_{share}"]

    assert refusal(table.stock_round(), type, ANNA, shares=shares, share_price=99) == "stated_share_price"
    apply(table, type, ANNA, shares=shares, share_price=100)
    assert table[name].holdings[ANNA] != 5


@every_title
def test_a_stated_revenue_or_an_extra_one(title):
    table, name = founded(title, trains="2")
    table.operate(name, Step.RUN)
    route = {"train": "2-0", "connections": [CASTS[title][2]]}
    no_route = {"train": "2-0", "connections": [CASTS[title][2][:1] * 2], "revenue": 40}

    assert refusal(table, "run_routes", name, routes=[route | {"revenue": 990}]) == "wrong_revenue"
    assert refusal(table, "run_routes", name, routes=[no_route]) == "no_track"
    assert refusal(table, "run_routes", name, routes=[route], extra_revenue=10) == "extra_revenue"


@every_title
def test_a_tile_of_a_colour_that_the_phase_does_not_allow(title):
    table, name = founded(title)
    hex, tile, rotation = CASTS[title][3]

    assert (
        refusal(table.operate(name), "lay_tile", name, hex=hex, tile=tile, rotation=rotation)
        == "colour_not_yet"
    )


def test_a_brown_tile_by_the_power_of_a_private_before_its_phase():
    table = position("3", title="1889").found("KO").tiles(C4="12/5").privates(ER=ANNA).operate("KO")
    table.play(moves.BuyPrivate(private="ER", price=20))

    assert refusal(table, "lay_tile", "ER", "company", hex="C4", tile="448-0", rotation=4) == "colour_not_yet"


@every_title
def test_several_shares_in_one_purchase_or_one_of_an_unfounded_corporation(title):
    table, name = founded(title, shares={BEN: 2})
    unfounded = list(table.spec.corporations)[2]
    table.stock_round()

    assert refusal(table, "buy_shares", ANNA, shares=[f"{name}_1", f"{name}_2"]) == "one_share_at_a_time"
    assert refusal(table, "buy_shares", ANNA, shares=[f"{unfounded}_1"]) == "not_founded"


@with_a_presidency
def test_the_buyer_of_a_presidency_founding_another_corporation(title, private):
    table = auction(title=title)
    for each in table.spec.privates.values():
        table.play(moves.Bid(private=each.id, price=each.value))
    par, other = cell_id(table.board.market.pars[100]), list(table.spec.corporations)[1]

    code = refusal(table, "par", table.state.privates[private], corporation=other, share_price=par)

    assert code == ("cpr_par_first" if title == "1882" else "par_first")


@with_a_presidency
def test_a_corporation_buying_the_private_of_a_presidency(title, private):
    table, name = founded(title, "3")
    table.privates(**{private: ANNA}).operate(name)

    assert refusal(table, "buy_company", name, company=private, price=200) == "private_for_players"


@every_title
@pytest.mark.parametrize("terms", [{"train": "6-0", "price": 630}, {"train": "D-0", "price": 1100}])
def test_a_purchase_at_the_train_limit_while_a_trade_in_is_affordable(title, terms):
    table, name = founded(title, "6", trains="5 5", cash=2000)

    assert refusal(table.operate(name, Step.TRAINS), "buy_train", name, **terms) == "train_limit"


def test_the_station_of_nwr_or_its_tile_on_another_hex():
    table = position("3").found("GT").privates(NWR="GT").operate("GT").play(moves.LiftStation(hex="L8"))
    assert refusal(table, "place_token", "NWR", "company", city="J8-0-0", slot=0) == "wrong_destination"

    table.play(moves.PlaceToken(hex="D4"))

    assert refusal(table, "lay_tile", "NWR", "company", hex="D6", tile="57-0", rotation=0) == "extra_tile_hex"


@every_title
def test_a_sale_or_a_bankruptcy_when_no_train_must_be_bought(title):
    table, name = founded(title, "4", trains="3", cash=10)
    table.found(list(table.spec.corporations)[2], {BEN: 6}, trains="4").set_cash({ANNA: 0})
    table.operate(name, Step.TRAINS)

    assert refusal(table, "sell_shares", ANNA, shares=[f"{name}_1"]) == "no_emergency"
    assert refusal(table, "bankrupt", name) == "no_obligation"


def test_a_route_to_both_hexes_of_the_gulf():
    table = position("3", title="1830").found("NYC", trains="3").token("NYC", "H4")
    table.tiles(H4="15/5", I3="8/1", I5="8/0", J4="8/1").operate("NYC", Step.RUN)
    route = {"train": "3-0", "connections": [["I1", "I3", "H4"], ["H4", "I5", "J4", "J2"]]}

    assert refusal(table, "run_routes", "NYC", routes=[route]) == "stop_twice"


def test_a_second_share_of_prr_when_ca_changes_hands():
    table = position(title="1830").privates(CA=BEN).stock_round()

    apply(table, "buy_company", ANNA, company="CA", price=160)

    assert (table.state.privates, table["PRR"].ipo) == ({"CA": ANNA}, 10)


def test_a_private_for_a_player_at_the_certificate_limit():
    table = position(players=6, title="1830").found("PRR").found("NYC").privates(SV=ANNA, CA=BEN)

    assert refusal(table.stock_round(), "buy_company", ANNA, company="CA", price=160) == "certificate_limit"
