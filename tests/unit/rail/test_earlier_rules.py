"""Games from the first release, which allowed a train below the minimum price after an emergency sale."""

import json

import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse.verify import verify_game
from roundhouse_kernel.draws import seed_hash
from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_move
from roundhouse_proto.api.v1.games_pb2 import Fact, Game, Seat, Update
from roundhouse_proto.game.v1.game_pb2 import Event, Options
from roundhouse_proto.rail.v1.moves_pb2 import BuyTrain
from tests.support.rail.old_export import OLD


def changed(export, **fields):
    return json.dumps(json.loads(export) | fields).encode()


def test_its_export_opens_whole_and_can_be_exported_and_opened_again():
    again = roundhouse.import_game(roundhouse.import_game(OLD).export()).export()

    assert json.loads(again)["actions"] == json.loads(OLD)["actions"]
    assert json.loads(again)["actions"][-1]["price"] == 4


def test_play_after_the_import_follows_todays_rule():
    *earlier, last = json.loads(OLD)["actions"]
    game, train = roundhouse.import_game(changed(OLD, actions=earlier)), last["variant"]
    seller = next(each.id for each in game.view().state.corporations if train in each.trains)

    with pytest.raises(Refusal) as refused:
        game.play(BuyTrain(train=train, seller=seller, price=4))
    assert refused.value.code == "sale_not_needed"


def test_the_same_action_is_refused_in_any_other_export():
    actions = json.loads(OLD)["actions"]
    todays = roundhouse.import_game(changed(OLD, actions=actions[:-1])).export()

    for export in changed(OLD, id=12345), changed(todays, actions=actions):
        with pytest.raises(Refusal, match=rf"Action {len(actions)} .*sale_not_needed"):
            roundhouse.import_game(export)


def test_its_stored_moves_can_be_verified():
    contents, seed = load_title("1882"), bytes(32)
    export = contents.title.read(OLD)
    table = contents.set_up(3, export.options, seed)
    export.play(table)
    history = [
        Update(
            version=version,
            move=None if batch.move is None else write_move(batch.seat, batch.move),
            facts=[Fact(event=wrap(Event, each)) for each in batch.events if contents.title.describe(each)],
        )
        for version, batch in enumerate(table.batches, 1)
    ]
    game = Game(title="1882", seats=[Seat()] * 3, seed=seed.hex(), seed_hash=seed_hash(seed))

    checked = verify_game(game, wrap(Options, export.options), history)

    assert checked == sum(len(update.facts) for update in history)
