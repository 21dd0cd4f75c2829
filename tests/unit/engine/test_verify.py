import random

import pytest

from roundhouse.titles import load_title
from roundhouse.verify import verify_game
from roundhouse_kernel.draws import seed_hash
from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_move
from roundhouse_proto.api.v1.games_pb2 import Fact, Game, Seat, Update
from roundhouse_proto.game.v1.game_pb2 import Event, Options


def history(seed):
    contents, chance = load_title("civilization"), random.Random(1)
    table = contents.set_up(2, contents.title.options(), seed)
    for _ in range(60):
        seat = table.turn.seats[0]
        table.play(seat, chance.choice(list(contents.rules["civilization"].moves(table.state, seat))).move)
    return [
        Update(
            version=version,
            move=None if batch.move is None else write_move(batch.seat, batch.move),
            facts=[Fact(event=wrap(Event, each)) for each in batch.events if contents.title.describe(each)],
        )
        for version, batch in enumerate(table.batches, 1)
    ]


def test_civilization_is_verified_only_against_the_seed_that_dealt_it():
    seed = bytes(32)
    game = Game(title="civilization", seats=[Seat(), Seat()], seed=seed.hex(), seed_hash=seed_hash(seed))

    assert verify_game(game, Options(), history(seed)) > 60
    with pytest.raises(Refusal, match="but the seed gives"):
        verify_game(game, Options(), history(b"x" * 32))
