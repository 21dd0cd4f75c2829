"""How far a player is towards each agenda. The figure to reach is data."""

from collections.abc import Callable, Iterable

from roundhouse_civilization.rules.components import ERAS
from roundhouse_civilization.rules.core import moments, survey
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.hexes import Space
from roundhouse_civilization.rules.state import State


def _wonders_of_type(type: str) -> Callable[[State, Owner], int]:
    return lambda state, owner: sum(wonder.type == type for wonder in survey.wonders_of(state, owner.seat))


moments.progress.of("paranoid")(_wonders_of_type("military"))
moments.progress.of("money_grubber")(_wonders_of_type("economy"))
moments.progress.of("aesthetic")(_wonders_of_type("culture"))
moments.progress.of("scholarly")(_wonders_of_type("science"))


def _mature_cities(state: State, seat: int) -> list[Space]:
    return survey.mature(state, seat, survey.own_cities(state, seat))


def _tiles_under(state: State, cities: Iterable[Space]) -> int:
    return len({state.board.lands[city].tile for city in cities})


@moments.progress.of("fortified", "expeditionary")
def _(state: State, owner: Owner) -> int:
    return list(map(state.holder, state.board.forts)).count(owner.seat)


@moments.progress.of("populous")
def _(state: State, owner: Owner) -> int:
    return len(_mature_cities(state, owner.seat))


@moments.progress.of("preservationist")
def _(state: State, owner: Owner) -> int:
    return len(survey.natural_wonders_of(state, owner.seat))


@moments.progress.of("warmonger")
def _(state: State, owner: Owner) -> int:
    """One beaten capital is as good as two city-states."""
    return max(len(survey.conquered(state, owner.seat)), 2 * bool(state.players[owner.seat].capitals_beaten))


@moments.progress.of("civilized")
def _(state: State, owner: Owner) -> int:
    return len(survey.own_cities(state, owner.seat))


@moments.progress.of("explorer")
def _(state: State, owner: Owner) -> int:
    return len(
        state.board.coast.intersection(
            survey.own_cities(state, owner.seat) + survey.tokens_of(state, owner.seat)
        )
    )


@moments.progress.of("defensive")
def _(state: State, owner: Owner) -> int:
    return survey.reinforced_count(state, owner.seat)


@moments.progress.of("devastating")
def _(state: State, owner: Owner) -> int:
    return state.players[owner.seat].best_attack


@moments.progress.of("technophile")
def _(state: State, owner: Owner) -> int:
    return sum(held.card.level == 4 for held in state.players[owner.seat].row)


@moments.progress.of("provincial")
def _(state: State, owner: Owner) -> int:
    return _tiles_under(state, _mature_cities(state, owner.seat))


@moments.progress.of("diversified")
def _(state: State, owner: Owner) -> int:
    return len({wonder.type for wonder in survey.wonders_of(state, owner.seat)})


@moments.progress.of("industrious")
def _(state: State, owner: Owner) -> int:
    return len(survey.districts_of(state, owner.seat))


@moments.progress.of("progressive")
def _(state: State, owner: Owner) -> int:
    return len({wonder.era for wonder in survey.wonders_of(state, owner.seat)})


@moments.progress.of("expansionist")
def _(state: State, owner: Owner) -> int:
    return _tiles_under(state, survey.own_cities(state, owner.seat))


@moments.progress.of("prolific")
def _(state: State, owner: Owner) -> int:
    eras = [wonder.era for wonder in survey.wonders_of(state, owner.seat)]
    return max(map(eras.count, ERAS))


@moments.progress.of("diplomatic")
def _(state: State, owner: Owner) -> int:
    return len({card if giver is None else giver for card, giver in state.players[owner.seat].diplomacy})


@moments.progress.of("hoarder")
def _(state: State, owner: Owner) -> int:
    return len(state.players[owner.seat].resources) + len(survey.natural_wonders_of(state, owner.seat))
