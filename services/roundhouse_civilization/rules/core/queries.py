"""Read-only queries about the map: who controls each space, and what stands on it."""

from collections.abc import Callable, Iterable

from roundhouse_civilization.rules.components import CITIES, CONTROL_TOKENS, DIFFICULTY, WONDERS, Wonder
from roundhouse_civilization.rules.core import moments
from roundhouse_civilization.rules.core.moments import Purpose
from roundhouse_civilization.rules.hexes import Space, around
from roundhouse_civilization.rules.state import Figure, State


def own_cities(state: State, seat: int) -> list[Space]:
    """The spaces of the player's own cities, without any that an effect lends."""
    return [space for space, city in state.cities.items() if city.seat == seat]


def borrowed_cities(state: State, seat: int) -> list[Space]:
    return [space for lent in moments.borrowed_cities.ask(state, seat) for space in lent]


def cities_of(state: State, seat: int) -> list[Space]:
    """The spaces that count as the player's cities now, including any that an effect lends."""
    return own_cities(state, seat) + borrowed_cities(state, seat)


def capital_of(state: State, seat: int) -> Space | None:
    return next((space for space, city in state.cities.items() if city.seat == seat and city.capital), None)


def tokens_of(state: State, seat: int) -> list[Space]:
    """The spaces of the player's control tokens and districts."""
    return [space for space, token in state.tokens.items() if token.seat == seat]


def districts_of(state: State, seat: int) -> dict[str, Space]:
    return {
        token.district: space
        for space, token in state.tokens.items()
        if token.district and token.seat == seat
    }


def reinforced_count(state: State, seat: int) -> int:
    return sum(token.reinforced for token in state.tokens.values() if token.seat == seat)


def controlled(state: State, seat: int) -> list[Space]:
    """The spaces that hold the player's own cities and tokens."""
    return own_cities(state, seat) + tokens_of(state, seat)


def friendly(state: State, seat: int) -> list[Space]:
    return cities_of(state, seat) + tokens_of(state, seat)


def tokens_left(state: State, seat: int) -> int:
    return CONTROL_TOKENS - sum(not token.district for token in state.tokens.values() if token.seat == seat)


def cities_left(state: State, seat: int) -> int:
    return CITIES - len(own_cities(state, seat))


def wonders_of(state: State, seat: int) -> list[Wonder]:
    return [WONDERS[id] for space, id in state.wonders.items() if state.holder(space) == seat]


def natural_wonders_of(state: State, seat: int) -> list[str]:
    """The natural wonders whose tokens the player holds. A token belongs to whoever controls its space."""
    return [id for id, space in state.board.natural_wonders.items() if state.holder(space) == seat]


def conquered(state: State, seat: int) -> list[str]:
    return [id for id, space in state.board.city_states.items() if state.holder(space) == seat]


def free_city_state(state: State, space: Space) -> str:
    """The id of the unconquered city-state on a space, if any."""
    return "" if space in state.cities else state.board.lands[space].city_state


def is_free_fort(state: State, space: Space) -> bool:
    return state.board.lands[space].fort and space not in state.cities


def mature(state: State, seat: int, cities: Iterable[Space] | None = None) -> list[Space]:
    """The mature ones among `cities`, or by default among all that count as the player's cities."""
    allies = {seat}.union(*moments.maturity_allies.ask(state, seat))
    found = []
    for city in cities_of(state, seat) if cities is None else cities:
        for space in around(city):
            token = state.tokens.get(space)
            if token.seat not in allies if token else space in state.board.dry:
                break
        else:
            found.append(city)
    return found


def figures_at(state: State, space: Space) -> list[Figure]:
    standing: dict[Space | None, list[Figure]] | None = state.memo.get("figures")
    if standing is None:
        standing = {}
        for figure, where in state.figures.items():
            standing.setdefault(where, []).append(figure)
        state.memo["figures"] = standing
    return standing.get(space, [])


def figures_of(state: State, seat: int, kind: str) -> list[Figure]:
    return [figure for figure in state.figures if figure.seat == seat and figure.kind == kind]


def armies_at(state: State, space: Space) -> list[Figure]:
    return [figure for figure in figures_at(state, space) if figure.kind == "army"]


def barbarians_at(state: State, space: Space) -> list[str]:
    return [letter for letter, where in state.barbarians.items() if where == space]


def open_land(state: State, seat: int, among: Iterable[Space]) -> list[Space]:
    """The land in `among` with no city, city-state, fort, barbarian or rival army. It may hold a token."""
    armies = [at for figure, at in state.figures.items() if figure.seat != seat and figure.kind == "army"]
    board = state.board
    taken = {*state.cities, *board.city_states.values(), *board.forts, *state.barbarians.values(), *armies}
    return [space for space in among if space in board.dry and space not in taken]


def is_empty_land(state: State, space: Space) -> bool:
    """Whether the space is land with no city, figure or token of any kind."""
    land = state.board.lands.get(space)
    if land is None or land.terrain == "water" or land.city_state or land.fort or land.natural_wonder:
        return False
    pieces = (state.cities, state.tokens, state.resources, state.wonders, state.barbarians.values())
    return not any(space in kind for kind in pieces) and not figures_at(state, space)


def difficulty(state: State, seat: int, purpose: Purpose) -> Callable[[Space], int]:
    """A function for a space's difficulty: the lowest that an effect sets, less effects' reductions."""
    lands, lowered = state.board.lands, sum(moments.difficulty_lowered.ask(state, seat, purpose))
    if not lowered and not moments.difficulty_set.owners(state, seat):
        return lambda space: DIFFICULTY[lands[space].terrain]

    def altered(space: Space) -> int:
        values = [value for value in moments.difficulty_set.ask(state, seat, space, purpose) if value]
        return max(1, min(values, default=DIFFICULTY[lands[space].terrain]) - lowered)

    return altered


def protected_from(state: State, seat: int) -> list[int | None]:
    """The rivals whose pieces this player may neither attack nor destroy."""
    return moments.protects.ask(state, seat)


def can_destroy(state: State, seat: int, space: Space) -> bool:
    """Whether an effect other than an attack may remove or exchange the city or token there."""
    return not armies_at(state, space) and state.holder(space) not in protected_from(state, seat)


def destroyable_tokens(state: State, seat: int, among: Iterable[Space]) -> list[Space]:
    return [space for space in rival_tokens(state, seat, among) if can_destroy(state, seat, space)]


def rival_tokens(state: State, seat: int, among: Iterable[Space]) -> list[Space]:
    return [space for space in among if space in state.tokens and state.tokens[space].seat != seat]
