"""Which tile may replace which, and where the tokens on it go."""

from functools import cache
from itertools import permutations

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import NEXT_COLOUR, Board, Hex
from roundhouse_rail.terms import colour_term
from roundhouse_rail.tiles import Tile


@cache
def replacements(board: Board, hex: str, old: Tile) -> tuple[tuple[str, int, Tile], ...]:
    """Every tile number, rotation and face that may replace `old` on this hex, special tiles included."""
    candidates = (
        (tile, rotation, board.face(tile, rotation)) for tile in board.tile_counts for rotation in range(6)
    )
    colour = NEXT_COLOUR.get(old.colour)
    return tuple(
        lay
        for lay in candidates
        if lay[2].colour == colour and not fit_refusal(board.hexes[hex], old, lay[2])
    )


def fit_refusal(hex: Hex, old: Tile, new: Tile) -> Refusal | None:
    if old.colour not in NEXT_COLOUR:
        return Refusal(
            "hex_final",
            "{hex} is {colour}, and takes no further tile.",
            hex=hex.id,
            colour=colour_term(old.colour),
        )
    if new.colour != NEXT_COLOUR[old.colour]:
        return Refusal(
            "wrong_colour",
            "The next tile on {hex} must be {colour}.",
            hex=hex.id,
            colour=colour_term(NEXT_COLOUR[old.colour]),
        )
    if new.label != old.label:
        return Refusal(
            "wrong_label", "A tile with a label goes only on a hex with that label, which takes no other."
        )
    if not _cities_merge(old, new) and [stop.kind for stop in new.stops] != [stop.kind for stop in old.stops]:
        return Refusal("wrong_stops", "The tile must have the same cities and towns as {hex}.", hex=hex.id)
    if not new.edges <= hex.open_edges:
        return Refusal(
            "track_off_map",
            "Track may not point off the map, at an impassable side, or at a blank side of a grey, "
            "red or blue hex.",
        )
    plain_track_kept = all(set(old.onward[edge]) <= set(new.onward[edge]) for edge in range(6))
    if not plain_track_kept or _matching_stops(old, new) is None:
        return Refusal("track_lost", "An upgrade must keep all the old track, and each city's connections.")
    return None


def cities_after_upgrade(old: Tile, new: Tile) -> tuple[int, ...] | None:
    """For each city of the old tile, the city of the new one that takes its tokens.

    Tokens follow their city's track. For two printed cities without track the result is None:
    their tokens come off the map, and the player chooses their cities.
    """
    return None if len(old.stops) > 1 and not old.edges else _matching_stops(old, new)


def _matching_stops(old: Tile, new: Tile) -> tuple[int, ...] | None:
    """For each old stop, the new one that keeps its connections; None if there is no such match."""
    candidates = [(0, 0)] if _cities_merge(old, new) else permutations(range(len(new.stops)))
    for stops in candidates:
        if all(set(exits) <= set(new.exits[stop]) for exits, stop in zip(old.exits, stops, strict=True)):
            return stops
    return None


def _cities_merge(old: Tile, new: Tile) -> bool:
    """A label fixes a tile's cities, even where two become one."""
    return old.label is not None and (len(old.stops), len(new.stops)) == (2, 1)
