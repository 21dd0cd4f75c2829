"""The tiles and tokens on the map."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from roundhouse_proto.rail.v1 import pieces_pb2
from roundhouse_rail.board import Board
from roundhouse_rail.tiles import Tile


class Token(NamedTuple):
    owner: str
    """A corporation, or one of the board's markers."""
    hex: str
    city: int
    slot: int
    serial: int = 0
    """The order in which tokens first came onto the map. A token keeps its serial when it moves."""

    def message(self) -> pieces_pb2.Token:
        return pieces_pb2.Token(owner=self.owner, hex=self.hex, city=self.city, slot=self.slot)


@dataclass(eq=False, slots=True)
class Layout:
    """A map of tiles and tokens that is never changed. Copies of a state share one, and it keys caches."""

    board: Board
    tiles: Mapping[str, tuple[str, int]]
    """The number and rotation of each laid tile, by hex."""
    faces: Mapping[str, Tile]
    """The track and stops on every hex, laid or printed."""
    tokens: tuple[Token, ...]
    """The tokens on the map, oldest first."""

    @classmethod
    def of(cls, board: Board, tiles: Mapping[str, tuple[str, int]], tokens: Iterable[Token]) -> "Layout":
        """The map with these tiles laid and these tokens placed."""
        faces = {
            id: board.face(*tiles[id]) if id in tiles else hex.printed for id, hex in board.hexes.items()
        }
        return cls(board, tiles, faces, tuple(tokens))

    def with_tile(self, hex: str, tile: str, rotation: int) -> "Layout":
        faces = {**self.faces, hex: self.board.face(tile, rotation)}
        return Layout(self.board, {**self.tiles, hex: (tile, rotation)}, faces, self.tokens)

    def without_tile(self, hex: str) -> "Layout":
        tiles = {other: laid for other, laid in self.tiles.items() if other != hex}
        return Layout(self.board, tiles, {**self.faces, hex: self.board.hexes[hex].printed}, self.tokens)

    def with_tokens(self, tokens: Iterable[Token]) -> "Layout":
        return Layout(
            self.board, self.tiles, self.faces, tuple(sorted(tokens, key=lambda token: token.serial))
        )

    def stations(self, owner: str) -> list[Token]:
        """The owner's tokens, oldest first, so the first is its home."""
        return [token for token in self.tokens if token.owner == owner]

    def on_hex(self, hex: str) -> list[Token]:
        return [token for token in self.tokens if token.hex == hex]

    def token(self, owner: str, hex: str) -> Token | None:
        """The owner's token on a hex, if any. A hex holds at most one token of each owner."""
        for token in self.tokens:
            if token.hex == hex and token.owner == owner:
                return token
        return None

    def blocking(self, runner: str) -> list[tuple[str, int]]:
        """The cities in which every slot holds the station of a corporation other than `runner`."""
        rivals: dict[tuple[str, int], int] = {}
        for owner, hex, city, _, _ in self.tokens:
            if owner != runner and owner not in self.board.markers:
                rivals[hex, city] = rivals.get((hex, city), 0) + 1
        return [
            (hex, city) for (hex, city), count in rivals.items() if count == self.faces[hex].stops[city].slots
        ]

    def copies_laid(self) -> Counter[str]:
        return Counter([tile for tile, _ in self.tiles.values()])
