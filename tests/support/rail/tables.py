"""A game of a rail title for tests: set up a position directly, then play real moves from it."""

import pytest

from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Batch
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options, Route
from roundhouse_rail.components import SHARES
from roundhouse_rail.layout import Token
from roundhouse_rail.state import Auction, Step
from roundhouse_rail.upgrades import replacements

ANNA, BEN, CLEO, DORA = range(4)
PASS, DONE_BUILDING, DONE_BUYING = moves.PassTurn(), moves.FinishBuilding(), moves.FinishBuying()


def lay(hex, laid):
    tile, rotation = laid.split("/")
    return moves.LayTile(hex=hex, tile=tile, rotation=int(rotation))


def power(private, hex, laid):
    tile, rotation = laid.split("/")
    return moves.LayPrivateTile(private=private, hex=hex, tile=tile, rotation=int(rotation))


def exchange(private, from_pool=False):
    return moves.ExchangePrivate(private=private, from_pool=from_pool)


def run(*routes):
    """Each route is written as its train and its hexes: `2 L8 J8`."""
    return moves.RunTrains(
        routes=[Route(train=train, hexes=hexes) for train, *hexes in map(str.split, routes)]
    )


def sell(corporation, shares):
    return moves.SellShares(corporation=corporation, shares=shares)


def buy(corporation, from_pool=False):
    return moves.BuyShare(corporation=corporation, from_pool=from_pool)


def train(type, price, **terms):
    return moves.BuyTrain(train=type, price=price, **terms)


def auction(players=3, title="1882", **options):
    """A new game. In 1882, by default, the rebellion comes with the 6-train, and TB with a share of QLL."""
    defaults = {"rebellion": REBELLION_OPEN, "rebellion_train": "6", "bonus_share": "QLL"}
    return Table(players, Options(**(defaults if title == "1882" else {}) | options), title=title)


def position(phase="2", players=3, title="1882", **options):
    """A game past its auction in which nobody owns anything but their starting cash."""
    table = auction(players, title, **options)
    table.state.auction = Auction(unsold=())
    table.state.phase = phase
    table.next_train(phase)
    return table


class Table:
    def __init__(self, players, options, seed=b"seed", title="1882"):
        self.loaded = load_title(title)
        self.game = self.loaded.set_up(players, options, seed)
        self.state = self.game.state
        self.spec, self.board = self.state.spec, self.state.spec.board
        self.cash = self.state.cash

    def __getitem__(self, corporation):
        return self.state.corporations[corporation]

    # Setting up a position

    def found(self, name, shares=None, *, cell=None, pool=0, cash=500, trains="", home=True):
        """Found a corporation. The first holder is president; by default Anna has floated it at $100."""
        shares = shares or {ANNA: 6}
        market, charter = self.board.market, self.spec.corporations[name]
        cell = market.cells[cell] if cell else market.pars[max(market.pars)]
        holdings = tuple(shares.get(seat, 0) for seat in range(self.state.players))
        ipo = SHARES - pool - sum(shares.values())
        self.state.update_corporation(
            name, holdings=holdings, president=next(iter(shares)), par=max(market.pars)
        )
        floated = SHARES - ipo >= self[name].floats_at
        self.state.update_corporation(name, pool=pool, ipo=ipo, floated=floated, trains=tuple(trains.split()))
        self._apply(events.PriceMoved(corporation=name, cell=cell.message()))
        self.cash[name] = cash if self[name].floated else 0
        if home and self[name].floated and charter.home:
            self.token(name, charter.home, charter.home_city or 0)
        return self

    def token(self, owner, hex, city=0):
        self.state.tokens_placed += 1
        slot = sum(token.city == city for token in self.state.layout.on_hex(hex))
        token = Token(owner, hex, city, slot, self.state.tokens_placed)
        self.state.layout = self.state.layout.with_tokens((*self.state.tokens, token))
        if owner in self.spec.corporations:
            self.state.update_corporation(owner, stations_placed=self[owner].stations_placed + 1)
        return self

    def tiles(self, **laid):
        for move in (lay(hex, tile) for hex, tile in laid.items()):
            self.state.layout = self.state.layout.with_tile(move.hex, move.tile, move.rotation)
        return self

    def line(self, hexes):
        """Lay yellow track along these hexes, wherever they are empty."""
        way = hexes.split()
        for at, hex in enumerate(map(self.board.hexes.get, way)):
            edges = {hex.neighbours.index(other) for other in way[max(0, at - 1) : at + 2] if other != hex.id}
            if hex.printed.colour == "white":
                tile, rotation = next(
                    (tile, rotation)
                    for tile, rotation, face in replacements(self.board, hex.id, hex.printed)
                    if tile not in self.board.special_tiles
                    and any(edges <= set(exits) for exits in face.exits or [face.edges])
                )
                self.tiles(**{hex.id: f"{tile}/{rotation}"})
        return self

    def privates(self, **owners):
        self.state.privates = {**self.state.privates, **owners}
        return self

    def set_cash(self, cash):
        self.cash.update(cash)
        return self

    def next_train(self, type):
        """Remove every earlier type of train from the bank."""
        order = list(self.spec.phases)
        self.state.depot = tuple(t for t in self.state.depot if order.index(t) >= order.index(type))
        return self

    def stock_round(self, number=2, turn=ANNA):
        self.state.priority = turn
        self._apply(events.StockRoundBegan(number=number, seat=turn))
        return self._settle()

    def operate(self, name, step=None, rounds=1):
        """Begin this corporation's turn in the first operating round of a set.

        The other floated ones follow.
        """
        floated = [id for id, corporation in self.state.corporations.items() if corporation.floated]
        self.state.stock.number, self.state.operating_rounds = 1, rounds
        self._apply(events.OperatingRoundBegan(number=1, corporations=floated))
        self._apply(events.TurnBegan(corporation=name))
        if step:
            self.state.begin(step)
        return self._settle()

    def _apply(self, event):
        self.game.fold.evolve(self.state, event)

    def _settle(self):
        self.game.batches.append(Batch([], self.game.fold.next(self.state)))
        self.game.settle()
        return self

    # Playing

    def play(self, *played, seat=None):
        """Each move is made by whoever must move, and must have been listed."""
        for move in played:
            listed = self.is_listed(move, seat)
            self.game.play(self.seat if seat is None else seat, move)
            assert listed is not False, f"accepted, but not listed: {move}"
        return self

    def refusal(self, move, seat=None):
        """The code with which a move is refused. It must not have been listed, and must change nothing."""
        before = self.state.copy()
        with pytest.raises(Refusal) as refused:
            self.game.play(self.seat if seat is None else seat, move)
        assert self.state == before
        assert str(refused.value)
        assert not self.is_listed(move, seat), f"listed, but refused: {move}"
        return refused.value.code

    def idle_until(self, reached):
        """Everybody does as little as they may, until `reached()` is true."""
        idle = {Step.STOCK: PASS, Step.TRACK: DONE_BUILDING, Step.TOKEN: DONE_BUILDING, Step.RUN: run()}
        while not reached():
            self.play(idle.get(self.step, DONE_BUYING))
        return self

    # Reading the position

    @property
    def step(self):
        return self.game.turn.step

    @property
    def seat(self):
        return self.game.turn.seats[0]

    def view(self):
        return self.loaded.title.view(self.state, ())

    def choices(self, kind, seat=None):
        """The listed moves of one kind, for a seat or for whoever must move."""
        turn, service = self.game.turn, move_kind(kind()).service
        if turn.finished:
            return []
        seat = self.seat if seat is None else seat
        if service not in turn.services_for(seat):
            return []
        return [c for c in self.loaded.rules[service].listed(self.state, turn, seat) if type(c.move) is kind]

    def listed(self, kind, seat=None):
        return [choice.move for choice in self.choices(kind, seat)]

    def events(self, kind):
        return [event for batch in self.game.batches for event in batch.events if isinstance(event, kind)]

    def tokens_on(self, hex):
        return {token.owner: token.city for token in self.state.layout.on_hex(hex)}

    def is_listed(self, move, seat=None):
        """Whether the move is listed, or None for a run or a vote, since the list has only the best run."""
        if isinstance(move, moves.RunTrains | moves.VoteToEnd):
            return None
        return any(covers(choice, move) for choice in self.choices(type(move), seat))


def covers(choice, move):
    if not choice.range or type(choice.move) is not type(move):
        return choice.move == move
    field, lowest, highest, step = choice.range
    probe = type(move)()
    probe.CopyFrom(choice.move)
    setattr(probe, field, getattr(move, field))
    return probe == move and getattr(move, field) in range(lowest, highest + 1, step)
