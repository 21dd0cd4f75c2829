"""A user's graph as the router's tables."""

from struct import Struct

import numpy as np

from roundhouse_kernel.messages import Refusal
from roundhouse_router import ceilings
from roundhouse_router.graph import (
    BONUS,
    NO_GROUPS,
    NO_SEGMENT_VALUES,
    SEGMENT,
    STOP,
    UNLIMITED,
    Graph,
    Train,
)
from roundhouse_routing.rules.graphs.conditions import Conditions
from roundhouse_routing.rules.graphs.form import GraphForm, SegmentForm
from roundhouse_routing.rules.graphs.numbering import Numbering, group_table

# Packing records as bytes is several times quicker than having NumPy read tuples.
_pack_stop, _pack_segment, _pack_bonus = Struct("=QQiii???x").pack, Struct("=ii").pack, Struct("=QQiiq").pack


def router_input(form: GraphForm, numbering: Numbering) -> tuple[Graph, tuple[Train, ...]]:
    conditions = Conditions(form.bonuses, numbering.stop_ids)
    special = [s for s in form.segments if s.revenue or s.length or s.length_by_train or s.groups]
    named = _trains_with_own_values(form, special)
    plain = [train.name for train in form.trains if train.name not in named]
    names = [train.name if train.name in named else plain[0] for train in form.trains]
    tariffs = list(dict.fromkeys(names)) or [""]
    stops, bonuses, segments = bytearray(), bytearray(), bytearray()
    for name in tariffs:
        stops += _stops(form, name, conditions)
        bonuses += _bonuses(form, name, conditions) if form.bonuses else b""
        segments += _segments(form, name, len(numbering.segment_ends) // 2) if special else b""
    graph = Graph(
        numbering.side_count,
        np.ndarray((len(tariffs), len(form.stops)), STOP, stops),
        numbering.segment_ends,
        np.ndarray((len(tariffs), len(form.bonuses)), BONUS, bonuses),
        group_table(form.stops),
        group_table(form.segments) if special else NO_GROUPS,
        np.frombuffer(segments, SEGMENT).reshape(len(tariffs), -1)
        if segments.strip(b"\0")
        else NO_SEGMENT_VALUES,
        conditions.once,
        conditions.required,
    )
    trains = tuple(
        Train(
            t.length or UNLIMITED,
            tariffs.index(name),
            t.pay or UNLIMITED,
            t.min_stops,
            t.ends_at_stations,
            t.layer,
        )
        for t, name in zip(form.trains, names, strict=True)
    )
    if graph.required or any(s.revenue for s in special) or any(bonus.per_stop for bonus in form.bonuses):
        _require_countable(graph, trains)
    if conditions.via:
        _require_payable(graph, trains)
    return graph, trains


def _trains_with_own_values(form: GraphForm, segments: list[SegmentForm]) -> set[str]:
    """The names that need a tariff of their own. All other trains share one."""
    names: set[str] = set()
    for stop in form.stops:
        if stop.revenue_by_train or stop.length_by_train:
            names.update(stop.revenue_by_train or (), stop.length_by_train or ())
    for segment in segments:
        names.update(segment.length_by_train or ())
    for bonus in form.bonuses:
        names.update(bonus.amount_by_train or ())
    return names


def _stops(form: GraphForm, train: str, conditions: Conditions) -> bytes:
    ends, via = conditions.ends, conditions.via
    return b"".join(
        [
            _pack_stop(
                ends.get(stop.id, 0),
                via.get(stop.id, 0),
                stop.revenue_by_train.get(train, stop.revenue) if stop.revenue_by_train else stop.revenue,
                stop.length_by_train.get(train, stop.length) if stop.length_by_train else stop.length,
                stop.min_stops,
                stop.blocked,
                stop.station,
                stop.always_paid,
            )
            for stop in form.stops
        ]
    )


def _segments(form: GraphForm, train: str, count: int) -> bytes:
    rows = [
        _pack_segment(s.revenue, s.length_by_train.get(train, s.length) if s.length_by_train else s.length)
        for s in form.segments
    ]
    return b"".join(rows).ljust(count * SEGMENT.itemsize, b"\0")


def _bonuses(form: GraphForm, train: str, conditions: Conditions) -> bytes:
    rows = []
    for bonus, (ends, via, claim) in zip(form.bonuses, conditions.of_bonus, strict=True):
        amount = bonus.amount_by_train.get(train, bonus.amount) if bonus.amount_by_train else bonus.amount
        rows.append(_pack_bonus(ends, via, amount * (not bonus.per_stop), amount * bonus.per_stop, claim))
    return b"".join(rows)


def _require_countable(graph: Graph, trains: tuple[Train, ...]) -> None:
    """The limits of single fields see to this, unless track pays, or a bonus is per stop or required."""
    if ceilings.premium(graph, trains) > ceilings.max_total(graph):
        raise Refusal(
            "graph_too_rich",
            "{field}: with these revenues and bonuses, the trains might earn more than the limit of {most}.",
            field="trains",
            most=ceilings.max_total(graph) - 1,
        )


def _require_payable(graph: Graph, trains: tuple[Train, ...]) -> None:
    for index, train in enumerate(trains):
        if train.pay != UNLIMITED and ceilings.payments(graph, train) > ceilings.MAX_PAYMENTS:
            raise Refusal(
                "graph_too_many_payments",
                "{field}: with these bonuses, a route may have more than {most} choices of paid stops.",
                field=f"trains[{index}].pay",
                most=ceilings.MAX_PAYMENTS,
            )
