"""Indexes a seat's view of a rail title for the bot's strategies."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import inf
from random import Random

from roundhouse.bots.rail.network import NetworkEvaluator, layout_of
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import view_pb2
from roundhouse_proto.rail.v1.view_pb2 import Corporation, TrainSupply
from roundhouse_rail.layout import Layout
from roundhouse_rail.registry import rail_title

_RUST_HORIZON = 3
"""A train rusts soon once at most this many trains are for sale ahead of the one that rusts it."""
_LONGEST_GAME = 18
"""While revenues are low, a full bank is taken to last this many operating rounds."""


class RailPosition:
    def __init__(self, view: View, random: Random) -> None:
        assert view.seat is not None
        self.seat = view.seat
        self.state: view_pb2.View = view.state
        self.spec = rail_title(self.state.title).with_rules(self.state.optional_rules)
        self.player: view_pb2.Player = self.state.players[self.seat]
        self._random = random
        self._moves: dict[str, list[Move]] = {}
        for move in view.moves:
            self._moves.setdefault(move.kind, []).append(move)

    def moves(self, kind: str) -> list[Move]:
        return self._moves.get(kind, [])

    def first(self, *kinds: str) -> Move | None:
        return next((move for kind in kinds for move in self.moves(kind)), None)

    def best(self, moves: Iterable[Move], score: Callable[[Move], float], above: float = -inf) -> Move | None:
        """The move with the highest score, if that exceeds `above`. The bot's seed breaks ties."""
        scored = [(score(move), move) for move in moves]
        top = max((points for points, _ in scored), default=above)
        if top <= above:
            return None
        return self._random.choice([move for points, move in scored if points == top])

    @cached_property
    def corporations(self) -> dict[str, Corporation]:
        return {corporation.id: corporation for corporation in self.state.corporations}

    @property
    def operator(self) -> Corporation:
        return self.corporations[self.state.operating]

    @cached_property
    def own(self) -> list[Corporation]:
        """The corporations of which the seat is president."""
        return [one for one in self.corporations.values() if self.presides(one)]

    def presides(self, corporation: Corporation) -> bool:
        return corporation.founded and corporation.president == self.seat

    def shares(self, corporation: Corporation) -> int:
        return sum(held.percent for held in self.player.shares if held.corporation == corporation.id) // 10

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.spec.board, self.state)

    def token_owner(self, corporation: str) -> str:
        return self.spec.corporations[corporation].token_owner

    def evaluator(self, corporation: str) -> NetworkEvaluator:
        return NetworkEvaluator(self.spec, self.layout, self.token_owner(corporation), self.state.phase)

    @cached_property
    def next_train(self) -> TrainSupply:
        return next(one for one in self.state.depot if one.left or not one.HasField("left"))

    def trains_before(self, train: str) -> int:
        """How many new trains the bank must sell before its first of this type."""
        price = self.spec.trains.get(train, self.spec.last_train).price
        return sum(one.left for one in self.state.depot if one.price < price)

    @property
    def in_first_phase(self) -> bool:
        return self.state.phase == next(iter(self.spec.phases))

    @property
    def rusting_has_begun(self) -> bool:
        rusted_by = (train.rusted_by for train in self.spec.trains.values())
        return any(self.spec.has_reached(self.state.phase, train) for train in rusted_by if train)

    def rusts_soon(self, train: str) -> bool:
        """Whether this type of train will probably rust within a set of operating rounds."""
        rusted_by = self.spec.trains[train].rusted_by
        return rusted_by is not None and self.trains_before(rusted_by) <= _RUST_HORIZON

    def has_permanent_train(self, corporation: Corporation) -> bool:
        return any(self.spec.trains[train].rusted_by is None for train in corporation.trains)

    def shortfall(self, corporation: Corporation) -> int:
        """What the treasury lacks for the train that the corporation will soon be forced to buy."""
        if not corporation.floated or not all(map(self.rusts_soon, corporation.trains)):
            return 0
        successors = (self.spec.trains[train].rusted_by for train in corporation.trains)
        price = max(
            [self.next_train.price, *(self.spec.trains[train].price for train in successors if train)]
        )
        return max(0, price - corporation.cash)

    @cached_property
    def runs_left(self) -> float:
        """Roughly how many more operating rounds the bank can pay for."""
        revenue = sum(corporation.revenue for corporation in self.corporations.values())
        return 1 + max(0, self.state.bank) / max(revenue, self.spec.bank / _LONGEST_GAME)
