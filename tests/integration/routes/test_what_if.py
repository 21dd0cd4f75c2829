import pytest

import roundhouse
from roundhouse.client import Client, Refused
from roundhouse_kernel import json_codec
from roundhouse_proto.rail.v1 import view_pb2
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_proto.routes.v1.routes_pb2 import Position
from tests.support.engine.random_games import positions
from tests.support.routes.boards import PAST_ALTOONA, TO_IMABARI, TOWARDS_SASKATOON


@pytest.mark.parametrize("position", [TOWARDS_SASKATOON, PAST_ALTOONA, TO_IMABARI])
def test_the_gateway_ranks_a_position_as_the_library_does(position, platform):
    with Client(platform.url) as client:
        served = client.what_if(json_codec.from_document(position, Position()))
        with pytest.raises(Refused, match=r"^tiles\.E7"):
            client.what_if(Position(phase="2", corporation="CNR", tiles={"E7": "99/0"}))

    assert served == roundhouse.what_if(position)


def until_track(client, what_if):
    game = next(game for game, view in positions(seed=0) if view.state.step == view_pb2.STEP_TRACK)
    id = client.create_game("1882", 2, Options(bonus_share=game.view().state.bonus_share, what_if=what_if))
    with pytest.raises(Refused) as too_early:
        client.what_if(id)
    assert too_early.value.status == (409 if what_if else 403)
    version = client.game(id).version
    for batch in game._table.batches:
        if batch.move is not None:
            version = client.play(id, version, batch.move, batch.seat)
    return game, id, version


def test_a_ranked_build_can_be_posted_as_it_is(platform):
    with Client(platform.url) as client:
        game, id, version = until_track(client, what_if=True)

        ranking = client.what_if(id)

        assert ranking == game.what_if()
        assert client.play(id, version, ranking.builds[0].build.move) > version


def test_the_option_turns_it_off(platform):
    with Client(platform.url) as client:
        _, id, _ = until_track(client, what_if=False)

        with pytest.raises(Refused) as refusal:
            client.what_if(id)

        assert (refusal.value.status, refusal.value.code) == (403, "what_if_off")
        assert not client.game(id).state.rail.what_if
