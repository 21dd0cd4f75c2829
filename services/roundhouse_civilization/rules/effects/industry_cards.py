"""The industry cards."""

from collections.abc import Iterable

from roundhouse_civilization.rules.components import FIFTH_SLOT
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import build_city, legal_sites
from roundhouse_civilization.rules.core.focus_row import advance_tech
from roundhouse_civilization.rules.core.industry import build
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_figure
from roundhouse_civilization.rules.core.steps import Option, StepResult
from roundhouse_civilization.rules.core.tokens import next_to_space, place_tokens
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


@moments.resolution.of("pottery", "animal_husbandry", "construction", "craftsmanship")
def _(state: State, owner: Owner) -> StepResult:
    yield build(owner.seat, state.current.slot)


@moments.industry_options.of("animal_husbandry")
def _(state: State, owner: Owner) -> Iterable[Option]:
    standing = {
        figure: space for figure, space in state.figures.items() if space and figure.seat == owner.seat
    }
    sites = legal_sites(state, owner.seat, standing.values())
    return each_figure(
        state,
        [figure for figure, space in standing.items() if space in sites],
        Words("civ.pick.settle", "Build a city under the {name} on {at}"),
        lambda figure: (
            events.FigureMoved(figure=figure.message()),
            build_city(owner.seat, standing[figure]),
        ),
    )


@moments.resolution.of("nationalism")
def _(state: State, owner: Owner) -> StepResult:
    yield build(owner.seat, 7 if state.current.slot == FIFTH_SLOT else state.current.slot)


@moments.resolution.of("urbanization")
def _(state: State, owner: Owner) -> StepResult:
    slot = state.current.slot
    yield build(owner.seat, slot, (place_tokens(owner.seat, 2, next_to_space, slot),))


@moments.resolution.of("industrialization")
def _(state: State, owner: Owner) -> StepResult:
    yield build(owner.seat, state.current.slot + len(queries.districts_of(state, owner.seat)))


moments.resource_bonus.constant(1, "construction")


@moments.wonder_built.of("craftsmanship")
def _(state: State, owner: Owner) -> Task | None:
    return advance_tech(owner.seat, 1)
