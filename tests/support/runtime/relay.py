"""A tiny title, in borrowed messages, so that the runtime is tested apart from any real game's rules.

Seats bid in turn at `market`, and `map` reacts to each bid. It ends with a bid of LAST, or by vote.
"""

import copy
import json
from dataclasses import dataclass, field

from roundhouse_kernel.messages import Refusal, Who, Words
from roundhouse_kernel.rules import Choice, Fold, Range, Rules, Standing, Title, Turn
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.components_pb2 import Components
from roundhouse_proto.rail.v1.moves_pb2 import Bid, VoteToEnd
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_proto.rail.v1.view_pb2 import View

LAST = 100
BREAKS_MAP = 13
BREAKS_FOLD = 66


@dataclass
class State:
    players: int = 0
    bids: list = field(default_factory=list)
    reactions: int = 0
    votes: set = field(default_factory=set)


def evolve(state, event):
    match event:
        case events.TableSet():
            state.players = event.players
        case events.BidPlaced():
            state.bids.append(event.price)
            assert event.price != BREAKS_FOLD
        case events.TrackFinished():
            state.reactions += 1
        case events.VotedToEnd():
            state.votes.add(event.seat)


def next_turn(state):
    if state.reactions < len(state.bids):
        return Turn("react", (), ("map",))
    if LAST in state.bids or len(state.votes) == state.players:
        return Turn("over")
    return Turn("bid", (len(state.bids) % state.players,), ("market",))


def decide(state, seat, move):
    if isinstance(move, VoteToEnd):
        return [events.VotedToEnd(seat=seat, agree=True)]
    if move.price < 1:
        raise Refusal(
            "too_low", "{player} bids {price} for {what}.", player=Who(seat), price=0, what=move.private
        )
    return [events.BidPlaced(seat=seat, price=move.price)]


def moves(state, seat):
    return [Choice(Bid(price=1), Words("bid", "{player} bids", player=Who(seat)), Range("price", 1, LAST))]


def react(state):
    assert state.bids[-1] != BREAKS_MAP
    return [events.TrackFinished()]


class File:
    """A JSON list of bids by two players."""

    players = ("Anna", "Ben")
    options = Options()
    seed = None
    result = None

    def __init__(self, file):
        self.bids = json.loads(file)

    def play(self, table):
        for price in self.bids:
            table.play(next_turn(table.state).seats[0], Bid(price=price))


FOLD = Fold(State, evolve, copy.deepcopy, next_turn)
MARKET = Rules("market", moves, decide, react=None)
MAP = Rules("map", moves=None, decide=None, react=react)
OPERATIONS = Rules("operations", moves=None, decide=None, react=None)
TITLE = Title(
    name="relay",
    players=range(2, 4),
    options=Options,
    components=Components,
    fold=FOLD,
    set_up=lambda players, options, seed: [
        events.TableSet(players=players),
        events.RebellionHidden(train=seed.hex()),
    ],
    view=lambda state, seats: View(bank=sum(state.bids), to_operate=map(str, seats)),
    reveal=lambda event, seats: None if isinstance(event, events.RebellionHidden) else event,
    describe=lambda event: Words("line", "{player}: {what}", player=Who(0), what=type(event).__name__),
    irreversible=lambda state, event: False,
    standings=lambda state: [Standing(seat, 1, 0) for seat in range(state.players)],
    safe_move=lambda listed: listed[0],
    offer_steps=(),
    read=File,
    write=lambda batches, names, options, seed, result: json.dumps(
        [each.move.price for each in batches if each.move]
    ).encode(),
)
