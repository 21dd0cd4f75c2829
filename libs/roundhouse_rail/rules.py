"""Makes a service's `Rules` from its shared rules, adding each title's hooks and currency."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Choice, Rules
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.hooks import first
from roundhouse_rail.move_details import Decide, details
from roundhouse_rail.state import State

Moves = Callable[[State, int], Iterable[Choice]]


def service_rules(
    service: str,
    moves: Moves,
    decide: Decide,
    react: Callable[[State], Sequence[Message]],
    moves_out_of_turn: Moves = lambda state, seat: (),
) -> Rules[State]:
    def all_moves(state: State, seat: int) -> Iterable[Choice]:
        hooks = state.spec.hooks.moves.get(service, ())
        own = [choice for hook in hooks for choice in _in_currency(hook, state, seat)]
        shared = _in_currency(moves, state, seat)
        # A title's own tokens stand with the stations, ahead of the move that ends the step.
        return sorted((*shared, *own), key=lambda each: type(each.move) is not PlaceToken) if own else shared

    def any_move(state: State, seat: int, move: Message) -> Sequence[Message]:
        try:
            own = state.spec.hooks.decide.get(type(move))
            return (own and first(own, state, seat, move)) or decide(state, seat, move)
        except Refusal as refusal:
            worded = first(state.spec.hooks.refusal.get(refusal.code, ()), refusal) or refusal
            worded.words = worded.words.in_currency(state.spec.currency)
            raise worded from None

    def any_step(state: State) -> Sequence[Message]:
        pending = None if state.closures else state.pending
        return (pending and first(state.spec.hooks.react.get(pending.step, ()), state)) or react(state)

    return Rules(
        service,
        all_moves,
        any_move,
        any_step,
        partial(details, any_move),
        partial(_in_currency, moves_out_of_turn),
    )


def keeps_open(state: State) -> bool:
    """Whether a rule of the title's own makes the current step wait for its player."""
    return any(hook(state) for hook in state.spec.hooks.keeps_open.get(state.step, ()))


def _in_currency(moves: Moves, state: State, seat: int) -> Iterable[Choice]:
    sign = state.spec.currency
    if sign == "$":
        return moves(state, seat)
    return (choice._replace(label=choice.label.in_currency(sign)) for choice in moves(state, seat))
