"""The military world wonders."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import FIFTH_SLOT, name_of
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_card
from roundhouse_civilization.rules.core.steps import Option, decision
from roundhouse_civilization.rules.core.tokens import exchange_token
from roundhouse_civilization.rules.core.trade import spend_option
from roundhouse_civilization.rules.core.triggers import in_sequence
from roundhouse_civilization.rules.core.turns import resolve
from roundhouse_civilization.rules.hexes import Space, around, read_space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import Spend
from roundhouse_proto.civilization.v1.pieces_pb2 import Bonus, Combat


@moments.combat_options.of("jebel_barkal")
def _(state: State, owner: Owner, then: Task) -> Iterable[Option]:
    added = events.CombatBoosted(seat=owner.seat, bonus=Bonus(source=owner.source, amount=2))
    for kind in dict.fromkeys(state.players[owner.seat].resources):
        label = Words("civ.label.add_two", "Discard {resource} for +2", resource=name_of(kind))
        yield spend_option(state, owner.seat, Spend(token=kind, use="resource"), label, [added, then])


moments.defence_bonus.constant(2, "petra", "alhambra")


@moments.repels_barbarians.of("petra")
def _(state: State, owner: Owner, space: Space) -> bool:
    return space in state.cities or state.tokens[space].reinforced


moments.attack_bonus.constant(2, "terracotta_army", "alhambra", "pentagon")


@moments.unlimited_movement.of("pentagon")
def _(state: State, owner: Owner, figure: Figure) -> bool:
    return figure.kind == "army"


@moments.defence_bonus.of("huey_teocalli")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return len(state.board.water.intersection(around(read_space(combat.space))))


@moments.resolved.of("venetian_arsenal")
def _(state: State, owner: Owner) -> Task | None:
    ready = state.current.slot == FIFTH_SLOT and not state.has_used(owner.seat, owner.source)
    return resolve_again(owner.seat) if ready else None


@decision(Words("civ.ask.resolve_again", "Resolve the card again, at slot 1?"), optional=True)
def resolve_again(state: State, seat: int) -> Iterator[Option]:
    used = events.AbilityUsed(seat=seat, source="venetian_arsenal", amount=1)
    label = Words("civ.pick.reinvest", "Resolve {name} at slot 1")
    return each_card(state, seat, [state.current.position], label, lambda at: (used, resolve(seat, at, 1)))


moments.defence_bonus.constant(5, "ruhr_valley")


@moments.taking_city.of("statue_of_liberty")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    near = queries.destroyable_tokens(state, owner.seat, around(space))
    return in_sequence(tuple(exchange_token(owner.seat, token) for token in near)) if near else None
