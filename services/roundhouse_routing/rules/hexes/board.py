"""A user's hexes, each with its place, its tile and its tokens."""

from msgspec import Struct

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import FLAT_OFFSETS, POINTY_OFFSETS
from roundhouse_rail.tiles import opposite
from roundhouse_routing.rules.hexes import form
from roundhouse_routing.rules.hexes.checks import hex_named, unknown_stop
from roundhouse_routing.rules.hexes.coordinates import Place, hexes_by_place, is_pointy
from roundhouse_routing.rules.hexes.tiles import Tile

_BLANK = Tile(form.Tile(), "")


class Hex(Struct):
    id: str
    place: Place
    given: form.Hex
    tile: Tile
    tokens: dict[int, list[form.Token]]
    """By the index of their stop."""


class Board:
    """The constructor refuses hexes, tiles and tokens that make no board."""

    def __init__(self, given: form.HexMap) -> None:
        if not given.corporation:
            raise Refusal("hexes_no_corporation", "corporation: name the owner whose trains run.")
        self.given = given
        self.pointy = is_pointy(given)
        self._offsets = POINTY_OFFSETS if self.pointy else FLAT_OFFSETS
        self._tiles: dict[str, Tile] = {}
        self._at = {place: self._hex(id, place) for place, id in hexes_by_place(given).items()}
        self.hexes = {hex.id: hex for hex in self._at.values()}
        for index, token in enumerate(given.tokens):
            self._place_token(token, f"tokens[{index}]")

    def beyond(self, hex: Hex, edge: int) -> Hex | None:
        """The hex that a train reaches by this edge: none at the map's rim, or at an impassable border."""
        (row, column), (down, right) = hex.place, self._offsets[edge]
        other = self._at.get((row + down, column + right))
        if other is None or edge in hex.given.impassable:
            return None
        return None if other.given.impassable and opposite(edge) in other.given.impassable else other

    def _hex(self, id: str, place: Place) -> Hex:
        given = self.given.hexes[id]
        return Hex(id, place, given, self._tile(id, given), {})

    def _tile(self, id: str, hex: form.Hex) -> Tile:
        if hex.stops or hex.paths:
            if hex.tile:
                raise Refusal(
                    "hexes_two_tiles",
                    "{field}: name a tile, or give stops and paths, but not both.",
                    field=f"hexes.{id}",
                )
            return Tile(hex, f"hexes.{id}")
        if not hex.tile:
            return _BLANK
        if hex.tile not in self._tiles:
            if hex.tile not in self.given.tiles:
                raise Refusal(
                    "hexes_unknown_tile",
                    "{field}: `tiles` has no {tile}.",
                    field=f"hexes.{id}.tile",
                    tile=repr(shown(hex.tile)),
                )
            self._tiles[hex.tile] = Tile(self.given.tiles[hex.tile], f"tiles.{shown(hex.tile)}")
        return self._tiles[hex.tile]

    def _place_token(self, token: form.Token, field: str) -> None:
        hex = hex_named(self.hexes, token.hex, f"{field}.hex")
        if not 0 <= token.stop < len(hex.tile.stops):
            raise unknown_stop(hex.id, f"{field}.stop")
        placed = hex.tokens.setdefault(token.stop, [])
        if len(placed) == hex.tile.stops[token.stop].slots:
            raise Refusal(
                "hexes_no_slot",
                "{field}: stop {stop} of {hex} has no slot left for this token.",
                field=field,
                stop=token.stop,
                hex=hex.id,
            )
        placed.append(token)
