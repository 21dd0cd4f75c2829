"""Standings as CSV."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction

from roundhouse_tournaments.scoring import RankedEntrant, TieBreak

FORMULA_STARTS = ("=", "+", "-", "@")

Cell = str | int | Fraction | None


def standings_csv(
    standings: Iterable[RankedEntrant],
    names: Mapping[str, str],
    tie_breaks: Sequence[TieBreak],
    withdrawn: Collection[str] = (),
    extra: Mapping[str, Mapping[str, Cell]] = {},
) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents.

    `names` is by entrant id. `extra` holds further columns, by their heading and then by entrant id.
    """
    sheet = io.StringIO()
    # Quoted text stays in its cell even where the spreadsheet also splits at semicolons.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    headings = ["rank", "name", "points", "games", *tie_breaks, "final_place", "entrant", "status"]
    writer.writerow([*headings, *map(as_text, extra)])
    for row in standings:
        figures = [_figure(row.points), row.games, *map(_figure, row.tie_breaks)]
        details = [row.final_place, as_text(row.entrant), "withdrawn" if row.entrant in withdrawn else ""]
        further = [_cell(column.get(row.entrant)) for column in extra.values()]
        writer.writerow([row.rank, as_text(names[row.entrant]), *figures, *details, *further])
    return sheet.getvalue().encode("utf-8-sig")


def _cell(value: Cell) -> str | float | None:
    if isinstance(value, str):
        return as_text(value)
    return _figure(value) if isinstance(value, Fraction) else value


def as_text(cell: str) -> str:
    """Escape a cell that starts like a formula, which a spreadsheet would run even in quotes."""
    runs = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if runs else cell


def _figure(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 4)
