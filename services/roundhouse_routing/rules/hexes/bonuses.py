"""A hex map's bonuses, as those of its graph."""

from itertools import product

from msgspec.structs import replace

from roundhouse_kernel.messages import Refusal
from roundhouse_routing.rules.graphs.form import BonusForm
from roundhouse_routing.rules.graphs.reading import require_within
from roundhouse_routing.rules.hexes.board import Board
from roundhouse_routing.rules.hexes.checks import hex_named, unknown_stop
from roundhouse_routing.rules.hexes.form import MAX_BONUSES
from roundhouse_routing.rules.hexes.network import Network

MAX_VIA_NAMES = 4000
"""For the whole map, since one name may stand for many stops."""


def graph_bonuses(board: Board, network: Network) -> list[tuple[int, BonusForm]]:
    """Each with the index of the map's bonus that it comes from."""
    built, names = [], 0
    for index, bonus in enumerate(board.given.bonuses):
        field = f"bonuses[{index}]"
        names += sum(map(len, bonus.via))
        require_within(names, 0, MAX_VIA_NAMES, f"the length of the lists up to {field}.via")
        via = tuple(
            tuple({id: None for name in listed for id in _ids(board, network, name, f"{field}.via[{n}]")})
            for n, listed in enumerate(bonus.via)
        )
        built += [(index, replace(bonus, ends=ends, via=via)) for ends in _ends(board, network, bonus, field)]
        if len(built) > MAX_BONUSES:
            raise Refusal(
                "hexes_too_many_bonuses",
                "{field}: with a bonus for each choice of its ends, there are more than {limit}.",
                field=f"{field}.ends",
                limit=MAX_BONUSES,
            )
    return built


def _ends(board: Board, network: Network, bonus: BonusForm, field: str) -> list[tuple[str, ...]]:
    """A graph's bonus has fixed ends, so there is one for each choice. No route may earn two of them."""
    field += ".ends"
    require_within(len(bonus.ends), 0, 2, f"the length of {field}")
    ends = [_ids(board, network, name, field) for name in bonus.ends]
    if len(ends) == 2 and set(ends[0]) & set(ends[1]):
        raise Refusal("hexes_same_ends", "{field}: give two different ends.", field=field)
    choices = list(product(*ends))
    # A route that starts and ends on one hex would earn a bonus with one end twice.
    at_both_ends = len(ends) == 1 and len({network.stop_origins[id].number for id in ends[0]}) > 1
    if at_both_ends or (len(choices) > 1 and (bonus.once or bonus.required)):
        raise Refusal(
            "hexes_ambiguous_end",
            "{field}: name single stops, as in B7.0, and none that has both terminal and other paths.",
            field=field,
        )
    return choices


def _ids(board: Board, network: Network, name: str, field: str) -> list[str]:
    hex_id, dot, index = name.partition(".")
    hex = hex_named(board.hexes, hex_id, field)
    stops = [stop for stop in range(len(hex.tile.stops)) if not dot or str(stop) == index]
    if not stops:
        raise unknown_stop(hex.id, field)
    return [id for stop in stops for id in network.ids_of(hex, stop)]
