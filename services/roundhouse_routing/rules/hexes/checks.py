"""The checks that the parts of a hex map share. Each refusal starts with the field at fault."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal

T = TypeVar("T")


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
