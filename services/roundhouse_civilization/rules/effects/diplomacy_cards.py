"""The five diplomacy cards that each player has to give."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import ALL_POSITIONS
from roundhouse_civilization.rules.core import diplomacy, moments
from roundhouse_civilization.rules.core.focus_row import swap_with
from roundhouse_civilization.rules.core.moments import Arrival, Owner
from roundhouse_civilization.rules.core.options import each_card
from roundhouse_civilization.rules.core.steps import Option, decision
from roundhouse_civilization.rules.core.trade import gain_resource, gain_trade
from roundhouse_civilization.rules.core.triggers import in_sequence
from roundhouse_civilization.rules.hexes import Space
from roundhouse_civilization.rules.state import Diplomacy, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

# An attack on the giver gets no bonus, because the attacker returns the card first.
moments.attack_bonus.constant(2, "joint_war")


@moments.defence_bonus.of("defensive_pact")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return 0 if combat.army.seat == owner.giver else 2


@moments.protects.of("non_aggression_pact")
def _(state: State, owner: Owner) -> int | None:
    return owner.giver


@moments.harmed.of("non_aggression_pact")
def _(state: State, owner: Owner, rival: int) -> Task | None:
    return renounce_pact(owner.seat, rival) if rival == owner.giver else None


@decision(Words("civ.ask.renounce_pact", "Hand the pact back, and move your military card?"), optional=True)
def renounce_pact(state: State, seat: int, rival: int) -> Iterator[Option]:
    player, pact = state.players[seat], Diplomacy("non_aggression_pact", rival)
    return each_card(
        state,
        seat,
        player.positions("military") if pact in player.diplomacy else (),
        Words("civ.pick.renounce_pact", "Hand the pact back, and move {name}"),
        lambda at: (
            *diplomacy.returned(seat, [pact]),
            swap_with(seat, at, tuple(p for p in ALL_POSITIONS if p != at)),
        ),
    )


@moments.arrived.of("embassy")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    if owner.giver is None or not arrival.capital or arrival.rival != owner.giver:
        return None
    return in_sequence((gain_trade(owner.giver, 1), gain_resource(owner.seat)))


@moments.maturity_allies.of("open_borders")
def _(state: State, owner: Owner) -> Iterable[int]:
    return () if owner.giver is None else [owner.giver]


@moments.district_friendly_spaces.of("open_borders")
def _(state: State, owner: Owner) -> Iterable[Space]:
    return [space for space in (*state.cities, *state.tokens) if state.holder(space) == owner.giver]
