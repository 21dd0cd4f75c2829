"""Writes a game as an export that 18xx.games can read."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from google.protobuf.message import Message

from roundhouse_kernel import json_codec
from roundhouse_kernel.rules import Batch
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_operations.rules.exports import legs
from roundhouse_operations.rules.exports.action import Action
from roundhouse_operations.rules.exports.copy_numbers import IPO, POOL, CopyNumbers, presidency
from roundhouse_operations.rules.exports.reading import EXTENSION_KEY
from roundhouse_operations.rules.exports.replay import skipped_by_18xx_games
from roundhouse_operations.rules.exports.translation import acting_entity, cell_id
from roundhouse_operations.rules.rule_revisions import REVISION_FIELD, revision_of
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1 import pieces_pb2 as pieces
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_rail.fold import empty, evolve
from roundhouse_rail.hooks import TokenAction, first
from roundhouse_rail.state import State
from roundhouse_rail.turn import next_turn

Fields = dict[str, Any]

_END_REASONS = {
    pieces.ENDING_BANK: "bank",
    pieces.ENDING_BANKRUPT: "bankrupt",
    pieces.ENDING_STOCK_MARKET: "stock_market",
    pieces.ENDING_MANUAL: "manually_ended",
}


def write(batches: Iterable[Batch], names: Sequence[str], result: Result | None) -> bytes:
    """The export's JSON. Players are numbered from 1, and declined offers and lapsed votes are left out.

    A game that was stopped is written as one that a player ended by hand.
    """
    state, played = empty(), list(batches)
    actions = list(_actions(state, checkpointed(played)))
    acting = [seat + 1 for seat in next_turn(state).seats]
    ending, scores = (state.end.ending, list(state.end.scores)) if state.end else (None, [])
    if result:
        scores = [seat.score for seat in result.seats]
    if result and not state.end:
        actions.append({"type": "end_game", "entity": acting[0] if acting else 1, "entity_type": "player"})
        ending, acting = pieces.ENDING_MANUAL, []
    export_seed = first(state.spec.hooks.write_seed, state) or 0
    game = {
        "id": f"hs_roundhouse_{export_seed}",
        "title": state.spec.id,
        "description": "",
        "players": [{"id": seat + 1, "name": name} for seat, name in enumerate(_distinct(names))],
        "min_players": state.players,
        "max_players": state.players,
        "settings": {"seed": export_seed, "optional_rules": list(state.optional_rules)},
        "status": "finished" if ending else "active",
        "acting": acting,
        "result": {str(seat + 1): score for seat, score in enumerate(scores)},
        **({"game_end_reason": _END_REASONS[ending]} if ending else {}),
        **({"manually_ended": True} if result and ending == pieces.ENDING_MANUAL else {}),
        **({EXTENSION_KEY: {"result": json_codec.to_document(result)}} if result else {}),
        REVISION_FIELD: revision_of(checkpointed(played)),
        "loaded": True,
        "created_at": 0,
        "updated_at": 0,
        "actions": [{**action, "id": id} for id, action in enumerate(actions, 1)],
    }
    return json.dumps(game, ensure_ascii=False).encode()


def _distinct(names: Sequence[str]) -> list[str]:
    if len(set(names)) == len(names):
        return list(names)
    return [f"{name} ({seat + 1})" for seat, name in enumerate(names)]


def _actions(state: State, batches: Iterable[Batch]) -> Iterator[Fields]:
    copies: CopyNumbers | None = None
    for batch in batches:
        action = None
        if batch.move and batch.seat is not None:
            copies = copies or CopyNumbers(state.spec)
            if fields := _fields(batch, batch.seat, state, copies):
                kind, entity = _entity(batch.move, batch.seat, fields["type"], state)
                action = {"type": fields["type"], "entity": entity, "entity_type": kind, **fields}
        for event in batch.events:
            evolve(state, event)
        if action and copies:
            copies.record(Action(action), batch.seat or 0, state)
            yield action


def _entity(move: Message, seat: int, action_type: str, state: State) -> tuple[str, str | int]:
    if isinstance(move, moves.ExchangePrivate | moves.LayPrivateTile):
        return "company", move.private
    if state.offer and state.offer.HasField("buyer_seat"):
        seat = state.offer.buyer_seat
    return acting_entity(state, action_type) or ("player", seat + 1)


def _fields(batch: Batch, seat: int, state: State, copies: CopyNumbers) -> Fields | None:
    """The action for a batch's move, if it has one. An offer is written only once it is accepted."""
    move = batch.move
    match move:
        case moves.PassTurn() | moves.FinishBuilding() | moves.FinishBuying():
            return None if skipped_by_18xx_games(state) else {"type": "pass"}
        case moves.Bid():
            return {"type": "bid", "company": move.private, "price": move.price}
        case moves.Found():
            cell = state.spec.board.market.pars[move.par]
            return {"type": "par", "corporation": move.corporation, "share_price": cell_id(cell)}
        case moves.SellShares():
            shares = [*copies.shares(move.corporation, seat), presidency(move.corporation)]
            return {"type": "sell_shares", "shares": shares[: move.shares], "percent": move.shares * 10}
        case moves.DeclareDividend():
            return {"type": "dividend", "kind": "payout" if move.pay_out else "withhold"}
        case moves.DeclareBankruptcy():
            return {"type": "bankrupt"}
        case moves.VoteToEnd():
            return {"type": "end_game"} if batch.turn.finished else None
        case moves.LayTile() | moves.LayPrivateTile():
            copy = copies.free_copies(state, move.tile)[0]
            return {"type": "lay_tile", "hex": move.hex, "tile": copy, "rotation": move.rotation}
        case moves.DiscardTrain():
            return {
                "type": "discard_train",
                "train": copies.owned_trains(str(state.over_limit), move.train)[0],
            }
    if token := first(state.spec.hooks.write_token, state, move, batch.events):
        return _token_action(token, state, copies)
    return next(filter(None, (_from_event(event, move, state, copies) for event in batch.events)), None)


def _from_event(event: Message, move: Message | None, state: State, copies: CopyNumbers) -> Fields | None:
    match event:
        case events.TokenPlaced(token=token):
            return _token_action(TokenAction("place_token", token.hex, token.city, token.slot), state, copies)
        case events.ShareTaken():
            shares = copies.shares(event.corporation, POOL if event.from_pool else IPO)
            return {"type": "buy_shares", "shares": shares[:1], "percent": 10}
        case events.TrainsRan():
            return {"type": "run_routes", "routes": list(_routes(event, state, copies))}
        case events.PrivateBought() | events.PrivateTraded():
            return {"type": "buy_company", "company": event.private, "price": event.price}
        case events.TrainBought():
            seller = POOL if event.from_pool else event.seller
            ids = copies.owned_trains(seller, event.train) if seller else []
            train = ids[0] if ids else copies.next_train(state, event.train)
            bought = {"type": "buy_train", "train": train, "price": event.price, "variant": event.train}
            if isinstance(move, moves.BuyTrain) and move.trade_in:
                bought["exchange"] = copies.owned_trains(event.corporation, move.trade_in)[0]
            return bought
    return None


def _token_action(action: TokenAction, state: State, copies: CopyNumbers) -> Fields:
    fields = {
        "type": action.type,
        "city": copies.city_id(state, action.hex, action.city),
        "slot": action.slot,
    }
    return fields | ({"token_type": action.token_type} if action.token_type else {})


def _routes(ran: events.TrainsRan, state: State, copies: CopyNumbers) -> Iterator[Fields]:
    ids = {route.train: iter(copies.owned_trains(ran.corporation, route.train)) for route in ran.routes}
    for route in ran.routes:
        yield {"train": next(ids[route.train]), "connections": legs.split(state.layout, route)}
