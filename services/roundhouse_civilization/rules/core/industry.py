"""Resolving an industry card, which builds one city or one world wonder."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import NATURAL_WONDERS, WONDERS, Wonder, name_of
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import build_city, city_options, sites_in_range
from roundhouse_civilization.rules.core.options import done, each_component, each_space
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.trade import TRADE, spend_option, trade_tokens
from roundhouse_civilization.rules.core.triggers import trigger, trigger_of
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import Spend

RESOURCE = "resource"
RESOURCE_PRODUCTION = 2


@decision(Words("civ.ask.build", "Build a city or a world wonder."), optional=True)
def build(state: State, seat: int, production: int, tasks: tuple[Task, ...] = ()) -> Iterator[Option]:
    """Choose a city site or a wonder. `tasks` follow only if a city is built."""
    card, slot = state.current.card, state.current.slot
    funds = _Funds(state, seat)
    affordable = [
        id
        for id in state.on_offer.values()
        if production + funds.worth(WONDERS[id]) >= cost(state, seat, WONDERS[id])
        and _wonder_sites(state, seat, id)
    ]
    label = Words("civ.pick.build_wonder", "Build {name}")
    yield from each_component(affordable, label, lambda id: [pay_for_wonder(seat, id, production)])
    sites = sites_in_range(state, seat, queries.friendly(state, seat), card.city_range, slot, card.over_water)
    yield from city_options(state, seat, sites, then=tasks)
    for others in moments.industry_options.ask(state, seat):
        yield from others


def list_price(state: State, wonder: Wonder) -> int:
    return wonder.cost - (wonder.id in state.aged)


def cost(state: State, seat: int, wonder: Wonder) -> int:
    return max(0, list_price(state, wonder) - sum(moments.wonder_discount.ask(state, seat, wonder)))


class _Funds:
    """What a player could spend on a wonder. Some tokens serve as trade or as a resource, but not as both."""

    def __init__(self, state: State, seat: int) -> None:
        natural = [id for id in queries.natural_wonders_of(state, seat) if not state.has_used(seat, id)]
        self.resources = [(kind, kind) for kind in state.players[seat].resources]
        self.resources += [(id, NATURAL_WONDERS[id].resource) for id in natural]
        self.trade = trade_tokens(state, seat, state.current.position)
        self.each = RESOURCE_PRODUCTION + sum(moments.resource_bonus.ask(state, seat))

    def _resources_for(self, wonder: Wonder) -> list[str]:
        return [token for token, kind in self.resources if kind in wonder.resources]

    def uses(self, wonder: Wonder) -> list[tuple[str, str, int]]:
        """Each token with a use and the production that it adds. A token's best use is listed last."""
        resources = dict.fromkeys(self._resources_for(wonder))
        return [(token, TRADE, 1) for token in self.trade] + [
            (token, RESOURCE, self.each) for token in resources
        ]

    def worth(self, wonder: Wonder) -> int:
        resources = self._resources_for(wonder)
        as_trade = sum(count for token, count in self.trade.items() if token not in resources)
        return as_trade + self.each * len(resources)


@decision(Words("civ.ask.pay_for_wonder", "Spend tokens until your production reaches the wonder's cost."))
def pay_for_wonder(state: State, seat: int, kind: str, production: int) -> Iterator[Option]:
    missing = cost(state, seat, WONDERS[kind]) - production
    if missing <= 0:
        yield done(site_wonder(seat, kind))
        return
    funds = _Funds(state, seat)
    uses, worth = funds.uses(WONDERS[kind]), funds.worth(WONDERS[kind])
    best = {token: adds for token, _, adds in uses}
    for token, use, adds in uses:
        if adds + worth - best[token] >= missing:
            move = Spend(token=token, use=use, position=state.current.position)
            label = Words(
                "civ.label.pay", "Spend {token} for {amount} production", token=name_of(token), amount=adds
            )
            yield spend_option(state, seat, move, label, [pay_for_wonder(seat, kind, production + adds)])


@decision(Words("civ.ask.site_wonder", "Where does the wonder go?"))
def site_wonder(state: State, seat: int, kind: str) -> Iterator[Option]:
    def build_at(space: Space) -> StepResult:
        new_city = [] if space in state.cities else [build_city(seat, space)]
        return *new_city, place_wonder(seat, kind, space)

    return each_space(
        state,
        _wonder_sites(state, seat, kind),
        Words("civ.pick.site_wonder", "Put the wonder at {at}"),
        build_at,
    )


@action
@stored_as("raise_wonder")
def place_wonder(state: State, seat: int, kind: str, space: Space) -> StepResult:
    yield events.WonderPlaced(wonder=kind, space=write_space(space))
    yield next_wonder(state, WONDERS[kind].type)
    yield from trigger_of(kind, moments.on_build.ask_of(kind, state, seat, space))
    yield from trigger(moments.wonder_built, state, seat)


def next_wonder(state: State, type: str) -> events.WonderRevealed:
    return events.WonderRevealed(
        type=type, wonder=next((id for id in state.face_down if WONDERS[id].type == type), "")
    )


def cities_without_wonder(state: State, seat: int) -> list[Space]:
    return [city for city in queries.own_cities(state, seat) if city not in state.wonders]


def _wonder_sites(state: State, seat: int, wonder: str) -> list[Space]:
    own_city = moments.wonder_sites.ask_of(wonder, state, seat)
    return cities_without_wonder(state, seat) if own_city is None else list(own_city)
