"""Where the hexes of a map lie."""

import re
from functools import lru_cache

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_routing.rules.hexes.checks import choice
from roundhouse_routing.rules.hexes.form import Hex, HexMap

Place = tuple[int, int]
"""A row and a column. Rows count half hexes on a flat map, and columns on a pointy one."""

# No dot or slash, which separate a hex's id from a stop or an edge.
_ID = re.compile(r"[\w,:+-]{1,20}")
_LETTERS_AND_NUMBER = re.compile(r"([A-Z]{1,2})(-?[0-9]{1,3})")


def is_pointy(given: HexMap) -> bool:
    return choice(given.layout, ("flat", "pointy"), "layout") == "pointy"


def hexes_by_place(given: HexMap) -> dict[Place, str]:
    """In the order of their ids, so that the order of the input never decides between equal runs."""
    pointy = is_pointy(given)
    letters = choice(given.letters, ("rows", "columns") if pointy else ("columns", "rows"), "letters")
    shifted = given.shifted and choice(given.shifted, ("odd", "even"), "shifted")
    ids: dict[Place, str] = {}
    for id in sorted(given.hexes):
        row, column = _written_place(id, given.hexes[id], letters == "rows")
        if shifted and pointy:
            column = 2 * column + (row % 2 == (shifted == "odd"))
        elif shifted:
            row = 2 * row + (column % 2 == (shifted == "odd"))
        if (other := ids.setdefault((row, column), id)) != id:
            raise Refusal(
                "hexes_same_place", "{field}: {other} already lies there.", field=f"hexes.{id}", other=other
            )
    _require_one_grid(ids)
    return ids


def _written_place(id: str, hex: Hex, letters_are_rows: bool) -> Place:
    if hex.row is None and hex.column is None:
        if len(id) <= 6 and (place := _letters_and_number(id)):
            return place if letters_are_rows else (place[1], place[0])
    elif hex.row is not None and hex.column is not None and _ID.fullmatch(id):
        return hex.row, hex.column
    raise Refusal(
        "hexes_bad_id",
        "{field}: name a hex by capitals and a number, as in B7, or give both its column and its row. "
        "Its id may then have up to 20 letters, digits and signs among _,:+-",
        field=f"hexes.{shown(id)}",
    )


@lru_cache(maxsize=4096)
def _letters_and_number(id: str) -> tuple[int, int] | None:
    """A is 1, and AA follows Z."""
    if not (match := _LETTERS_AND_NUMBER.fullmatch(id)):
        return None
    count = 0
    for letter in match[1]:
        count = 26 * count + ord(letter) - ord("A") + 1
    return count, int(match[2])


def _require_one_grid(ids: dict[Place, str]) -> None:
    """Doubled coordinates add up to an even number on every hex, or to an odd one on every hex."""
    even, odd = ([id for (row, column), id in ids.items() if (row + column) % 2 == rest] for rest in (0, 1))
    if even and odd:
        fewer, more = sorted((odd, even), key=len)
        raise Refusal(
            "hexes_off_grid",
            "{field}: this hex is half a hex off the grid of {other}. If coordinates count whole hexes, "
            "give `shifted`.",
            field=f"hexes.{fewer[0]}",
            other=more[0],
        )
