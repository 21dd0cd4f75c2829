"""How price markers move. Each function returns no event when the marker stays."""

from roundhouse_proto.rail.v1.events_pb2 import PriceMoved
from roundhouse_rail.state import Corporation, State

_RIGHT, _LEFT, _UP, _DOWN = (0, 1), (0, -1), (-1, 0), (1, 0)


def after_payout(state: State, corporation: Corporation) -> list[PriceMoved]:
    return _move(state, corporation, _RIGHT, _UP)


def after_withholding(state: State, corporation: Corporation) -> list[PriceMoved]:
    return _move(state, corporation, _LEFT, _DOWN)


def after_selling_out(state: State, corporation: Corporation) -> list[PriceMoved]:
    return _move(state, corporation, _UP)


def after_sale(state: State, corporation: Corporation, shares: int) -> list[PriceMoved]:
    """The price drops a row for each share sold, but no further than the bottom of its column."""
    return _move(state, corporation, *((rows, 0) for rows in range(shares, 0, -1)))


def _move(state: State, corporation: Corporation, *directions: tuple[int, int]) -> list[PriceMoved]:
    """Move the marker in the first of these directions that leads to a cell."""
    assert corporation.cell is not None
    for down, right in directions:
        if cell := state.spec.board.market.cells.get(
            (corporation.cell.row + down, corporation.cell.column + right)
        ):
            return [PriceMoved(corporation=corporation.id, cell=cell.message())]
    return []
