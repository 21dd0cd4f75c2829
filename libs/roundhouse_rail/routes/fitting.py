"""Which tiles a position may have on a hex. Unlike an upgrade, this does not depend on what lay there."""

from roundhouse_rail.board import NEXT_COLOUR, Board, Hex
from roundhouse_rail.tiles import Tile


def fitting_tiles(board: Board, hex: Hex) -> dict[str, Tile]:
    """Every tile that a position may have on a hex, by its number and rotation, as in `57/1`."""
    return {
        f"{tile}/{rotation}": face
        for tile in board.tile_counts
        if suits(board.face(tile, 0), hex)
        for rotation in range(6)
        if (face := board.face(tile, rotation)).edges <= hex.open_edges
    }


def suits(face: Tile, hex: Hex) -> bool:
    """Whether the tile matches the hex in colour, label and stops, whatever its rotation."""
    printed = hex.printed
    if face.label != printed.label or not _comes_after(face.colour, printed.colour):
        return False
    # A label fixes the cities, even where they merge.
    merged = face.label is not None and len(face.stops) < len(printed.stops)
    return merged or [stop.kind for stop in face.stops] == [stop.kind for stop in printed.stops]


def every_face(board: Board) -> list[Tile]:
    """Each printed hex and each tile, unrotated."""
    return [*(hex.printed for hex in board.hexes.values()), *(board.face(id, 0) for id in board.tile_counts)]


def _comes_after(colour: str, other: str) -> bool:
    return other in NEXT_COLOUR and (colour == NEXT_COLOUR[other] or _comes_after(colour, NEXT_COLOUR[other]))
