"""Works out the current step, the seat that must move, and the services that may act."""

from roundhouse_kernel.messages import Refusal, Term
from roundhouse_kernel.rules import Turn
from roundhouse_rail.state import State, Step

MARKET, MAP, OPERATIONS = "market", "map", "operations"

_STEP_SERVICES = {
    **dict.fromkeys((Step.AUCTION, Step.STOCK, Step.DIVIDEND, Step.CLOSURES), MARKET),
    **dict.fromkeys((Step.SC_HOME, Step.HOME, Step.TRACK, Step.TOKEN, Step.REBELLION), MAP),
    **dict.fromkeys((Step.PUT_BACK, Step.NWR_STATION, Step.NWR_TILE), MAP),
    **dict.fromkeys((Step.EXTRA_TRAIN, Step.BETWEEN_TURNS, Step.RUN, Step.TRAINS, Step.PRIVATES), OPERATIONS),
    **dict.fromkeys((Step.DISCARD, Step.OFFER), OPERATIONS),
}


def current_step(state: State) -> Step:
    if state.end:
        return Step.OVER
    if state.closures:
        return Step.CLOSURES
    if state.rebellion_due:
        return Step.REBELLION
    if state.offer:
        return Step.OFFER
    if state.tokens_in_hand:
        return Step.NWR_STATION if state.turn.moving_station else Step.PUT_BACK
    if state.turn.extra_tile_hex:
        return Step.NWR_TILE
    if state.over_limit:
        return Step.DISCARD
    return state.step


def next_turn(state: State) -> Turn:
    step = current_step(state)
    if step is Step.OVER:
        return Turn(step)
    if step is Step.BETWEEN_ROUNDS:
        more_operating_rounds = (
            state.operating_round < state.operating_rounds and not state.market_end_reached
        )
        return Turn(step, (), (OPERATIONS if more_operating_rounds else MARKET,))
    seat = _awaited_seat(state, step)
    if seat is None:
        return Turn(step, (), (_STEP_SERVICES[step],))
    return Turn(step, (seat,), _services(state, step))


def round_name(state: State) -> str:
    if state.operating_round:
        return f"OR {state.stock.number}.{state.operating_round}"
    return f"SR {state.stock.number}" if state.stock.number else "auction"


def operator_to_act(state: State) -> bool:
    """Whether the operating corporation may act, and no offer, NWR move or rival's discard comes first."""
    interrupted = state.offer or state.turn.moving_station or state.turn.extra_tile_hex
    return state.operating is not None and not interrupted and state.over_limit in (None, state.operating)


def wrong_step(state: State) -> Refusal:
    """The refusal for a move that belongs to another step. It says what the game is waiting for."""
    match current_step(state):
        case Step.HOME | Step.SC_HOME | Step.PUT_BACK | Step.NWR_STATION:
            return Refusal("token_first", "The token in hand must be placed before anything else.")
        case Step.DISCARD:
            return Refusal("discard_first", "A corporation above the train limit must discard first.")
        case Step.OFFER:
            return Refusal("answer_first", "The offer must be accepted or declined first.")
        case Step.RUN:
            return Refusal("run_first", "Track and token are done: the corporation now runs its trains.")
        case Step.DIVIDEND:
            return Refusal("dividend_first", "The revenue must first be paid out or withheld.")
        case step:
            named = Term(f"step.{step}", step.replace("_", " "))
            return Refusal("wrong_step", "That move cannot be made in the {step} step.", step=named)


def _awaited_seat(state: State, step: Step) -> int | None:
    if step is state.step:
        return state.awaited
    if step is Step.CLOSURES or step is Step.REBELLION:
        return None
    if state.offer:
        return state.offer.seat
    if step is Step.DISCARD and state.over_limit:
        return state.president(state.over_limit)
    return state.operator.president


def _services(state: State, step: Step) -> tuple[str, ...]:
    """The step's own service, plus any other that may have moves to list in this step."""
    owner = _STEP_SERVICES[step]
    services = [owner]
    if state.operating:
        if owner != OPERATIONS and state.privates and state.phase_spec.privates_for_sale:
            services.append(OPERATIONS)
        if owner != MAP and state.nwr_available:
            services.append(MAP)
        if step is Step.TRAINS and state.turn.emergency_price:
            services.append(MARKET)
    return tuple(services)
