"""A user's graph as typed objects, with the limit of each field.

The classes mirror routes/v1/graph.proto. Reading parsed JSON into them takes a hundredth of the time that
filling the messages does.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from roundhouse_rail.routes.checks import MAX_SEARCH_MS

MAX_STOPS = 1000
MAX_SIDES = 4000
MAX_SEGMENTS = 8000
MAX_TRAINS = 8
MAX_SIZES = {"stops": MAX_STOPS, "sides": MAX_SIDES, "segments": MAX_SEGMENTS}

Money = Annotated[int, Meta(ge=0, le=100_000)]
Count = Annotated[int, Meta(ge=0, le=1000)]
PositiveCount = Annotated[int, Meta(ge=1, le=1000)]
Index = Annotated[int, Meta(ge=0, le=MAX_SEGMENTS - 1)]
Name = Annotated[str, Meta(max_length=1000)]
Groups = Annotated[tuple[str, ...], Meta(max_length=16)]
MoneyByTrain = Annotated[dict[str, Money], Meta(max_length=64)] | None
CountByTrain = Annotated[dict[str, Count], Meta(max_length=64)] | None


class Form(Struct, forbid_unknown_fields=True, gc=False):
    pass


class StopForm(Form):
    id: str = ""
    revenue: Money = 0
    station: bool = False
    blocked: bool = False
    length: Count = 1
    groups: Groups = ()
    revenue_by_train: MoneyByTrain = None
    length_by_train: CountByTrain = None
    min_stops: Count = 0
    always_paid: bool = False


class SegmentForm(Form):
    ends: tuple[str, ...] = ()
    hex: str = ""
    revenue: Money = 0
    length: Count = 0
    length_by_train: CountByTrain = None
    groups: Groups = ()


class TrainForm(Form):
    name: str = ""
    length: PositiveCount | None = None
    pay: PositiveCount | None = None
    min_stops: PositiveCount = 2
    ends_at_stations: bool = False
    layer: Count = 0


class BonusForm(Form):
    ends: tuple[str, ...] = ()
    amount: Money = 0
    via: Annotated[
        tuple[Annotated[tuple[str, ...], Meta(max_length=MAX_STOPS)], ...], Meta(max_length=16)
    ] = ()
    amount_by_train: MoneyByTrain = None
    per_stop: bool = False
    once: bool = False
    required: bool = False


class PinForm(Form):
    train: int = 0
    segments: Annotated[tuple[Index, ...], Meta(max_length=MAX_SEGMENTS)] = ()


class GraphForm(Form):
    name: Name = ""
    stops: Annotated[tuple[StopForm, ...], Meta(max_length=MAX_STOPS)] = ()
    sides: Annotated[tuple[str, ...], Meta(max_length=MAX_SIDES)] = ()
    segments: Annotated[tuple[SegmentForm, ...], Meta(max_length=MAX_SEGMENTS)] = ()
    trains: Annotated[tuple[TrainForm, ...], Meta(max_length=MAX_TRAINS)] = ()
    bonuses: Annotated[tuple[BonusForm, ...], Meta(max_length=64)] = ()
    pinned: Annotated[tuple[PinForm, ...], Meta(max_length=MAX_TRAINS)] = ()
    time_limit_ms: Annotated[int, Meta(ge=1, le=MAX_SEARCH_MS)] | None = None
    played: Any = None
    best: Any = None
    at_least: Any = None
