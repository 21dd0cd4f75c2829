"""The military cards. Their movement and their bonus to every attack are in cards.json."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.movement import move_figures, travel
from roundhouse_civilization.rules.core.options import named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision, stored_as
from roundhouse_civilization.rules.core.tokens import destroy_piece, exchange_token
from roundhouse_civilization.rules.hexes import Space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat


@moments.resolution.of(
    "masonry",
    "iron_working",
    "mass_production",
    "flight",
    "siege_tactics",
    "horseback_riding",
    "scorched_earth",
)
def _(state: State, owner: Owner) -> StepResult:
    yield move_figures(
        owner.seat, state.current.card.movement, tuple(queries.figures_of(state, owner.seat, "army"))
    )


@moments.attack_bonus.of("iron_working")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return 2 if combat.target == "barbarian" else 0


@moments.extra_movers.of("mass_production")
def _(state: State, owner: Owner) -> Iterable[Figure]:
    armies = [] if state.has_used(owner.seat, owner.source) else queries.figures_of(state, owner.seat, "army")
    return [army for army in armies if army in state.turn.defeated and state.figures[army] is None]


@moments.passes.of("flight")
def _(state: State, owner: Owner, obstacle: str) -> bool:
    return obstacle in ("token", "caravan", "barbarian", "city_state")


moments.reinforcement_bonus.constant(-1, "siege_tactics")


@moments.token_beaten.of("scorched_earth")
def _(state: State, owner: Owner, army: Figure, space: Space) -> Task | None:
    return (
        None if state.has_used(owner.seat, owner.source) else take_or_destroy_token(owner.seat, army, space)
    )


@decision(Words("civ.ask.scorch", "Take the space, or destroy the token and move again?"))
@stored_as("scorch")
def take_or_destroy_token(state: State, seat: int, figure: Figure, space: Space) -> Iterator[Option]:
    yield named_option(
        "exchange", Words("civ.label.take_space", "Put your token there"), exchange_token(seat, space, True)
    )
    yield named_option(
        "scorch",
        Words("civ.label.scorch", "Destroy the token and move again"),
        events.AbilityUsed(seat=seat, source="scorched_earth", amount=1),
        destroy_piece(seat, space, in_combat=True),
        travel(seat, figure, state.current.card.movement),
    )
