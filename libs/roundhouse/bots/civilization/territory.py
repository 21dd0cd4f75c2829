"""Scores control tokens, districts and reinforcing, by what each space is worth."""

from roundhouse.bots.civilization.agendas import WONDER_AGENDAS, advances
from roundhouse.bots.civilization.position import CivPosition, Scorer
from roundhouse_civilization.rules.components import WONDERS
from roundhouse_civilization.rules.hexes import Space, around, next_to, read_space, within
from roundhouse_proto.civilization.v1.moves_pb2 import PickComponent, PickOption, PickSpace, Spend

_DISTRICTS = {"theater_square": 5, "commercial_hub": 3, "encampment": 4, "industrial_zone": 2, "campus": 1}
_DISTRICT_TERRAIN = {"campus": ("mountains", "natural_wonder"), "industrial_zone": ("forest",)}
ATTACKING_WONDERS = ("terracotta_army", "alhambra", "pentagon")
"""The wonders that each add 2 to every attack."""


def wonder_worth(position: CivPosition, id: str) -> float:
    held = [WONDERS[other] for other in position.me.wonders]
    weights = position.weights
    wanted = sum(weights[agenda] for agenda in WONDER_AGENDAS if advances(agenda, WONDERS[id], held))
    return 2.5 + 2 * (id in ATTACKING_WONDERS) + 11 * wanted


def maturity_weight(position: CivPosition) -> float:
    return max(position.weights["populous"], position.weights["provincial"])


def contents_worth(position: CivPosition, space: Space) -> float:
    """The worth of a space's resource, wonder or coast, wherever on the map the space is."""
    weights, worth = position.weights, 0.0
    if space in position.resources:
        worth += 1.2 + 3 * weights["hoarder"]
    if position.lands[space].natural_wonder:
        worth += 2.5 + 3 * weights["hoarder"] + 9 * weights["preservationist"]
    if space in position.wonders:
        worth += wonder_worth(position, position.wonders[space])
    if weights["explorer"] and position.is_coast(space):
        worth += 1.8 * weights["explorer"]
    return worth


def token_worth(position: CivPosition, space: Space) -> float:
    worth = 0.5 + 0.8 * position.weights["defensive"] + contents_worth(position, space)
    for city in around(space):
        if city in position.own_cities:
            worth += (0.8 + 5 * maturity_weight(position)) / max(1, len(position.gaps(city))) ** 0.7
    return worth


def open_sites(position: CivPosition, slot: int) -> list[Space]:
    """The spaces where a culture card at this slot could place a token."""
    taken = position.barbarians.union(position.holders, position.forts, position.city_states)
    return [
        space for space in next_to(position.own_cities) - taken if position.difficulty.get(space, 9) <= slot
    ]


def reinforcing_worth(position: CivPosition) -> float:
    return 0.4 + 1.6 * position.weights["defensive"]


def district_worth(position: CivPosition) -> float:
    """The worth of placing another district, or 0 if all are placed."""
    placed = sum(bool(token.district) for token in position.me.tokens)
    return 0 if placed == len(_DISTRICTS) else 3.5 - 0.5 * placed + 7 * position.weights["industrious"]


def unreinforced(position: CivPosition) -> int:
    return sum(not token.reinforced for token in position.me.tokens)


def _place_token(position: CivPosition, move: PickSpace | Spend) -> float:
    if isinstance(move, Spend):
        return 1
    # Of two equal spaces, take the harder first, since a lower slot will do for the other.
    space = read_space(move.space)
    return token_worth(position, space) + 0.1 * position.difficulty[space]


def _reinforce(position: CivPosition, move: PickSpace | Spend) -> float:
    if isinstance(move, Spend):
        return 1
    space = read_space(move.space)
    guarded = position.own_cities.keys() & around(space)
    district = bool(position.tokens[space][1].district)
    return 1 + len(guarded) + 2 * district + contents_worth(position, space)


def _district_or_reinforce(position: CivPosition, move: PickOption) -> float:
    if move.id == "district":
        return district_worth(position)
    return reinforcing_worth(position) * min(position.view.resolving.slot, unreinforced(position))


def _name_district(position: CivPosition, move: PickComponent) -> float:
    return _DISTRICTS[move.id] if any(token.district == move.id for token in position.me.tokens) else -1


def _place_district(position: CivPosition, move: PickSpace) -> float:
    space, liked = read_space(move.space), _DISTRICT_TERRAIN.get(position.task.kind, ())
    nearby = sum(position.lands[other].terrain in liked for other in within(space, 1) & position.lands.keys())
    return nearby + (0 if space in position.friendly else 1 + token_worth(position, space))


def _strike(position: CivPosition, move: PickSpace) -> float:
    hit = within(read_space(move.space), 1) & position.tokens.keys()
    return sum(
        -3 if space in position.friendly else 1 + len(position.forts & within(space, 1)) for space in hit
    )


SCORERS: dict[str, Scorer] = {
    "place_tokens": _place_token,
    "reuse_token": lambda position, move: 2 - token_worth(position, read_space(move.space)),
    "reinforce": _reinforce,
    "reinforce_one": _reinforce,
    "district_or_reinforce": _district_or_reinforce,
    "pick_district": lambda position, move: _DISTRICTS[move.id],
    "name_district": _name_district,
    "place_district": _place_district,
    "sway_token": lambda position, move: token_worth(position, read_space(move.space)),
    "strike": _strike,
}
