from collections import Counter

import pytest

import roundhouse
from roundhouse_civilization.rules import task_runner
from roundhouse_civilization.rules.components import WONDERS
from roundhouse_civilization.rules.core.map_setup import make_map
from roundhouse_civilization.rules.core.steps import BatchBuilder
from roundhouse_civilization.rules.hexes import around, next_to
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.situations import land, types
from tests.support.civilization.tables import Table, at, table


def new_table(players, **options):
    return Table(roundhouse.new_game("civilization", players, 3, **options))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_ready_made_game_starts_with_capitals_forts_decks_and_no_holes(players):
    game = new_table(players, map="ready_made")
    state = game.state
    assert (len(state.cities), len(state.board.forts), state.board.holes()) == (players, players, [])
    assert len(state.stack) == (14 if players <= 3 else 12)
    assert state.barbarians == state.board.icons
    assert len(set(state.victory_cards) - {"fortified", "expeditionary"}) == 3
    assert {WONDERS[id].era for id in state.on_offer.values()} == {"ancient"}
    assert Counter(WONDERS[id].era for id in state.face_down) == {"ancient": 4, "medieval": 8, "modern": 12}
    assert (game.seat, game.step, set(state.figures.values())) == (state.first, "choose_card", {None})
    assert {types(game, seat)[0] for seat in range(players)} == {"growth"}


@pytest.mark.parametrize("players", [2, 4])
def test_players_place_all_forts_and_then_all_capitals_in_turn_order(players):
    game, asked = new_table(players), []
    core = set(game.state.board.lands)
    assert len(core) == 10 * players
    while game.step != "choose_card":
        if game.step == "place_fort":
            barred = {*game.state.board.forts, *game.state.board.city_states.values()}
            for site in map(at, game.spaces()):
                assert len(core.intersection(around(site))) >= 2
                assert barred.isdisjoint(around(site))
        if game.step != "lay_capital_tile":
            asked.append((game.step, game.seat))
        game.play(game.offered()[0])
    board, order = game.state.board, game.state.clockwise_from(game.state.first)
    assert asked == [(step, seat) for step in ("place_fort", "site_capital") for seat in order]
    assert all(len(next_to(board.tile_of(city)) & {*core, *board.forts}) >= 4 for city in game.state.cities)
    assert board.holes() == []


def test_the_map_is_taken_up_again_when_a_capital_tile_has_no_place():
    # Two core spaces and two forts are four contacts, but no tile can touch them all.
    spaces = [land("grassland", "0,0", "1,0"), *({"at": [fort], "fort": True} for fort in ("1,-1", "0,1"))]
    spaces.append({"at": ["9,9"], "capital_tile": True})
    play = BatchBuilder(table({"capital": "9,9"}, {"capital": "0,0"}, meadow=False, spaces=spaces).state)
    play.apply([events.CityRemoved(seat=1, space={"q": 0, "r": 0})])
    play.apply([make_map()])
    task_runner.run_until_decision(play)
    assert (set(play.state.board.lands), play.state.cities) == ({(0, 0), (1, 0)}, {})
    assert (play.task_stack[-1].step, play.task_stack[-1].arguments["seat"]) == ("place_fort", 0)


@pytest.mark.parametrize(
    ("reading", "space", "allowed"),
    [
        ("capital_tile", "6,0", True),
        ("capital_tile", "5,0", False),
        ("capital_tile", "0,6", False),
        ("any_edge", "0,6", True),
        ("any_edge", "5,0", False),
        ("any_edge", "-6,0", False),
    ],
)
def test_where_a_figure_may_explore_from(reading, space, allowed):
    spaces = [{"at": ["6,0", "5,0"], "capital_tile": True}]
    game = table({"capital": "-6,0", "caravans": [space]}, spaces=spaces, explore_from=reading)
    assert ("explore" in game.card("economy").ids()) == allowed


def test_nobody_explores_with_an_empty_stack():
    assert not table({"caravans": ["6,-3"]}, explore_from="any_edge", stack_size=0).card("economy").ids()


def test_exploring_lays_the_bottom_tile_and_fills_holes_with_water():
    moat = [f"{q},{r}" for q, r in around((20, 0))]
    game = table({"caravans": ["6,-3"]}, spaces=[land("hills", *moat)], explore_from="any_edge")
    *others, bottom = game.state.stack
    game.card("economy").option("explore")
    assert not game.offered(moves.Done)
    lands = game.tile().state.board.lands
    new = {space for space in lands if lands[space].tile == bottom}
    assert (len(new), game.state.stack, lands[20, 0].terrain) == (10, tuple(others), "water")
    assert (6, -3) in next_to(new)
    assert (game.figures("caravan"), game.ids()) == (["6,-3"], set())
