"""How far a player is towards each agenda. The count that completes an agenda is in cards.json."""

from collections.abc import Callable, Iterable

from roundhouse_civilization.rules.components import ERAS
from roundhouse_civilization.rules.core import queries
from roundhouse_civilization.rules.hexes import Space
from roundhouse_civilization.rules.state import State

Measure = Callable[[State, int], int]


def _wonders_of_type(type: str) -> Measure:
    return lambda state, seat: sum(wonder.type == type for wonder in queries.wonders_of(state, seat))


def _forts(state: State, seat: int) -> int:
    return list(map(state.holder, state.board.forts)).count(seat)


def _mature_cities(state: State, seat: int) -> list[Space]:
    return queries.mature(state, seat, queries.own_cities(state, seat))


def _tiles_under(state: State, cities: Iterable[Space]) -> int:
    return len({state.board.lands[city].tile for city in cities})


def _conquests(state: State, seat: int) -> int:
    """One beaten capital counts as two conquered city-states."""
    return max(len(queries.conquered(state, seat)), 2 * bool(state.players[seat].capitals_beaten))


def _wonders_of_one_era(state: State, seat: int) -> int:
    eras = [wonder.era for wonder in queries.wonders_of(state, seat)]
    return max(map(eras.count, ERAS))


def _diplomatic_partners(state: State, seat: int) -> int:
    return len({card if giver is None else giver for card, giver in state.players[seat].diplomacy})


def _resources(state: State, seat: int) -> int:
    return len(state.players[seat].resources) + len(queries.natural_wonders_of(state, seat))


MEASURES: dict[str, Measure] = {
    "aesthetic": _wonders_of_type("culture"),
    "civilized": lambda state, seat: len(queries.own_cities(state, seat)),
    "defensive": queries.reinforced_count,
    "devastating": lambda state, seat: state.players[seat].best_attack,
    "diplomatic": _diplomatic_partners,
    "diversified": lambda state, seat: len({wonder.type for wonder in queries.wonders_of(state, seat)}),
    "expansionist": lambda state, seat: _tiles_under(state, queries.own_cities(state, seat)),
    "expeditionary": _forts,
    "explorer": lambda state, seat: len(state.board.coast.intersection(queries.controlled(state, seat))),
    "fortified": _forts,
    "hoarder": _resources,
    "industrious": lambda state, seat: len(queries.districts_of(state, seat)),
    "money_grubber": _wonders_of_type("economy"),
    "paranoid": _wonders_of_type("military"),
    "populous": lambda state, seat: len(_mature_cities(state, seat)),
    "preservationist": lambda state, seat: len(queries.natural_wonders_of(state, seat)),
    "progressive": lambda state, seat: len({wonder.era for wonder in queries.wonders_of(state, seat)}),
    "prolific": _wonders_of_one_era,
    "provincial": lambda state, seat: _tiles_under(state, _mature_cities(state, seat)),
    "scholarly": _wonders_of_type("science"),
    "technophile": lambda state, seat: sum(held.card.level == 4 for held in state.players[seat].row),
    "warmonger": _conquests,
}
