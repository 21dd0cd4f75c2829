"""The limits of a hex map, and the checks that its parts share. A refusal starts with the field."""

from collections.abc import Mapping, Sequence, Sized
from typing import TypeVar

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal

T = TypeVar("T")

MAX_SIZES = {"hexes": 2000, "tiles": 2000, "tokens": 2000, "trains": 8, "bonuses": 64, "pinned": 8}
MAX_STOPS = 12
MAX_PATHS = 64
"""Both are for one tile."""
MAX_SLOTS = 12
MAX_NAMES = 16
"""The groups, or the values by train, of one stop or path. Laying a tile many times multiplies them."""
MAX_NAME_LENGTH = 100
MAX_COORDINATE = 1000


def require_within(value: int, least: int, most: int, field: str) -> None:
    if not least <= value <= most:
        raise Refusal(
            "hexes_out_of_range",
            "{field}: this must be from {least} to {most}.",
            field=field,
            least=least,
            most=most,
        )


def require_size(items: Sized, limit: int, field: str) -> None:
    if len(items) > limit:
        raise Refusal(
            "hexes_too_large",
            "{field}: its length is {size}, and the limit is {limit}.",
            field=field,
            size=len(items),
            limit=limit,
        )


def require_names(names: Sequence[str] | Mapping[str, int], field: str) -> None:
    require_size(names, MAX_NAMES, field)
    for name in names:
        require_size(name, MAX_NAME_LENGTH, f"{field}.{shown(name)}")


def choice(value: str, known: Sequence[str], field: str) -> str:
    """An empty value stands for the first that is known."""
    if value and value not in known:
        raise Refusal(
            "hexes_unknown_value",
            "{field}: this must be one of {known}, not {value}.",
            field=field,
            known=", ".join(known),
            value=repr(shown(value)),
        )
    return value or known[0]


def hex_named(hexes: Mapping[str, T], id: str, field: str) -> T:
    if id not in hexes:
        raise Refusal(
            "hexes_unknown_hex", "{field}: the map has no hex {hex}.", field=field, hex=repr(shown(id))
        )
    return hexes[id]


def unknown_stop(hex: str, field: str) -> Refusal:
    return Refusal(
        "hexes_unknown_stop", "{field}: {hex} has no such stop. Stops count from 0.", field=field, hex=hex
    )
