"""Works out the current step, the seat that must move, and the services that may act."""

from roundhouse_kernel.messages import Refusal, Term
from roundhouse_kernel.rules import Turn
from roundhouse_rail.abilities import ExtraTile
from roundhouse_rail.spec import MAP, MARKET, OPERATIONS
from roundhouse_rail.state import State, Step

_STEP_SERVICES: dict[str, str] = {
    **dict.fromkeys((Step.AUCTION, Step.STOCK, Step.DIVIDEND, Step.CLOSURES), MARKET),
    **dict.fromkeys((Step.HOME, Step.TRACK, Step.TOKEN, Step.PUT_BACK), MAP),
    **dict.fromkeys((Step.BETWEEN_TURNS, Step.RUN, Step.TRAINS, Step.PRIVATES), OPERATIONS),
    **dict.fromkeys((Step.DISCARD, Step.OFFER), OPERATIONS),
}


def current_step(state: State) -> str:
    """A `Step`, or a step of the title's own."""
    if state.end:
        return Step.OVER
    if state.closures:
        return Step.CLOSURES
    if state.pending:
        return state.pending.step
    if state.offer:
        return Step.OFFER
    if state.tokens_in_hand:
        return Step.PUT_BACK
    if state.discards:
        return Step.DISCARD
    return state.step


def next_turn(state: State) -> Turn:
    step = current_step(state)
    if state.end:
        return Turn(step)
    if step is Step.BETWEEN_ROUNDS:
        more_operating_rounds = (
            state.operating_round < state.operating_rounds and not state.market_end_reached
        )
        return Turn(step, (), (OPERATIONS if more_operating_rounds else MARKET,))
    service = state.pending.service if state.pending and not state.closures else _STEP_SERVICES[step]
    seat = _awaited_seat(state, step)
    if seat is None:
        return Turn(step, (), (service,))
    out_of_turn = _out_of_turn(state) if state.spec.out_of_turn_powers else ()
    if step is Step.DISCARD and state.unused(state.operator.id, ExtraTile):
        # It is still the corporation's turn, although the game may wait for another president.
        out_of_turn += ((state.president(state.operator.id), MAP),)
    return Turn(step, (seat,), _services(state, step, service), out_of_turn)


def round_name(state: State) -> str:
    if state.operating_round:
        return f"OR {state.stock.number}.{state.operating_round}"
    return f"SR {state.stock.number}" if state.stock.number else "auction"


def operator_to_act(state: State) -> bool:
    """Whether the operating corporation may act, and no offer, power or rival's discard comes first."""
    interrupted = state.offer or state.pending
    return state.operating is not None and not interrupted and state.over_limit in (None, state.operating)


def wrong_step(state: State) -> Refusal:
    """The refusal for a move that belongs to another step. It says what the game is waiting for."""
    match current_step(state):
        case Step.OFFER:
            return Refusal("answer_first", "The offer must be accepted or declined first.")
        case _ if state.tokens_in_hand or state.homes_due:
            return Refusal("token_first", "The token in hand must be placed before anything else.")
        case Step.DISCARD:
            return Refusal("discard_first", "A corporation above the train limit must discard first.")
        case Step.RUN:
            return Refusal("run_first", "Track and token are done: the corporation now runs its trains.")
        case Step.DIVIDEND:
            return Refusal("dividend_first", "The revenue must first be paid out or withheld.")
        case step:
            named = Term(f"step.{step}", step.replace("_", " "))
            return Refusal("wrong_step", "That move cannot be made in the {step} step.", step=named)


def not_in_title(state: State) -> Refusal:
    return Refusal("not_in_title", "{title} has no such move.", title=state.spec.id)


def _awaited_seat(state: State, step: str) -> int | None:
    if step is state.step:
        return state.awaited
    if step is Step.CLOSURES:
        return None
    if state.pending:
        actor = state.pending.actor
        return state.president(actor) if isinstance(actor, str) else actor
    if state.offer:
        return state.offer.seat
    return state.president(state.discards[0]) if step is Step.DISCARD else state.operator.president


def _services(state: State, step: str, owner: str) -> tuple[str, ...]:
    """The step's own service, plus any other that may have moves to list in this step."""
    services = [owner]
    if state.privates and state.operating:
        if owner != OPERATIONS and state.phase_spec.privates_for_sale:
            services.append(OPERATIONS)
        if owner != MAP and state.has_map_power:
            services.append(MAP)
    if state.turn.emergency_price and step is Step.TRAINS:
        services.append(MARKET)
    return tuple(services)


def _out_of_turn(state: State) -> tuple[tuple[int, str], ...]:
    if state.step is Step.AUCTION or state.offer:
        return ()
    return tuple(
        (owner, service)
        for id, service in state.spec.out_of_turn_powers.items()
        if isinstance(owner := state.privates.get(id), int) and id not in state.used
    )
