"""Checks on a scenario's values. Each refusal names the field at fault."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence, Sized
from typing import TypeVar

from roundhouse_civilization.rules.hexes import Space
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal, Term, Words

T = TypeVar("T")

MAX_COORDINATE = 50
_SPACE = re.compile(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*")


def items(field: str, values: Sequence[T], most: int) -> Iterator[tuple[str, T]]:
    """Check a list's length, and give each value with its field's path."""
    at_most(field, values, most)
    return ((f"{field}[{index}]", value) for index, value in enumerate(values))


def pairs(field: str, values: Mapping[str, T], keys: Collection[str]) -> Iterator[tuple[str, str, T]]:
    """Check a map's keys, and give each path, key and value, sorted since protobuf maps have no order."""
    return ((f"{field}.{one_of(field, key, keys)}", key, values[key]) for key in sorted(values))


def distinct(field: str, values: Sequence[str], known: Collection[str], most: int | None = None) -> list[str]:
    seen: list[str] = []
    for at, value in items(field, values, len(known) if most is None else most):
        seen.append(unused(at, one_of(at, value, known), seen))
    return seen


def at_most(field: str, values: Sized, most: int) -> None:
    if len(values) > most:
        raise Refusal(
            "scenario_too_many",
            "`scenario.{field}` has too many: the limit is {most}.",
            field=field,
            most=most,
        )


def between(field: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal(
            "scenario_out_of_range",
            "`scenario.{field}` must be from {least} to {most}, not {value}.",
            field=field,
            least=least,
            most=most,
            value=value,
        )
    return value


def one_of(field: str, value: str, known: Collection[str]) -> str:
    if value not in known:
        raise Refusal(
            "scenario_unknown",
            "`scenario.{field}` cannot be {value}. Choose from: {known}.",
            field=field,
            value=repr(shown(value)),
            known=", ".join(known) or Words("civ.part.nothing", "nothing"),
        )
    return value


def unused(field: str, value: str, used: Collection[str]) -> str:
    if value in used:
        raise Refusal(
            "scenario_twice", "`scenario.{field}` uses {value} once too often.", field=field, value=value
        )
    return value


def parse_space(field: str, text: str) -> Space:
    """The text is "q,r". The space need not be on the map."""
    found = _SPACE.fullmatch(text)
    if not found or max(abs(int(found[1])), abs(int(found[2]))) > MAX_COORDINATE:
        raise Refusal(
            "scenario_bad_space",
            '`scenario.{field}` must be a space such as "2,-1", with numbers from -{most} to {most}.',
            field=field,
            most=MAX_COORDINATE,
        )
    return int(found[1]), int(found[2])


def on_map(field: str, text: str, spaces: Collection[Space]) -> Space:
    space = parse_space(field, text)
    if space not in spaces:
        raise Refusal("scenario_off_map", "`scenario.{field}` is not a space of the map.", field=field)
    return space


def missing(field: str) -> Refusal:
    return Refusal("scenario_missing", "`scenario.{field}` is needed.", field=field)


def no_room(field: str, obstacle: Term | Words) -> Refusal:
    return Refusal(
        "scenario_no_room",
        "`scenario.{field}` cannot share its space with this: {obstacle}.",
        field=field,
        obstacle=obstacle,
    )
