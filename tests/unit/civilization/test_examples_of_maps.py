"""Worked examples of laying tiles. The number is the example's."""

from roundhouse_civilization.rules.board import MAP_DATA, Placement
from roundhouse_civilization.rules.core.map_setup import lay_capital_tile
from roundhouse_civilization.rules.core.steps import options_of
from roundhouse_civilization.rules.hexes import read_space
from tests.support.civilization.tables import space_text, table


def test_e4_other_capital_tiles_do_not_count_among_a_capital_tiles_contacts():
    plan = MAP_DATA["ready_made"]["2"]
    first, second = (tile for tile, *_ in plan["capitals"])
    laid = [*plan["core"], (first, "A", (-3, 1), 0)]
    star = space_text(Placement("A", (-3, 1), 0).star(first))
    game = table(
        {"capital": star},
        {"capital": "20,20"},
        meadow=False,
        tiles=[
            {"tile": tile + side, "at": space_text(tuple(at)), "rotation": turn}
            for tile, side, at, turn in laid
        ],
        spaces=[
            *({"at": [space_text(tuple(fort))], "fort": True} for fort in plan["forts"]),
            {"at": ["20,20"], "tile": second, "capital_tile": True},
        ],
    )

    def may_lay(way):
        offered = (
            one.move.placement for one in options_of(game.state, lay_capital_tile(1, way.star(second)))
        )
        return way in [(one.side, read_space(one.anchor), one.rotation) for one in offered]

    assert not may_lay(Placement("A", (-2, 4), 5))
    assert may_lay(Placement("A", (2, -4), 0))


def test_e27_a_tile_that_fits_nowhere_goes_on_top_and_the_movement_is_spent():
    game = table({"row": ["foreign_trade"], "caravans": ["-5,0"]}, ready_made=True)
    *others, bottom = game.state.stack
    board = game.state.board
    game.card("economy").option("explore")
    assert (game.state.stack, game.state.board) == ((bottom, *others), board)
    assert (game.step, game.state.task_stack[-1].arguments["count"], game.ids()) == ("travel", 2, set())
