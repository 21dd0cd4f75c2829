"""Translates an export's action into a move. Only what the move cannot express is checked here."""

from collections.abc import Callable

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports import legs
from roundhouse_operations.rules.exports.action import Action
from roundhouse_operations.rules.exports.copy_numbers import IPO, POOL, CopyNumbers, presidency, type_of
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.abilities import Exchange, OwnPower
from roundhouse_rail.hooks import TokenAction, first
from roundhouse_rail.lookup import private_named
from roundhouse_rail.money import BANK
from roundhouse_rail.state import State, Step
from roundhouse_rail.stock_market import Cell
from roundhouse_rail.turn import current_step, wrong_step


def cell_id(cell: Cell) -> str:
    return f"{cell.price},{cell.row},{cell.column}"


def acting_entity(state: State, action_type: str) -> tuple[str, str] | None:
    """The corporation or private that 18xx.games expects as this action's entity, or None for a player."""
    if action_type in ("bid", "par", "buy_shares", "sell_shares"):
        return None
    if state.pending and state.pending.private:
        return "company", state.pending.private
    if private := _own_power(state, action_type):
        return "company", private
    corporation = state.placing_home or state.over_limit or state.operating
    return ("corporation", corporation) if corporation else None


def used_private(state: State, action: Action) -> str | None:
    """The private whose exchange or tile this action is, unless the game was waiting for that."""
    if action.fields.get("entity_type") != "company" or action.type not in ("buy_shares", "lay_tile"):
        return None
    private = private_named(state, action.text("entity"))
    awaited = action.type == "lay_tile" and state.pending and state.pending.private == private.id
    return None if awaited or isinstance(private.ability, OwnPower) else private.id


def translate(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    if action.type in _TRANSLATORS:
        return _TRANSLATORS[action.type](action, seat, state, copies)
    if _own_power(state, action.type):
        return _token(action, seat, state, copies)
    raise Refusal(
        "unknown_action", "{title} has no action of the type '{name}'.", title=state.spec.id, name=action.type
    )


def _own_power(state: State, action_type: str) -> str | None:
    """The private whose use begins with an action of this type."""
    if action_type in _TRANSLATORS:
        return None
    return next(
        (id for id, each in state.spec.privates.items() if each.ability == OwnPower(action_type)), None
    )


def _pass(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    step = current_step(state)
    if step in (Step.AUCTION, Step.STOCK):
        return moves.PassTurn()
    return (
        moves.FinishBuilding() if state.pending or step in (Step.TRACK, Step.TOKEN) else moves.FinishBuying()
    )


def _par(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    cell = action.text("share_price")
    pars = {cell_id(each): par for par, each in state.spec.board.market.pars.items()}
    if cell not in pars:
        raise Refusal("not_a_par_cell", "'{name}' is not one of the par cells.", name=cell)
    return moves.Found(corporation=action.text("corporation"), par=pars[cell])


def _buy_shares(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    shares = action.texts("shares")
    holders = [copies.holder(share) for share in shares]
    if (
        len(shares) != 1
        or shares[0].endswith("_0")
        or (action.has("percent") and action.number("percent") != 10)
    ):
        raise Refusal("one_share_at_a_time", "Shares are bought one at a time, 10% each.")
    if holders[0] not in (IPO, POOL):
        raise Refusal(
            "share_of_a_player", "{share} belongs to a player, and cannot be bought.", share=shares[0]
        )
    corporation, from_pool = state.corporations[shares[0][:-2]], holders[0] == POOL
    if private := used_private(state, action):
        power = state.spec.privates[private].ability
        if isinstance(power, Exchange) and power.corporation != corporation.id:
            raise Refusal(
                "wrong_exchange",
                "{private} is exchanged for a share of {corporation}.",
                private=private,
                corporation=power.corporation,
            )
        return moves.ExchangePrivate(private=private, from_pool=from_pool)
    _require_price(action, corporation.share_price(from_pool))
    return moves.BuyShare(corporation=corporation.id, from_pool=from_pool)


def _sell_shares(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    shares = action.texts("shares")
    if any(copies.holder(share) != seat for share in shares):
        raise Refusal("share_not_held", "A player may sell only their own shares.")
    if len({share[:-2] for share in shares}) != 1 or len(set(shares)) != len(shares):
        raise Refusal("mixed_sale", "A sale lists different certificates of one corporation.")
    corporation = state.corporations[shares[0][:-2]]
    with_presidency = presidency(corporation.id) in shares
    listed = 10 * (len(shares) + with_presidency)
    percent = action.number("percent") if action.has("percent") else listed
    if percent not in (listed, listed - 10 * with_presidency):
        raise Refusal(
            "wrong_percent", "The listed certificates do not add up to {percent}%.", percent=percent
        )
    kept = corporation.holdings[seat] - percent // 10
    rivals = (held for other, held in enumerate(corporation.holdings) if other != seat)
    if with_presidency and kept >= max(2, *rivals):
        raise Refusal(
            "presidency_stays", "The president's certificate is sold only when another player takes it."
        )
    _require_price(action, corporation.price)
    return moves.SellShares(corporation=corporation.id, shares=percent // 10)


def _require_price(action: Action, price: int) -> None:
    if action.has("share_price") and action.number("share_price") != price:
        raise Refusal(
            "stated_share_price", "The share's price is ${price}, whatever the action states.", price=price
        )


def _lay_tile(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    copy = action.text("tile")
    tile = copy.partition("-")[0]
    # If no copy is left at all, the rules give the clearer refusal.
    if (
        tile in state.spec.board.tile_counts
        and (free := copies.free_copies(state, tile))
        and copy not in free
    ):
        raise Refusal("copy_not_in_supply", "Tile {name} is not in the supply.", name=copy)
    hex, rotation = action.text("hex"), action.number("rotation")
    if private := used_private(state, action):
        return moves.LayPrivateTile(private=private, hex=hex, tile=tile, rotation=rotation)
    return moves.LayTile(hex=hex, tile=tile, rotation=rotation)


def _token(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    hex, city = copies.city(state, action.text("city"))
    slot = action.number("slot") if action.has("slot") else 0
    token = TokenAction(action.type, hex, city, slot, str(action.fields.get("token_type") or ""))
    return first(state.spec.hooks.read_token, state, token) or moves.PlaceToken(hex=hex, city=city)


def _buy_company(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    private, price = action.text("company"), action.number("price")
    if action.text("entity_type") == "player":
        return moves.OfferForPrivate(private=private, price=price)
    return moves.BuyPrivate(private=private, price=price)


def _run_routes(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    if current_step(state) is not Step.RUN:
        raise wrong_step(state)
    if any(action.has(extra) and action.number(extra) for extra in ("extra_revenue", "subsidy")):
        raise Refusal("extra_revenue", "A run earns what its routes earn, with no extra revenue or subsidy.")
    run, running = moves.RunTrains(), set()
    for route in map(Action, action.items("routes")):
        train = route.text("train")
        if copies.trains.get(train) != state.operating or train in running:
            raise Refusal(
                "train_cannot_run", "A corporation runs its own trains, once each: not {name}.", name=train
            )
        running.add(train)
        hexes, bypassed = legs.joined(state.layout, route.lists_of_texts("connections"))
        run.routes.add(
            train=type_of(train),
            hexes=hexes,
            bypassed=bypassed,
            revenue=route.number("revenue") if route.has("revenue") else None,
        )
    return run


def _dividend(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    if action.text("kind") not in ("payout", "withhold"):
        raise Refusal("whole_dividend", "The revenue is paid out or withheld, whole.")
    return moves.DeclareDividend(pay_out=action.text("kind") == "payout")


def _buy_train(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    train = action.text("train")
    seller = copies.train_owner(state, train)
    if action.has("variant") and action.text("variant") != type_of(train):
        raise Refusal("train_variant", "Train {name} has no other variant.", name=train)
    return moves.BuyTrain(
        train=type_of(train),
        seller="" if seller in (BANK, POOL) else seller,
        from_pool=seller == POOL,
        price=action.number("price"),
        trade_in=_own_train(action, "exchange", copies) if action.has("exchange") else "",
    )


def _own_train(action: Action, field: str, copies: CopyNumbers) -> str:
    train, corporation = action.text(field), action.text("entity")
    if copies.trains.get(train) != corporation:
        raise Refusal(
            "copy_not_owned", "{corporation} does not own train {name}.", corporation=corporation, name=train
        )
    return type_of(train)


_TRANSLATORS: dict[str, Callable[[Action, int, State, CopyNumbers], Message]] = {
    "pass": _pass,
    "bid": lambda action, *_: moves.Bid(private=action.text("company"), price=action.number("price")),
    "par": _par,
    "buy_shares": _buy_shares,
    "sell_shares": _sell_shares,
    "lay_tile": _lay_tile,
    "place_token": _token,
    "run_routes": _run_routes,
    "dividend": _dividend,
    "buy_train": _buy_train,
    "discard_train": lambda action, _, __, ids: moves.DiscardTrain(train=_own_train(action, "train", ids)),
    "buy_company": _buy_company,
    "bankrupt": lambda *_: moves.DeclareBankruptcy(),
}
