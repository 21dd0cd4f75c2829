"""Estimates where the bot's figures can go, and how near each space is to their goals."""

from collections.abc import Container, Iterable
from heapq import heapify, heappop, heappush

from roundhouse.bots.civilization.position import CivPosition
from roundhouse_civilization.rules.components import FocusCard
from roundhouse_civilization.rules.hexes import Space, around, next_to, read_space

_STEP_DECAY = 0.9
_OBSTACLE_DECAY = 0.55
_MIN_VALUE = 0.3


def start_spaces(position: CivPosition, kind: str, number: int | None = None) -> set[Space]:
    """The spaces that the player's figures of one kind would start from. `number` picks a single figure."""
    cities = {space for space, city in position.own_cities.items() if city.capital or city.mature}
    found: set[Space] = set()
    for one in position.me.figures:
        if one.figure.kind == kind and number in (None, one.figure.number):
            found |= {read_space(one.space)} if one.HasField("space") else cities
    return found


def reachable(
    position: CivPosition, starts: set[Space], card: FocusCard, slot: int, stops: Iterable[Space]
) -> set[Space]:
    """The spaces that one move could enter. A figure may enter one of `stops`, but not pass through it."""
    allowed = {space for space, difficulty in position.difficulty.items() if difficulty <= slot}
    allowed.update(position.lands.keys() - position.difficulty.keys() if card.over_water else ())
    reached, frontier = set(starts), starts
    for _ in range(card.movement):
        entered = (next_to(frontier) & allowed) - reached
        reached |= entered
        frontier = entered.difference(stops)
    return reached


def value_map(
    position: CivPosition, goals: dict[Space, float], obstacles: Container[Space], over_water: bool
) -> dict[Space, float]:
    """For each space, the worth of the best goal, discounted for every step and obstacle on the way there."""
    passable = position.lands if over_water else position.difficulty
    found = {goal: worth for goal, worth in goals.items() if worth > _MIN_VALUE}
    queue = [(-worth, goal) for goal, worth in found.items()]
    heapify(queue)
    while queue:
        negated, space = heappop(queue)
        beside = -negated * _STEP_DECAY
        for other in around(space):
            if other in passable and beside > (known := found.get(other, _MIN_VALUE)):
                worth = beside * _OBSTACLE_DECAY if other in obstacles else beside
                if worth > known:
                    found[other] = worth
                    heappush(queue, (-worth, other))
    return found
