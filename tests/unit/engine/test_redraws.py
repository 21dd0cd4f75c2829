"""What a redraw may change, and what it must leave."""

from roundhouse.titles import load_title
from roundhouse_civilization.rules.components import WONDERS
from roundhouse_proto.civilization.v1.events_pb2 import TileDrawn, TileReturned, WonderRevealed
from roundhouse_proto.rail.v1.events_pb2 import ExtraTrainSettled

SEED = bytes(32)


def set_up(title):
    return load_title(title).set_up(3, load_title(title).title.options(), SEED)


def redraws(title, table):
    return [
        event for salt in range(60) for event in load_title(title).title.redraw(table.state, SEED, str(salt))
    ]


def test_the_stack_is_shuffled_but_for_the_tiles_that_a_player_put_back():
    table = set_up("civilization")
    top, bottom = table.state.stack[:-3:-1]
    drawn = [TileDrawn(tile=top), TileDrawn(tile=bottom)]
    table.add([*drawn, TileReturned(tile=top, to_top=True), TileReturned(tile=bottom)])

    stacks = [each.stack for each in redraws("civilization", table)]

    assert {(stack[0], stack[-1]) for stack in stacks} == {(top, bottom)}
    assert all(sorted(stack) == sorted(table.state.stack) for stack in stacks)
    assert len({stack[-2] for stack in stacks}) > 5


def test_any_unseen_wonder_of_the_era_may_come_next_and_no_seen_one():
    table = set_up("civilization")
    first = WONDERS[table.state.face_down[0]]
    table.add([WonderRevealed(type=first.type, wonder=table.state.face_down[0])])
    state = table.state

    decks = [each.wonders for each in redraws("civilization", table)]

    def pattern(deck):
        return [(WONDERS[id].type, WONDERS[id].era) for id in deck]

    unseen = {id for id in WONDERS if pattern([id]) == pattern(state.face_down[:1])} - state.seen_wonders
    assert {deck[0] for deck in decks} == unseen > set(state.face_down) & unseen
    assert all(pattern(deck) == pattern(state.face_down) for deck in decks)
    assert all(len(set(deck) - state.seen_wonders) == len(deck) for deck in decks)


def test_the_rebellion_hides_only_in_a_train_that_is_not_ruled_out():
    def trains():
        return {each.train for each in redraws("1882", table)}

    table = set_up("1882")
    state = table.state
    assert trains() == set("3456")
    state.depot = state.depot[state.depot.index("3") + 1 :]
    assert trains() == set("456")
    table.add([ExtraTrainSettled(train="3")])
    assert trains() == set("456")
    state.own = state.own._replace(rebellion_hidden=False)
    assert trains() == set()
