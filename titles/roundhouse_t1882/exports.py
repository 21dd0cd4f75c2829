"""What only 1882 has in an export of 18xx.games: the seed's draws, SC's train and three kinds of token."""

from itertools import count

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.events_pb2 import TokenLifted, TokenPlaced
from roundhouse_proto.rail.v1.moves_pb2 import LiftStation, PlaceToken
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options
from roundhouse_rail.hooks import Events, Hooks, TokenAction
from roundhouse_rail.state import State
from roundhouse_rail.turn import current_step
from roundhouse_t1882 import rebellion, saskatchewan_central
from roundhouse_t1882.neutral_tokens import NEUTRAL
from roundhouse_t1882.own_state import own
from roundhouse_t1882.trestle_bridge import BONUS_SHARES

HOOKS: Hooks[State] = Hooks()
LIFT = "remove_token"


def drawn(seed: int) -> tuple[str, str]:
    """The rebellion's train and the corporation of the Trestle Bridge's share, as 18xx.games draws them."""
    first = _next(seed)
    return rebellion.TRAINS[first % len(rebellion.TRAINS)], BONUS_SHARES[_next(first) % len(BONUS_SHARES)]


def _next(value: int) -> int:
    return (1103515245 * value + 12345) % 2**31


@HOOKS.read_seed
def _(seed: int, options: Options) -> None:
    options.rebellion = REBELLION_OPEN
    options.rebellion_train, options.bonus_share = drawn(seed)


@HOOKS.write_seed
def _(state: State) -> int:
    return next(seed for seed in count() if drawn(seed) == (own(state).rebellion_train, state.bonus_share))


@HOOKS.next_train_copy
def _(state: State, train: str) -> int | None:
    return (
        state.spec.trains[train].copies if own(state).extra_train_on_top and state.depot[0] == train else None
    )


@HOOKS.read_token
def _(state: State, action: TokenAction) -> Message:
    tokens = state.layout.on_hex(action.hex)
    owner = next(
        (token.owner for token in tokens if (token.city, token.slot) == (action.city, action.slot)), None
    )
    if action.type != LIFT:
        return PlaceToken(
            hex=action.hex,
            city=action.city,
            neutral=action.token_type == NEUTRAL and not state.tokens_in_hand,
            replace_neutral=owner == NEUTRAL and current_step(state) == saskatchewan_central.HOME_STEP,
        )
    if state.operating and state.has_map_power and owner != state.operator.token_owner:
        raise Refusal("not_own_station", "NWR moves only a station of the corporation that owns it.")
    return LiftStation(hex=action.hex)


@HOOKS.write_token
def _(state: State, move: Message, events: Events) -> TokenAction | None:
    match move, events[0]:
        case LiftStation(), TokenLifted(token=token):
            return TokenAction(LIFT, token.hex, token.city, token.slot)
        case PlaceToken(neutral=True), TokenPlaced(token=token):
            return TokenAction("place_token", token.hex, token.city, token.slot, NEUTRAL)
        case PlaceToken(replace_neutral=True, hex=hex), _ if replaced := state.layout.token(NEUTRAL, hex):
            return TokenAction("place_token", hex, replaced.city, replaced.slot)
    return None
