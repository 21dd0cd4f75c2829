"""Scores building cities and world wonders."""

from roundhouse.bots.civilization.position import CivPosition, Scorer, per_decision
from roundhouse.bots.civilization.territory import contents_worth, maturity_weight, wonder_worth
from roundhouse_civilization.rules.components import NATURAL_WONDERS, RESOURCES, WONDERS, FocusCard
from roundhouse_civilization.rules.hexes import Space, around, next_to, read_space
from roundhouse_proto.civilization.v1.moves_pb2 import PickComponent, PickFigure, PickOption, PickSpace, Spend


def city_worth(position: CivPosition, space: Space) -> float:
    weights, lands = position.weights, position.lands
    new_tile = all(lands[city].tile != lands[space].tile for city in position.own_cities)
    worth = max(1, 5 - 0.7 * len(position.own_cities)) + 6 * weights["civilized"]
    worth += new_tile * (8 * weights["expansionist"] + 3 * weights["provincial"])
    if maturity_weight(position):
        gaps = position.gaps(space)
        worth += maturity_weight(position) * (
            6 - 0.6 * len(gaps) - sum(gap in position.holders for gap in gaps)
        )
    return worth


def site_worth(position: CivPosition, space: Space) -> float:
    """The worth of a new city, plus that of the spaces which it brings within reach of control tokens."""
    opened = [
        other
        for other in around(space)
        if other in position.difficulty and other not in _within_token_range(position)
    ]
    return city_worth(position, space) + 0.4 * sum(contents_worth(position, other) for other in opened)


@per_decision
def _within_token_range(position: CivPosition) -> set[Space]:
    return next_to(position.own_cities).union(position.holders)


@per_decision
def free_sites(position: CivPosition) -> set[Space]:
    """The spaces where a city could stand, ignoring range and terrain."""
    if not position.me.cities_left:
        return set()
    settled = position.forts.union(position.city_states, position.cities)
    taken = next_to(settled).union(settled, position.resources, position.barbarians)
    return {
        space
        for space in position.difficulty.keys() - taken
        if space in position.friendly
        or not (space in position.holders or position.lands[space].natural_wonder)
    }


def industry_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    """The worth of an industry card: that of the best city or wonder that it could build."""
    cities = [site_worth(position, site) for site in _sites_in_range(position, card, slot)]
    production = slot + position.trade("industry") + 2 * (card.id == "nationalism" and slot == 5)
    has_site = not position.own_cities.keys() <= position.wonders.keys()
    wonders = [
        _building_worth(position, offer.wonder)
        for offer in position.view.on_offer
        if has_site
        and production + 2 * _payable(position, offer.wonder) >= WONDERS[offer.wonder].cost - offer.aged
    ]
    return max([0, *cities, *wonders])


def _sites_in_range(position: CivPosition, card: FocusCard, slot: int) -> set[Space]:
    if not free_sites(position):
        return set()
    allowed = {space for space, difficulty in position.difficulty.items() if difficulty <= slot}
    passable = allowed.union(position.lands.keys() - position.difficulty.keys() if card.over_water else ())
    passable -= position.barbarians.union(position.holders)
    reached = frontier = position.friendly
    for _ in range(card.city_range):
        frontier = (next_to(frontier) & passable) - reached
        reached = reached | frontier
    return reached & allowed & free_sites(position)


def _payable(position: CivPosition, wonder: str) -> int:
    held = [*position.me.resources, *(NATURAL_WONDERS[id].resource for id in position.me.natural_wonders)]
    return sum(kind in WONDERS[wonder].resources for kind in held)


def _building_worth(position: CivPosition, wonder: str) -> float:
    """The worth of building a wonder, less the resources that the Hoarder agenda would lose."""
    return wonder_worth(position, wonder) - 5 * position.weights["hoarder"]


def _build(position: CivPosition, move: PickComponent | PickSpace | PickFigure | PickOption) -> float:
    if isinstance(move, PickComponent):
        return _building_worth(position, move.id)
    if isinstance(move, PickFigure):
        [space] = (one.space for one in position.me.figures if one.figure == move.figure)
        return site_worth(position, read_space(space))
    return site_worth(position, read_space(move.space)) if isinstance(move, PickSpace) else 1


def _pay(position: CivPosition, move: Spend) -> float:
    """Pay first with reusable tokens, then with trade tokens, and last with resources, which are scarce."""
    if move.token in RESOURCES:
        return 1
    return 2 if move.token == "trade" else 3 + (move.use == "resource")


def _site_wonder(position: CivPosition, move: PickSpace) -> float:
    """Prefer the capital, which barbarians cannot destroy, and avoid forts, which rivals attack."""
    space = read_space(move.space)
    city = position.own_cities.get(space)
    return 9 * bool(city and city.capital) - 9 * (space in position.forts) - len(position.gaps(space))


def _give_up_city(position: CivPosition, move: PickSpace) -> float:
    space = read_space(move.space)
    if space in position.forts:
        return -1
    mature = position.own_cities[space].mature
    return 1 / (1 + contents_worth(position, space) + 3 * mature + (space in position.city_states))


def _gain_resource(position: CivPosition, move: PickComponent) -> float:
    offered = (offer.wonder for offer in position.view.on_offer)
    return 1 + sum(wonder_worth(position, id) for id in offered if move.id in WONDERS[id].resources)


SCORERS: dict[str, Scorer] = {
    "build": _build,
    "run_industrial_zone": _build,
    "found_colony": _build,
    "pay_for_wonder": _pay,
    "site_wonder": _site_wonder,
    "carry_off_wonder": _site_wonder,
    "give_up_city": _give_up_city,
    "gain_resource": _gain_resource,
    "gain_new_resource": _gain_resource,
}
