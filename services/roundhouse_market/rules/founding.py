"""Setting a par price and taking a president's certificate."""

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import Found
from roundhouse_rail.components import PRESIDENT_SHARES
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.stock_market import PAR_CELLS


def founding_cost(corporation: str, par: int) -> int:
    """The price of a president's certificate. For SC, the SC private pays half."""
    return par if corporation == "SC" else PRESIDENT_SHARES * par


def founding(seat: int, corporation: str, par: int, cost: int) -> list[Message]:
    is_sc = corporation == "SC"
    cell = PAR_CELLS[par].message()
    return [
        events.CorporationFounded(seat=seat, corporation=corporation, par=cell, chooses_home=is_sc),
        *payment(seat, BANK, cost, events.PURPOSE_SHARES),
        *([events.PrivateClosed(private="SC")] if is_sc else []),
    ]


def founding_refusal(state: State, seat: int, corporation: Corporation) -> Refusal | None:
    if corporation.cell:
        return Refusal("already_founded", "{corporation} is founded already.", corporation=corporation.id)
    if corporation.id == "CN" and not state.layout.stations("CN"):
        return Refusal("cn_needs_token", "CN can be founded only while a neutral token is on the map.")
    if corporation.id == "SC" and state.privates.get("SC") != seat:
        return Refusal(
            "sc_needs_private", "Only the player who owns the Saskatchewan Central private can found SC."
        )
    return None


def par_refusal(par: int) -> Refusal | None:
    if par not in PAR_CELLS:
        return Refusal(
            "not_a_par_price", "The par price is one of {prices}.", prices=", ".join(map(str, PAR_CELLS))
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
