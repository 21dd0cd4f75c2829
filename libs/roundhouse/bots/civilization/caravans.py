"""Trade, diplomacy and exploring."""

from roundhouse.bots.civilization.industry import free_sites
from roundhouse.bots.civilization.position import Position, Scorer, once
from roundhouse.bots.civilization.ways import in_reach, pull, whereabouts
from roundhouse_civilization.rules.components import CITY_STATES, FOCUS_CARDS, MOST_TRADE, FocusCard
from roundhouse_civilization.rules.hexes import Space, around, distance, read_space
from roundhouse_proto.civilization.v1.moves_pb2 import PickDiplomacy, PickOption, PickSpace
from roundhouse_proto.civilization.v1.options_pb2 import EXPLORE_FROM_ANY_EDGE

_DIPLOMACY = {"joint_war": 4, "defensive_pact": 3, "embassy": 2}
_LATER = 0.4
_ENOUGH_SITES = 4


def trade_worth(position: Position, type: str) -> float:
    """Of one more trade token on a card."""
    aims = position.aims
    match type:
        case "military":
            return 1.6 + aims["devastating"]
        case "science":
            return 0.4 if position.me.tech >= 19 and not aims["technophile"] else 1 + aims["technophile"]
        case "industry":
            return 1.2 if position.view.on_offer else 0.3
        case "culture":
            return 0.7 + max(aims["explorer"], aims["populous"], aims["provincial"], aims["defensive"])
        case "growth":
            return 0.3 + aims["defensive"]
    return 0.2


def economy_worth(position: Position, card: FocusCard, slot: int) -> float:
    markets = _markets(position)
    reached = in_reach(
        position, whereabouts(position, "caravan"), card, slot, position.barbarians.union(markets)
    )
    visits = sorted((worth for space, worth in markets.items() if space in reached), reverse=True)
    exploring = _exploring_worth(position) if any(_is_frontier(position, space) for space in reached) else 0
    return max(0.3 * slot, sum(visits[: card.figures]) + exploring)


def travel(position: Position, move: PickSpace | PickOption) -> float:
    """Against staying put."""
    if isinstance(move, PickOption):
        return 3 * _exploring_worth(position)
    space, task = read_space(move.space), position.task
    if space in _markets(position):
        return _markets(position)[space]
    starts = _starts(position)
    if not task.explored and _exploring_worth(position) and _is_frontier(position, space):
        steps = min(distance(start, space) for start in starts)
        if steps < task.count:
            return 2 * _exploring_worth(position) - 0.1 * steps
    ahead = _ahead(position)
    return ahead.get(space, 0) - max(ahead.get(start, 0) for start in starts) + (space in position.barbarians)


@once
def _starts(position: Position) -> set[Space]:
    return whereabouts(position, "caravan", position.task.figure.number)


@once
def _ahead(position: Position) -> dict[Space, float]:
    goals = {space: _LATER * worth for space, worth in _markets(position).items()}
    afloat = FOCUS_CARDS[position.view.resolving.card].over_water
    return pull(position, goals, position.barbarians.union(goals, position.forts), afloat)


@once
def _markets(position: Position) -> dict[Space, float]:
    """What a caravan's arrival would be worth at each."""
    friends = {card.giver if card.HasField("giver") else card.card for card in position.me.diplomacy}
    friendship = 0.7 + 6 * position.aims["diplomatic"]
    room = {
        card.type: min(2, MOST_TRADE - held.trade) * trade_worth(position, card.type)
        for card, held in zip(position.row, position.me.row, strict=True)
    }
    markets = {
        space: max(room.values()) + friendship * (seat not in friends)
        for space, (seat, _) in position.cities.items()
        if seat != position.seat
    }
    for space in position.city_states - position.cities.keys():
        id = position.lands[space].city_state
        markets[space] = room.get(CITY_STATES[id].type, 0) + friendship * (id not in friends)
    return markets


@once
def _exploring_worth(position: Position) -> float:
    """New land is wanted when there is too little room for the agendas, or too little left to find."""
    if not position.view.stack_size:
        return 0
    aims = position.aims
    room = max(0.3, aims["civilized"], aims["expansionist"], aims["populous"], aims["provincial"])
    cramped = position.me.cities_left and len(free_sites(position)) < _ENOUGH_SITES
    few_tiles = len({position.lands[site].tile for site in free_sites(position)}) < _ENOUGH_SITES
    finds = max(aims["preservationist"], aims["hoarder"] * (len(position.resources) < _ENOUGH_SITES))
    return 3 * max(room * bool(cramped), aims["expansionist"] * few_tiles, 0.6 * finds)


def _is_frontier(position: Position, space: Space) -> bool:
    anywhere = position.view.explore_from == EXPLORE_FROM_ANY_EDGE
    vacant = sum(other not in position.lands for other in around(space))
    # A tile seldom fits against a single vacant position.
    return vacant > 1 and (anywhere or position.lands[space].capital_tile)


def _befriend(position: Position, move: PickDiplomacy) -> float:
    giver = move.diplomacy.giver
    held = [card.card for card in position.me.diplomacy if card.HasField("giver") and card.giver == giver]
    return _DIPLOMACY.get(move.diplomacy.card, 1) - max((_DIPLOMACY.get(card, 1) for card in held), default=0)


SCORERS: dict[str, Scorer] = {"befriend_rival": _befriend}
