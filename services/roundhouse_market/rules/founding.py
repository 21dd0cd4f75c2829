"""Setting a par price and taking a president's certificate."""

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import Found
from roundhouse_rail.components import PRESIDENT_SHARES, SHARES
from roundhouse_rail.hooks import first
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import Corporation, State


def founding_cost(state: State, corporation: str, par: int) -> int:
    """The price of a president's certificate."""
    cost = first(state.spec.hooks.founding_cost, corporation, par)
    return PRESIDENT_SHARES * par if cost is None else cost


def founding(state: State, seat: int, corporation: str, par: int, cost: int) -> list[Message]:
    cell = state.spec.board.market.pars[par].message()
    founded: list[Message] = [
        events.CorporationFounded(seat=seat, corporation=corporation, par=cell),
        *payment(seat, BANK, cost, events.PURPOSE_SHARES),
    ]
    if state.corporations[corporation].shares_to_float <= PRESIDENT_SHARES:
        founded += flotation(corporation, par)
    for hook in state.spec.hooks.founded:
        hook(founded)
    return founded


def flotation(corporation: str, par: int) -> list[Message]:
    capital = payment(BANK, corporation, SHARES * par, events.PURPOSE_CAPITAL)
    return [events.CorporationFloated(corporation=corporation), *capital]


def founding_refusal(state: State, seat: int, corporation: Corporation) -> Refusal | None:
    if corporation.cell:
        return Refusal("already_founded", "{corporation} is founded already.", corporation=corporation.id)
    return first(state.spec.hooks.founding_refusal, state, seat, corporation.id)


def par_refusal(state: State, par: int) -> Refusal | None:
    if par not in (pars := state.spec.board.market.pars):
        return Refusal(
            "not_a_par_price", "The par price is one of {prices}.", prices=", ".join(map(str, pars))
        )
    return None


def founding_choice(corporation: str, par: int, cost: int) -> Choice:
    label = Words(
        "label.found",
        "Found {corporation} at par {par} for ${price}",
        corporation=corporation,
        par=par,
        price=cost,
    )
    return Choice(Found(corporation=corporation, par=par), label)
