"""Translates an export's action into a move. Only what the move cannot express is checked here."""

from collections.abc import Callable

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports import legs
from roundhouse_operations.rules.exports.action import Action
from roundhouse_operations.rules.exports.copy_numbers import IPO, POOL, CopyNumbers, presidency
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.board import NEUTRAL, TILE_COUNTS
from roundhouse_rail.layout import Token, token_owner
from roundhouse_rail.money import BANK
from roundhouse_rail.state import State, Step
from roundhouse_rail.stock_market import PAR_CELLS
from roundhouse_rail.turn import current_step, wrong_step

PAR_IDS = {f"{cell.price},{cell.row},{cell.column}": par for par, cell in PAR_CELLS.items()}


def acting_entity(state: State, action_type: str) -> tuple[str, str] | None:
    """The corporation or private that 18xx.games expects as this action's entity, or None for a player."""
    step = current_step(state)
    if action_type in ("bid", "par", "buy_shares", "sell_shares"):
        return None
    if action_type == "remove_token" or step in (Step.NWR_STATION, Step.NWR_TILE):
        return "company", "NWR"
    corporation = "SC" if step is Step.SC_HOME else state.over_limit or state.operating
    return ("corporation", corporation) if corporation else None


def translate(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    if action.type not in _TRANSLATORS:
        raise Refusal("unknown_action", "1882 has no action of the type '{name}'.", name=action.type)
    return _TRANSLATORS[action.type](action, seat, state, copies)


def _pass(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    match current_step(state):
        case Step.AUCTION | Step.STOCK:
            return moves.PassTurn()
        case Step.TRACK | Step.TOKEN | Step.NWR_TILE:
            return moves.FinishBuilding()
    return moves.FinishBuying()


def _par(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    cell = action.text("share_price")
    if cell not in PAR_IDS:
        raise Refusal("not_a_par_cell", "'{name}' is not one of the six par cells.", name=cell)
    return moves.Found(corporation=action.text("corporation"), par=PAR_IDS[cell])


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
    if tile in TILE_COUNTS and (free := copies.free_copies(state, tile)) and copy not in free:
        raise Refusal("copy_not_in_supply", "Tile {name} is not in the supply.", name=copy)
    return moves.LayTile(hex=action.text("hex"), tile=tile, rotation=action.number("rotation"))


def _place_token(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    hex, city = copies.city(state, action.text("city"))
    step = current_step(state)
    there = _token_in_slot(action, state, hex, city) if step is Step.SC_HOME else None
    return moves.PlaceToken(
        hex=hex,
        city=city,
        neutral=action.fields.get("token_type") == "neutral" and not state.tokens_in_hand,
        replace_neutral=there is not None and there.owner == NEUTRAL,
    )


def _remove_token(action: Action, seat: int, state: State, copies: CopyNumbers) -> Message:
    hex, city = copies.city(state, action.text("city"))
    there = _token_in_slot(action, state, hex, city)
    if state.nwr_available and (there is None or there.owner != token_owner(state.operator.id)):
        raise Refusal("not_own_station", "NWR moves only a station of the corporation that owns it.")
    return moves.LiftStation(hex=hex)


def _token_in_slot(action: Action, state: State, hex: str, city: int) -> Token | None:
    slot = action.number("slot") if action.has("slot") else 0
    return next(
        (token for token in state.layout.on_hex(hex) if (token.city, token.slot) == (city, slot)), None
    )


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
        run.routes.add(
            train=train[0],
            hexes=legs.joined(state.layout, route.lists_of_texts("connections")),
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
    if action.has("variant") and action.text("variant") != train[0]:
        raise Refusal("train_variant", "Train {name} has no other variant.", name=train)
    return moves.BuyTrain(
        train=train[0],
        seller="" if seller == BANK else seller,
        price=action.number("price"),
        trade_in=_own_train(action, "exchange", copies) if action.has("exchange") else "",
    )


def _own_train(action: Action, field: str, copies: CopyNumbers) -> str:
    train, corporation = action.text(field), action.text("entity")
    if copies.trains.get(train) != corporation:
        raise Refusal(
            "copy_not_owned", "{corporation} does not own train {name}.", corporation=corporation, name=train
        )
    return train[0]


_TRANSLATORS: dict[str, Callable[[Action, int, State, CopyNumbers], Message]] = {
    "pass": _pass,
    "bid": lambda action, *_: moves.Bid(private=action.text("company"), price=action.number("price")),
    "par": _par,
    "buy_shares": _buy_shares,
    "sell_shares": _sell_shares,
    "lay_tile": _lay_tile,
    "place_token": _place_token,
    "remove_token": _remove_token,
    "run_routes": _run_routes,
    "dividend": _dividend,
    "buy_train": _buy_train,
    "discard_train": lambda action, _, __, ids: moves.DiscardTrain(train=_own_train(action, "train", ids)),
    "buy_company": lambda action, *_: moves.BuyPrivate(
        private=action.text("company"), price=action.number("price")
    ),
    "bankrupt": lambda *_: moves.DeclareBankruptcy(),
}
