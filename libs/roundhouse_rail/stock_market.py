"""The stock market's grid."""

from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_proto.rail.v1 import pieces_pb2

_ZONES = {"p": "par", "y": "yellow", "o": "orange", "b": "brown", "e": "end"}


class Cell(NamedTuple):
    row: int
    column: int
    price: int
    zone: str | None

    @property
    def counts_for_limit(self) -> bool:
        return self.zone not in ("yellow", "orange", "brown")

    @property
    def limits_holdings(self) -> bool:
        return self.zone not in ("orange", "brown")

    def message(self) -> pieces_pb2.Cell:
        return pieces_pb2.Cell(row=self.row, column=self.column, price=self.price)


class Market:
    """Read from rows of prices. A letter after a price gives its zone, and a dot stands for no cell."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.cells = {
            (row, column): Cell(row, column, int(cell.rstrip("pyobe")), _ZONES.get(cell[-1]))
            for row, line in enumerate(rows)
            for column, cell in enumerate(line.split())
            if cell != "."
        }
        self.pars = {
            cell.price: cell for cell in sorted(self.cells.values(), key=_price) if cell.zone == "par"
        }
        """The cells in which a corporation can be founded, by price, lowest first."""


def _price(cell: Cell) -> int:
    return cell.price
