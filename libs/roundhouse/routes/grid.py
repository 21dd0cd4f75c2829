"""Where the hexes of a board lie on the page."""

from cmath import rect
from math import pi

from roundhouse_rail.board import Board
from roundhouse_rail.geometry import APOTHEM, RADIUS, Curve, curves, stop_centres
from roundhouse_rail.tiles import Tile


class Grid:
    """A tile's geometry is that of a flat hex. On a pointy map it is turned by half an edge."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._turn = rect(1, pi / 6) if board.pointy else 1
        self._reach = complex(APOTHEM, RADIUS) if board.pointy else complex(RADIUS, APOTHEM)
        self.corners = tuple(rect(RADIUS, pi / 3 + corner % 6 * pi / 3) * self._turn for corner in range(7))
        """Edge e runs from corner e to corner e + 1."""
        centres = [self.centre(hex) for hex in board.hexes]
        self.size = complex(max(at.real for at in centres), max(at.imag for at in centres)) + self._reach

    def centre(self, hex: str) -> complex:
        place = self.board.hexes[hex]
        across, down = (APOTHEM, 1.5 * RADIUS) if self.board.pointy else (1.5 * RADIUS, APOTHEM)
        return self._reach + complex(across * place.column, down * place.row)

    def turned(self, curve: Curve) -> Curve:
        pivot = None if curve.pivot is None else curve.pivot * self._turn
        return Curve(curve.start * self._turn, curve.end * self._turn, pivot)

    def curves(self, face: Tile) -> list[Curve]:
        return [self.turned(curve) for curve in curves(face)]

    def stop_centres(self, face: Tile) -> list[complex]:
        return [at * self._turn for at in stop_centres(face)]
