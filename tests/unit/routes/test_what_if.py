from itertools import chain

import pytest

import roundhouse
from roundhouse_kernel import json_codec
from roundhouse_kernel.envelope import unwrap
from roundhouse_proto.rail.v1 import view_pb2
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from tests.support.engine.random_games import positions
from tests.support.routes.boards import TITLES, TOWARDS_SASKATOON


def best_after(game, move):
    """The most that the corporation can earn once the move is really played and any tokens are put back."""
    trial, before = game.copy(), Position.from_state(game._table.state)
    trial.play(move)
    if trial.view().state.step == view_pb2.STEP_PUT_BACK:
        return max(best_after(trial, way) for way in trial.moves() if way.kind == "place_token")
    state = trial._table.state
    tiles = {hex: f"{tile}/{rotation}" for hex, (tile, rotation) in state.tiles.items()}
    tokens = [(token.hex, token.city, token.owner) for token in state.tokens]
    document = json_codec.to_document(before.message()) | {"tiles": tiles}
    document["tokens"] = [dict(zip(("hex", "city", "owner"), token, strict=True)) for token in tokens]
    return solve(Position.from_json(document)).revenue


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.long)])
def test_in_a_game_every_listed_build_is_ranked_by_what_playing_it_allows(title, to_the_end):
    checked = 0
    for game, view in chain(positions(2, title), positions(3, title)):
        building = view.state.step in (view_pb2.STEP_TRACK, view_pb2.STEP_TOKEN)
        # A build that ends the turn's building could let another corporation place its home.
        if not building or not game._table.state.operator.trains or not game.what_if().current.revenue:
            continue
        ranked = {str(unwrap(each.build.move)): each.run.revenue for each in game.what_if().builds}
        for move in view.moves:
            if move.kind == "lay_tile" or (move.kind == "place_token" and not move.message.neutral):
                assert ranked[str(move.message)] == best_after(game, move)
                checked += 1
        assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
        if checked > 300 and not to_the_end:
            break
    assert checked > 300


def test_a_station_that_gives_a_second_train_a_route_is_worth_that_route():
    position = TOWARDS_SASKATOON | {
        "trains": ["2", "2"],
        "tiles": {"E7": "8/4", "G7": "57/0", "I7": "8/3", "J8": "57/2"},
    }

    gains = {each.build.label: each.gain for each in roundhouse.what_if(position).builds}

    assert gains["Place a station on G7, city 0, for $40"] == 40


def test_a_lifted_station_counts_in_the_better_city_of_tile_59():
    tokens = [{"hex": "M11", "city": 0, "owner": "GT"}]
    ranking = roundhouse.what_if({"phase": "3", "corporation": "GT", "trains": ["2"], "tokens": tokens})

    by_rotation = {each.build.move.rail.lay_tile.rotation: each.run.revenue for each in ranking.builds}

    # USA lies beyond edge 0, where rotation 0 puts the first city and rotation 4 the second.
    assert by_rotation[0] == by_rotation[4] == 70
