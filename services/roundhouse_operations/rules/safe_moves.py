"""The move to make for a player who is away: it spends and gives up as little as the rules allow."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import moves_pb2 as moves


def safe_move(listed: Sequence[Message]) -> Message:
    return min(listed, key=_risk)


def _risk(move: Message) -> tuple[int, int | str]:
    match move:
        case moves.AnswerOffer(accept=False) | moves.RunTrains() | moves.DeclareDividend(pay_out=True):
            return 0, 0
        case moves.PassTurn() | moves.FinishBuilding() | moves.FinishBuying():
            return 1, 0
        case moves.PlaceToken() | moves.DeclareDividend():
            return 2, 0
        case moves.DiscardTrain():
            return 3, move.train
        case moves.BuyTrain(seller="") | moves.Bid():
            return 4, move.price
        case moves.SellShares():
            return 5, move.shares
        case moves.DeclareBankruptcy():
            # Prefer this to a purchase from another corporation, whose president could decline it for ever.
            return 6, 0
        case moves.ExchangePrivate() | moves.LayPrivateTile() | moves.OfferForPrivate():
            return 8, 0
    return 7, 0
