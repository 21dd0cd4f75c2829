"""Scores caravan moves, trade tokens, diplomacy cards and exploring."""

from roundhouse.bots.civilization.industry import free_sites
from roundhouse.bots.civilization.pathfinding import reachable, start_spaces, value_map
from roundhouse.bots.civilization.position import CivPosition, Scorer, per_decision
from roundhouse_civilization.rules.components import CITY_STATES, FOCUS_CARDS, MAX_TRADE, FocusCard
from roundhouse_civilization.rules.hexes import Space, around, distance, read_space
from roundhouse_proto.civilization.v1.moves_pb2 import PickDiplomacy, PickOption, PickSpace
from roundhouse_proto.civilization.v1.options_pb2 import EXPLORE_FROM_ANY_EDGE

_DIPLOMACY = {"joint_war": 4, "defensive_pact": 3, "embassy": 2}
_NEXT_TURN_DISCOUNT = 0.4
_ENOUGH_SITES = 4


def trade_worth(position: CivPosition, type: str) -> float:
    """The worth of one more trade token on a card of this type."""
    weights = position.weights
    match type:
        case "military":
            return 1.6 + weights["devastating"]
        case "science":
            return (
                0.4 if position.me.tech >= 19 and not weights["technophile"] else 1 + weights["technophile"]
            )
        case "industry":
            return 1.2 if position.view.on_offer else 0.3
        case "culture":
            return 0.7 + max(
                weights["explorer"], weights["populous"], weights["provincial"], weights["defensive"]
            )
        case "growth":
            return 0.3 + weights["defensive"]
    return 0.2


def economy_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    destinations = _trade_destinations(position)
    reached = reachable(
        position, start_spaces(position, "caravan"), card, slot, position.barbarians.union(destinations)
    )
    visits = sorted((worth for space, worth in destinations.items() if space in reached), reverse=True)
    exploring = _exploring_worth(position) if any(_is_frontier(position, space) for space in reached) else 0
    return max(0.3 * slot, sum(visits[: card.figures]) + exploring)


def travel(position: CivPosition, move: PickSpace | PickOption) -> float:
    """The gain from a caravan's move, compared with staying put."""
    if isinstance(move, PickOption):
        return 3 * _exploring_worth(position)
    space, task = read_space(move.space), position.task
    if space in _trade_destinations(position):
        return _trade_destinations(position)[space]
    starts = _starts(position)
    if not task.explored and _exploring_worth(position) and _is_frontier(position, space):
        steps = min(distance(start, space) for start in starts)
        if steps < task.count:
            return 2 * _exploring_worth(position) - 0.1 * steps
    values = _space_values(position)
    return (
        values.get(space, 0) - max(values.get(start, 0) for start in starts) + (space in position.barbarians)
    )


@per_decision
def _starts(position: CivPosition) -> set[Space]:
    return start_spaces(position, "caravan", position.task.figure.number)


@per_decision
def _space_values(position: CivPosition) -> dict[Space, float]:
    goals = {space: _NEXT_TURN_DISCOUNT * worth for space, worth in _trade_destinations(position).items()}
    over_water = FOCUS_CARDS[position.view.resolving.card].over_water
    return value_map(position, goals, position.barbarians.union(goals, position.forts), over_water)


@per_decision
def _trade_destinations(position: CivPosition) -> dict[Space, float]:
    """The worth of a caravan's arrival at each rival city and free city-state."""
    partners = {card.giver if card.HasField("giver") else card.card for card in position.me.diplomacy}
    new_partner_worth = 0.7 + 6 * position.weights["diplomatic"]
    room = {
        card.type: min(2, MAX_TRADE - held.trade) * trade_worth(position, card.type)
        for card, held in zip(position.row, position.me.row, strict=True)
    }
    destinations = {
        space: max(room.values()) + new_partner_worth * (seat not in partners)
        for space, (seat, _) in position.cities.items()
        if seat != position.seat
    }
    for space in position.city_states - position.cities.keys():
        id = position.lands[space].city_state
        destinations[space] = room.get(CITY_STATES[id].type, 0) + new_partner_worth * (id not in partners)
    return destinations


@per_decision
def _exploring_worth(position: CivPosition) -> float:
    """The worth of exploring: high when the agendas need more city sites, or more resources to find."""
    if not position.view.stack_size:
        return 0
    weights = position.weights
    room = max(0.3, weights["civilized"], weights["expansionist"], weights["populous"], weights["provincial"])
    short_of_sites = position.me.cities_left and len(free_sites(position)) < _ENOUGH_SITES
    few_tiles = len({position.lands[site].tile for site in free_sites(position)}) < _ENOUGH_SITES
    finds = max(weights["preservationist"], weights["hoarder"] * (len(position.resources) < _ENOUGH_SITES))
    return 3 * max(room * bool(short_of_sites), weights["expansionist"] * few_tiles, 0.6 * finds)


def _is_frontier(position: CivPosition, space: Space) -> bool:
    anywhere = position.view.explore_from == EXPLORE_FROM_ANY_EDGE
    vacant = sum(other not in position.lands for other in around(space))
    # A tile seldom fits against a single vacant position.
    return vacant > 1 and (anywhere or position.lands[space].capital_tile)


def _take_diplomacy(position: CivPosition, move: PickDiplomacy) -> float:
    giver = move.diplomacy.giver
    held = [card.card for card in position.me.diplomacy if card.HasField("giver") and card.giver == giver]
    return _DIPLOMACY.get(move.diplomacy.card, 1) - max((_DIPLOMACY.get(card, 1) for card in held), default=0)


SCORERS: dict[str, Scorer] = {"befriend_rival": _take_diplomacy}
