"""Where the hexes of a board lie on the page."""

from cmath import rect
from collections.abc import Mapping
from math import pi

from roundhouse_rail.board import Board
from roundhouse_rail.geometry import APOTHEM, RADIUS, Curve, curves, stop_centres
from roundhouse_rail.tiles import Tile


class Grid:
    """A tile's geometry is that of a flat hex. On a pointy map it is turned by half an edge."""

    def __init__(self, places: Mapping[str, tuple[int, int]], pointy: bool) -> None:
        """`places` has the row and column of each hex, in doubled coordinates."""
        self.pointy = pointy
        self._places = places
        self._top = min((row for row, _ in places.values()), default=0)
        self._left = min((column for _, column in places.values()), default=0)
        self._turn = rect(1, pi / 6) if pointy else 1
        self._reach = complex(APOTHEM, RADIUS) if pointy else complex(RADIUS, APOTHEM)
        self.corners = tuple(rect(RADIUS, pi / 3 + corner % 6 * pi / 3) * self._turn for corner in range(7))
        """Edge e runs from corner e to corner e + 1."""
        centres = [self.centre(hex) for hex in places] or [self._reach]
        self.size = complex(max(at.real for at in centres), max(at.imag for at in centres)) + self._reach

    @classmethod
    def of(cls, board: Board) -> "Grid":
        return cls({id: (hex.row, hex.column) for id, hex in board.hexes.items()}, board.pointy)

    def centre(self, hex: str) -> complex:
        row, column = self._places[hex]
        across, down = (APOTHEM, 1.5 * RADIUS) if self.pointy else (1.5 * RADIUS, APOTHEM)
        return self._reach + complex(across * (column - self._left), down * (row - self._top))

    def point(self, at: complex) -> complex:
        return at * self._turn

    def turned(self, curve: Curve) -> Curve:
        pivot = None if curve.pivot is None else curve.pivot * self._turn
        return Curve(curve.start * self._turn, curve.end * self._turn, pivot)

    def curves(self, face: Tile) -> list[Curve]:
        return [self.turned(curve) for curve in curves(face)]

    def stop_centres(self, face: Tile) -> list[complex]:
        return [self.point(at) for at in stop_centres(face)]
