"""What clients see of a game. Only a title's own hooks can have a secret."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from roundhouse_kernel.rules import Standing
from roundhouse_operations.rules.depot import in_pool, on_sale
from roundhouse_proto.rail.v1 import view_pb2
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_UNSPECIFIED
from roundhouse_rail.layout import Layout
from roundhouse_rail.money import BANK, account
from roundhouse_rail.slots import reserved_cities
from roundhouse_rail.state import Auction, Corporation, State, Step
from roundhouse_rail.terms import note
from roundhouse_rail.turn import current_step, round_name

_STEPS = {name.removeprefix("STEP_").lower(): number for name, number in view_pb2.Step.items()}
"""A title's own step may have no number. Its prompt then says what it is."""


def view(state: State, seats: Collection[int]) -> view_pb2.View:
    spec = state.spec
    order = [corporation.id for corporation in state.operating_order()]
    result = view_pb2.View(
        round=round_name(state),
        step=_STEPS.get(current_step(state), view_pb2.STEP_UNSPECIFIED),
        phase=state.phase,
        bank=state.cash[BANK],
        bank_broken=state.bank_broken,
        priority=state.priority,
        operating=state.operating or "",
        to_operate=[id for id in order if id in state.to_operate],
        operating_order=order,
        train_limit=state.phase_spec.train_limit,
        auction=_auction(state.auction),
        blocked_hexes=state.blocked_hexes(),
        lifted=[token.message() for token in state.tokens_in_hand],
        operating_rounds=state.operating_rounds,
        players=[_player(state, seat) for seat in range(state.players)],
        corporations=[_corporation(state, corporation) for corporation in state.corporations.values()],
        privates=[
            _private(state, id) for id in spec.privates if id in state.privates or id in state.auction.unsold
        ],
        bonus_share=state.bonus_share,
        what_if=state.what_if,
        title=spec.id,
        optional_rules=state.optional_rules,
        placing_home=state.placing_home or "",
        offer=state.offer,
        forced_purchase=_forced_purchase(state),
        votes_to_end=sorted(state.votes_to_end),
        ending=state.end.ending if state.end else ENDING_UNSPECIFIED,
    )
    result.MergeFrom(_map(state.layout))
    selling = [train.id for train in on_sale(state)]
    for train, left in Counter(state.depot).items():
        result.depot.add(train=train, price=spec.trains[train].price, left=left, on_sale=train in selling)
    last = spec.last_train
    result.depot.add(train=last.id, price=last.price, on_sale=last.id in selling)
    for pooled in in_pool(state):
        left = state.train_pool.count(pooled.id)
        result.train_pool.add(train=pooled.id, price=pooled.price, left=left, on_sale=True)
    if state.pending and state.pending.prompt:
        result.prompt.CopyFrom(note(state.pending.prompt.in_currency(spec.currency)))
    for hook in spec.hooks.view:
        hook(state, result)
    return result


def standings(state: State) -> list[Standing]:
    scores = list(state.end.scores) if state.end else [state.worth(seat) for seat in range(state.players)]
    return [
        Standing(seat, 1 + sum(other > score for other in scores), score) for seat, score in enumerate(scores)
    ]


@lru_cache(maxsize=1024)
def _map(layout: Layout) -> view_pb2.View:
    """The map's part of a view. It is cached, being the largest part and the one that changes least."""
    part = view_pb2.View(tokens=[token.message() for token in layout.tokens])
    for hex, (tile, rotation) in sorted(layout.tiles.items()):
        part.tiles.add(hex=hex, tile=tile, rotation=rotation)
    laid = layout.copies_laid()
    for tile, count in layout.board.tile_counts.items():
        part.supply.add(tile=tile, left=count - laid[tile])
    return part


def _player(state: State, seat: int) -> view_pb2.Player:
    player = view_pb2.Player(
        cash=state.cash[seat],
        privates=sorted(state.privates_of(seat)),
        certificates=state.certificates(seat),
        certificate_limit=state.spec.certificate_limit[state.players],
        worth=state.worth(seat),
        committed=sum(price for (_, bidder), price in state.auction.bids.items() if bidder == seat),
    )
    for corporation in state.corporations.values():
        if corporation.holdings[seat]:
            player.shares.add(corporation=corporation.id, percent=corporation.holdings[seat] * 10)
    return player


def _corporation(state: State, corporation: Corporation) -> view_pb2.Corporation:
    return view_pb2.Corporation(
        id=corporation.id,
        founded=corporation.cell is not None,
        floated=corporation.floated,
        president=corporation.president,
        cash=state.cash[corporation.id],
        par=corporation.par,
        cell=corporation.cell.message() if corporation.cell else None,
        ipo_percent=corporation.ipo * 10,
        pool_percent=corporation.pool * 10,
        trains=corporation.trains,
        privates=sorted(state.privates_of(corporation.id)),
        stations_left=corporation.stations_left,
        markers=corporation.markers,
        routes=corporation.routes,
        revenue=corporation.revenue,
        reserved_hex=corporation.home_reserved or "",
        reserved_cities=reserved_cities(state, corporation),
        percent_to_float=corporation.shares_to_float * 10,
    )


def _forced_purchase(state: State) -> view_pb2.ForcedPurchase | None:
    if current_step(state) is not Step.TRAINS or not (state.turn.must_buy or state.emergency_shortfall):
        return None
    price = state.turn.emergency_price
    return view_pb2.ForcedPurchase(
        must_buy=state.turn.must_buy,
        price=price,
        from_president=state.president_contribution(price),
        to_raise=state.emergency_shortfall,
    )


def _auction(auction: Auction) -> view_pb2.Auction | None:
    if not auction.unsold:
        return None
    cheapest = auction.unsold[0]
    return view_pb2.Auction(
        cheapest=cheapest, contested=len(auction.bids_on(cheapest)) > 1, passes=auction.passes
    )


def _private(state: State, id: str) -> view_pb2.Private:
    bids = state.auction.bids_on(id).items()
    return view_pb2.Private(
        id=id,
        owner=account(state.privates[id]) if id in state.privates else None,
        price=state.auction_price(id),
        income=state.income(id),
        used=id in state.used,
        bids=[view_pb2.StandingBid(seat=seat, price=price) for seat, price in bids],
    )
