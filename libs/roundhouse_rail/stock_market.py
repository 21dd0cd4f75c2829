"""The stock market's grid."""

from typing import NamedTuple

from roundhouse_proto.rail.v1 import pieces_pb2

_ZONES = {"p": "par", "y": "yellow", "o": "orange", "b": "brown", "e": "end"}
_GRID = """
    76  82  90  100p 112 126 142 160 180 200 225 250 275 300 325 350e
    70  76  82  90p  100 112 126 142 160 180 200 220 240 260 280 300
    65  70  76  82p  90  100 111 125 140 155 170 185 200
    60y 66  71  76p  82  90  100 110 120 130
    55y 62  67  71p  76  82  90  100
    50y 58y 65  67p  71  75  80
    45o 54y 63  67   69  70
    40o 50y 60y 67   68
    30b 40o 50y 60y
    20b 30b 40o 50y
    10b 20b 30b 40o
"""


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


CELLS = {
    (row, column): Cell(row, column, int(cell.rstrip("pyobe")), _ZONES.get(cell[-1]))
    for row, line in enumerate(_GRID.strip().splitlines())
    for column, cell in enumerate(line.split())
}
PAR_CELLS = {cell.price: cell for cell in reversed(CELLS.values()) if cell.zone == "par"}
"""The cells in which a corporation can be founded, by price, lowest first."""
