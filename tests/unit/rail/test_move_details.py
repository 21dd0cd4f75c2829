"""What listed moves, views and components tell a client that knows no rules."""

from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_HIDDEN
from roundhouse_rail.state import Step
from tests.support.engine.scores import by_round
from tests.support.rail.tables import ANNA, BEN, CLEO, PASS, auction, buy, lay, position, run, sell, train

TITLE = load_title("1882").title


def details(table, move):
    assert table.is_listed(move) is not False
    return load_title("1882").rules[move_kind(move).service].details(table.state, table.seat, move)


def subjects(found):
    return [(subject.kind, subject.id) for subject in found.subjects]


def view(table):
    return TITLE.view(table.state, ())


def test_a_bid_costs_what_it_promises_and_a_pass_concerns_nothing():
    table = auction()
    bid = details(table, moves.Bid(private="TB", price=145))

    assert (subjects(bid), bid.cost) == ([("private", "TB")], 145)
    assert details(table, PASS).ListFields() == []


def test_a_sale_shows_its_proceeds_the_new_price_and_the_new_president():
    table = position().found("CPR", {ANNA: 3, BEN: 3}).stock_round()
    sale = details(table, sell("CPR", 2))

    assert (subjects(sale), sale.cost, sale.proceeds) == ([("corporation", "CPR")], 0, 200)
    assert (sale.rail.per_share, sale.rail.cell.price, sale.rail.new_president) == (100, 82, BEN)


def test_a_sale_at_the_foot_of_the_market_shows_the_price_staying():
    table = position().found("CPR", cell=(10, 0)).stock_round()

    assert details(table, sell("CPR", 1)).rail.cell.price == 10


def test_a_share_that_floats_a_corporation_says_so_and_its_capital_is_not_the_buyers():
    share = details(position().found("CPR", {ANNA: 5}).stock_round(), buy("CPR"))

    assert (share.cost, share.proceeds, share.rail.floats) == (100, 0, True)


def test_a_dividend_shows_who_gets_what_and_where_the_price_goes():
    table = position().found("CNR", {ANNA: 4, CLEO: 2}, pool=1, trains="2").line("D8 E7 G7")
    table.operate("CNR", Step.RUN)
    assert details(table, run("2 D8 E7 G7")).rail.revenue == 50
    table.play(run("2 D8 E7 G7"))
    paid, kept = (details(table, moves.DeclareDividend(pay_out=out)) for out in (True, False))

    assert (paid.rail.per_share, paid.rail.payouts, paid.proceeds) == (5, [20, 0, 10], 5)
    assert (kept.rail.per_share, kept.rail.payouts, kept.proceeds) == (0, [0, 0, 0], 50)
    assert (paid.rail.cell.price, kept.rail.cell.price) == (112, 90)


def test_every_lay_costs_and_earns_what_it_says():
    def table():
        return position().found("CNR").operate("CNR").play(lay("E7", "8/4"))

    figures = set()
    for start in (table, lambda: position().found("CNR").token("CNR", "D6").operate("CNR")):
        for move in start().listed(moves.LayTile):
            played = start()
            said, before = details(played, move), played.cash["CNR"]
            assert subjects(said) == [("hex", move.hex), ("tile", move.tile)]
            assert played.play(move).cash["CNR"] == before - said.cost + said.proceeds
            figures.add((said.cost > 0, said.proceeds))

    assert {(True, 0), (False, 20)} <= figures


def test_a_station_names_its_city_and_its_price():
    table = position().found("CNR").line("D8 E7 G7").operate("CNR", Step.TOKEN)
    station = details(table, moves.PlaceToken(hex="G7"))

    assert (subjects(station), station.cost) == ([("city", "G7/0"), ("hex", "G7")], 40)


def test_a_train_shows_the_phase_it_starts_what_rusts_and_what_the_president_pays():
    table = position("3").found("CNR", cash=250).found("GT", trains="2").next_train("4").line("D8 E7 G7")
    bought = details(table.operate("CNR", Step.TRAINS), train("4", 300))

    assert (bought.cost, bought.proceeds, bought.rail.from_president) == (300, 0, 50)
    assert (bought.rail.phase, bought.rail.rusts) == ("4", "2")


def test_an_offer_names_whose_consent_it_needs_and_pays_the_seller():
    table = position().found("CNR").found("GT", {BEN: 6}, trains="2").operate("CNR", Step.TRAINS)
    offer = details(table, train("2", 70, seller="GT"))
    table.play(train("2", 70, seller="GT"))

    assert (offer.cost, offer.rail.consent) == (70, BEN)
    assert details(table, moves.AnswerOffer(accept=True)).proceeds == 70


def test_a_trains_details_do_not_give_away_the_hidden_rebellion():
    seen = set()
    for hidden in "3456":
        table = position(rebellion=REBELLION_HIDDEN, rebellion_train="").found("CNR").next_train("3")
        table.state.own = table.state.own._replace(rebellion_train=hidden)
        seen.add(details(table.operate("CNR", Step.TRAINS), train("3", 180)).SerializeToString())

    assert len(seen) == 1


def test_the_view_shows_the_contest_and_the_cash_that_bids_tie_up():
    table = auction().play(moves.Bid(private="SC", price=55), moves.Bid(private="SC", price=60))
    assert (view(table).auction.cheapest, view(table).auction.contested) == ("HB", False)
    seen = view(table.play(moves.Bid(private="HB", price=20)))

    assert (seen.auction.cheapest, seen.auction.contested) == ("SC", True)
    assert [player.committed for player in seen.players] == [55, 60, 0]
    assert seen.blocked_hexes == ["C11"]


def test_the_view_orders_the_markers_and_says_what_the_bank_sells():
    table = position("6").found("GT").found("CNR", {ANNA: 2}).found("CPR", cell=(0, 4)).privates(HB="GT")
    seen = view(table)

    assert seen.operating_order == ["CPR", "GT", "CNR"]
    assert (seen.train_limit, seen.blocked_hexes, seen.HasField("auction")) == (2, [], False)
    assert [supply.train for supply in seen.depot if supply.on_sale] == ["6", "D"]
    assert [supply.train for supply in view(position()).depot if supply.on_sale] == ["2"]
    assert {c.id: c.percent_to_float for c in seen.corporations if c.founded} == {
        "CNR": 40,
        "CPR": 0,
        "GT": 0,
    }
    assert {c.id: c.reserved_hex for c in seen.corporations if c.founded} == {
        "CNR": "D8",
        "CPR": "",
        "GT": "",
    }


def test_every_private_and_zone_is_explained_and_every_charter_has_its_own_colour():
    printed = TITLE.components()

    assert all(private.notes[0].phrase.key.startswith("note.") for private in printed.privates)
    assert {zone.id for zone in printed.zones} == {cell.zone for cell in printed.market} - {""}
    assert len({charter.colour for charter in printed.charters}) == len(printed.charters)


def test_a_round_is_scored_before_the_next_pays_its_income():
    table = auction(players=2)
    table.play(*(moves.Bid(private=id, price=price) for id, price in (("HB", 20), ("SC", 50), ("NWR", 80))))
    table.play(moves.Bid(private="TB", price=140), moves.Bid(private="CP", price=180))
    table.play(moves.Found(corporation="CPR", par=100), PASS, PASS)
    rounds = by_round(TITLE, enumerate((batch.events for batch in table.game.batches), 1))

    assert [(each.round, each.scores) for each in rounds] == [
        ("auction", [1100, 900]),
        ("SR 1", [1100, 900]),
        ("OR 1.1", [1145, 910]),
        ("SR 2", [1145, 910]),
    ]
