"""Upper bounds that need no search, and the limits on a graph that follow from them."""

from collections.abc import Sequence
from math import comb

from roundhouse_router.graph import Graph, Train

MAX_TOTAL = 2**31 - 1
"""The search adds up revenues in 32 bits."""
MAX_PAYMENTS = 2**17
"""The search does not look at the clock while it prices one route."""


def ceiling(graph: Graph, train: Train) -> int:
    """What the train would earn from the richest stops, wherever they lie, and all track and bonuses."""
    row = graph.stops[train.tariff]
    stops = list(zip(row["revenue"].tolist(), row["length"].tolist(), strict=True))
    counted = sorted((revenue for revenue, length in stops if length), reverse=True)[: train.length]
    visited = sorted(counted + [revenue for revenue, length in stops if not length], reverse=True)
    total: int = sum(visited[: train.pay]) + train.premium * train.owed.bit_count()
    for _, _, amount, amount_per_stop, _ in graph.bonuses[train.tariff].tolist():
        total += amount + amount_per_stop * len(visited)
    return total + (sum(graph.segments[train.tariff]["revenue"].tolist()) if graph.segments.size else 0)


def premium(graph: Graph, trains: Sequence[Train]) -> int:
    """More than any run earns."""
    return sum(ceiling(graph, train) for train in trains) + 1


def max_total(graph: Graph) -> int:
    """The limit of `premium`. Each required bonus adds one premium to the revenue that the search counts."""
    return MAX_TOTAL // (1 + graph.required.bit_count())


def payments(graph: Graph, train: Train) -> int:
    """The most choices of paid stops and of claims that the search may try for one route."""
    vias, stations, lengths = (
        graph.stops[train.tariff][field].tolist() for field in ("via", "station", "length")
    )
    most_stops = min(len(lengths), train.length + lengths.count(0))
    candidates = min(most_stops, len({each for each in zip(vias, stations, strict=True) if each[0]}) + 2)
    choices = sum(comb(candidates, paid) for paid in range(train.pay + 1)) if train.pay < most_stops else 1
    return choices << (graph.once | graph.required).bit_count()
