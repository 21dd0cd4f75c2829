"""The log line for each event."""

from google.protobuf.message import Message

from roundhouse_kernel.log_lines import Line, LogLineFormatter
from roundhouse_kernel.messages import Value, Who, Words
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1 import pieces_pb2 as pieces
from roundhouse_rail.hooks import first
from roundhouse_rail.money import party
from roundhouse_rail.spec import Spec
from roundhouse_rail.terms import owner_term


def describe(spec: Spec, event: Message) -> Words:
    words = first(spec.hooks.log_line.get(type(event), ()), event) or _shared_line(spec, event)
    return words.in_currency(spec.currency)


def _shared_line(spec: Spec, event: Message) -> Words:
    if isinstance(event, events.TokenLifted):
        owner = owner_term(spec.board, event.token.owner)
        return Words("log.lifted", "The {owner} token on {hex} is lifted.", owner=owner, hex=event.token.hex)
    line = _LINES[type(event)]
    return _filled(line, event) if isinstance(line, Words) else line(event)


_FORMATTER = LogLineFormatter()
_filled, _either, _by = _FORMATTER.filled, _FORMATTER.either, _FORMATTER.by


def _paid(event: events.Paid) -> Words:
    payer, payee = party(event.payer), party(event.payee)
    if event.payer.bank:
        return _filled(_BANK_PAYMENTS[event.purpose], event, payee=payee)
    if event.payee.bank:
        return _filled(Words("log.paid_bank", "{payer} pays the bank ${amount}."), event, payer=payer)
    return _filled(Words("log.paid", "{payer} pays {payee} ${amount}."), event, payer=payer, payee=payee)


def _token_placed(event: events.TokenPlaced) -> Words:
    token = event.token
    if event.placement == events.PLACEMENT_HOME:
        line = Words("log.home_placed", "{corporation} places its home station on {hex}.")
    elif token.owner != event.corporation:
        line = Words("log.station_put_back", "{corporation} puts the station of {owner} back on {hex}.")
        return _filled(line, event, hex=token.hex, owner=token.owner)
    else:
        line = Words("log.station_placed", "{corporation} places a station on {hex}.")
    return _filled(line, event, hex=token.hex)


def _offer_made(event: events.OfferMade) -> Words:
    if event.offer.private:
        buyer = event.offer.buyer or Who(event.offer.buyer_seat)
        return _filled(
            Words("log.private_offer", "{buyer} offers {player} ${price} for {private}."),
            event.offer,
            buyer=buyer,
        )
    return _filled(
        Words("log.train_offer", "{buyer} offers {seller} ${price} for a {train}-train."), event.offer
    )


def _share_taken(event: events.ShareTaken) -> Words:
    if event.exchanged:
        line = Words("log.exchanged", "{player} exchanges {exchanged} for 10% of {corporation}.")
    elif event.from_pool:
        line = Words("log.pool_share", "{player} takes 10% of {corporation} from the pool.")
    else:
        line = Words("log.ipo_share", "{player} takes 10% of {corporation} from the IPO.")
    return _filled(line, event)


def _builder(event: events.TileLaid | events.ExtraTileDeclined) -> Value:
    return event.corporation or Who(event.seat)


def _tile_laid(event: events.TileLaid) -> Words:
    if event.private:
        line = Words(
            "log.private_tile_laid",
            "{corporation} uses {private} to lay tile {tile} on {hex}, rotation {rotation}.",
        )
    else:
        line = Words("log.tile_laid", "{corporation} lays tile {tile} on {hex}, rotation {rotation}.")
    return _filled(line, event, corporation=_builder(event))


def _train_bought(event: events.TrainBought) -> Words:
    if event.seller:
        line = Words("log.second_hand", "{corporation} buys a {train}-train from {seller} for ${price}.")
    elif event.from_pool:
        line = Words("log.pool_train", "{corporation} buys a {train}-train from the pool for ${price}.")
    else:
        line = Words("log.new_train", "{corporation} buys a {train}-train from the bank for ${price}.")
    return _filled(line, event)


def _train_given_up(event: events.TrainGivenUp) -> Words:
    if not event.corporation:
        return _filled(Words("log.rusted_in_pool", "A {train}-train in the pool rusts."), event)
    return _filled(_LOSSES[event.loss], event)


_LOSSES = {
    events.LOSS_RUSTED: Words("log.rusted", "A {train}-train of {corporation} rusts."),
    events.LOSS_DISCARDED: Words("log.discarded", "{corporation} discards a {train}-train."),
    events.LOSS_TRADED_IN: Words("log.traded_in", "{corporation} trades in a {train}-train."),
}

_BANK_PAYMENTS = {
    events.PURPOSE_STARTING_CASH: Words("log.starting_cash", "{payee} starts with ${amount}."),
    events.PURPOSE_SHARES: Words("log.sale_proceeds", "{payee} receives ${amount} for the shares."),
    events.PURPOSE_CAPITAL: Words("log.capital", "{payee} receives its capital of ${amount}."),
    events.PURPOSE_INCOME: Words("log.income", "{payee} receives ${amount} from a private."),
    events.PURPOSE_DIVIDEND: Words("log.dividend", "{payee} receives a dividend of ${amount}."),
    events.PURPOSE_WITHHELD: Words("log.kept", "The treasury of {payee} receives ${amount}."),
}

_LINES: dict[type[Message], Words | Line] = {
    events.AuctionTurnBegan: Words("log.auction_turn", "{player} is next in the auction."),
    events.BidPlaced: Words("log.bid", "{player} bids ${price} on {private}."),
    events.AuctionPassed: Words("log.passed", "{player} passes."),
    events.BidWithdrawn: Words("log.dropped_out", "{player} drops out of the contest for {private}."),
    events.PrivateDiscounted: Words(
        "log.discounted", "Everybody has passed, and {private} now costs ${price}."
    ),
    events.PrivateAuctioned: Words("log.auctioned", "{player} gets {private} for ${price}."),
    events.PrivateClosed: Words("log.private_closed", "The private {private} closes."),
    events.StockRoundBegan: Words("log.stock_round", "Stock round {number} begins with {player}."),
    events.StockTurnAwaited: Words("log.stock_turn", "{player} may trade."),
    events.StockRoundEnded: Words(
        "log.stock_round_over", "The stock round ends. Operating rounds to come: {operating_rounds}."
    ),
    events.PresidentChanged: Words("log.president", "{player} becomes president of {corporation}."),
    events.CorporationFloated: Words("log.floated", "{corporation} floats."),
    events.WentBankrupt: Words("log.bankrupt", "{player} is bankrupt."),
    events.BuildingAwaited: Words("log.may_build", "{corporation} may build."),
    events.TrackFinished: Words("log.track_finished", "{corporation} is done with track."),
    events.TokenFinished: Words("log.token_finished", "{corporation} is done with tokens."),
    events.OperatingRoundBegan: Words(
        "log.operating_round", "Operating round {stock_round}.{number} begins."
    ),
    events.TurnBegan: Words("log.turn", "{corporation} operates."),
    events.RunAwaited: Words("log.may_run", "{corporation} may run its trains."),
    events.PhaseBegan: Words("log.phase", "Phase {phase} begins."),
    events.PrivateBought: Words(
        "log.private_bought", "{corporation} buys {private} from {player} for ${price}."
    ),
    events.TrainsFinished: Words("log.trains_finished", "{corporation} is done with trains."),
    events.TurnEnded: Words("log.turn_over", "{corporation} ends its turn."),
    events.OperatingRoundEnded: Words("log.operating_round_over", "The operating round ends."),
    events.Paid: _paid,
    events.TokenPlaced: _token_placed,
    events.OfferMade: _offer_made,
    events.CorporationFounded: lambda event: _filled(
        Words("log.founded", "{player} founds {corporation} at par {par}."), event, par=event.par.price
    ),
    events.SharesSold: lambda event: _filled(
        Words("log.sold", "{player} sells {percent}% of {corporation} at ${price} a share."),
        event,
        percent=event.shares * 10,
    ),
    events.PriceMoved: lambda event: _filled(
        Words("log.price", "The price of {corporation} moves to ${price}."), event, price=event.cell.price
    ),
    events.TableSet: Words("log.table_set", "The table is set for {players} players."),
    events.AuctionRestarted: Words(
        "log.auction_restarted", "Everybody has passed, so the privates that are sold pay their income."
    ),
    events.ExtraTileOffered: Words("log.tile_offered", "{player} may lay the tile of {private}."),
    events.ExtraStationOffered: Words(
        "log.station_offered", "{corporation} may place a station on {hex} with {private}."
    ),
    events.ExtraStationDeclined: Words("log.station_declined", "{corporation} places no station there."),
    events.ShareTaken: _share_taken,
    events.TileLaid: _tile_laid,
    events.TrainBought: _train_bought,
    events.TrainGivenUp: _train_given_up,
    events.PrivateTraded: lambda event: _filled(
        Words("log.private_traded", "{player} buys {private} from {seller} for ${price}."),
        event,
        seller=Who(event.from_seat),
    ),
    events.ExtraTileDeclined: lambda event: Words(
        "log.tile_declined", "{corporation} lays no extra tile.", corporation=_builder(event)
    ),
    events.StockTurnEnded: _either(
        "passed",
        Words("log.passed", "{player} passes."),
        Words("log.stock_turn_over", "{player} ends the turn."),
    ),
    events.DividendDeclared: _either(
        "paid_out",
        Words("log.paid_out", "{corporation} pays out ${revenue}."),
        Words("log.withheld", "{corporation} withholds ${revenue}."),
    ),
    events.VotedToEnd: _either(
        "agree",
        Words("log.voted", "{player} agrees to end the game as it stands."),
        Words("log.vote_withdrawn", "{player} no longer agrees to end the game."),
    ),
    events.TrainsRan: _either(
        "routes",
        Words("log.ran", "{corporation} runs for ${revenue}."),
        Words("log.no_run", "{corporation} runs no train."),
    ),
    events.PurchaseAwaited: _either(
        "must_buy",
        Words("log.must_buy", "{corporation} must buy a train."),
        Words("log.may_buy", "{corporation} may buy."),
    ),
    events.OfferAnswered: _either(
        "accepted",
        Words("log.accepted_offer", "{player} accepts."),
        Words("log.declined_offer", "{player} declines."),
    ),
    events.GameEnded: _by(
        "ending",
        {
            pieces.ENDING_BANK: Words("log.end_bank", "The bank is broken, and the game is over."),
            pieces.ENDING_BANKRUPT: Words("log.end_bankrupt", "The bankruptcy ends the game."),
            pieces.ENDING_STOCK_MARKET: Words(
                "log.end_market", "A price has reached the top of the market, and the game is over."
            ),
            pieces.ENDING_MANUAL: Words("log.end_manual", "The players have agreed to end the game."),
        },
    ),
}
