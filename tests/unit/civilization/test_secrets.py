"""Two games that differ only in their secrets look the same, byte for byte."""

import pytest

from roundhouse_civilization.rules.title import TITLE
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PlaceTile
from tests.support.civilization.tables import table

OFFER = ["petra", "stonehenge", "colossus", "oracle"]
CAPITAL_TILE = [{"at": ["0,0"], "radius": 2, "tile": "home", "capital_tile": True}, {"at": ["-3,3"]}]


def shown(game, seats):
    """The view, every move and event with its line, and the turns."""
    seen = [TITLE.view(game.state, seats).SerializeToString()]
    for batch in game.game._table.batches:
        seen.append(batch.turn)
        if batch.move is not None and (move := TITLE.reveal(batch.move, seats)) is not None:
            seen.append(move.SerializeToString())
        for event in batch.events:
            if (event := TITLE.reveal(event, seats)) is not None:
                seen.append((event.SerializeToString(), TITLE.describe(event).english()))
    return seen


def game_pair(*players, **scenario):
    return (
        table(*players, **scenario, on_offer=OFFER, seed=1, coming_tiles=["5", "8"], dice=[1]),
        table(*players, **scenario, on_offer=OFFER, seed=2, coming_tiles=["14", "6"], dice=[6, 6]),
    )


@pytest.mark.parametrize("seats", [(), (0,), (0, 1)])
def test_nobody_sees_the_stack_the_decks_or_the_coming_dice(seats):
    one, other = (game.card("culture").space("1,0").finish() for game in game_pair())

    assert one.state.face_down != other.state.face_down
    assert shown(one, seats) == shown(other, seats)


def ways_to_put_back(one, other):
    """The two games after each sequence of equal answers that lays no tile, up to the end of the turn."""
    yield one, other
    if one.seat == 0 and not one.offered(PlaceTile):
        for moves in zip(one.offered(), other.offered(), strict=True):
            pair = [type(game)(game.game.copy()).play(m) for game, m in zip((one, other), moves, strict=True)]
            if not any(event.lands for game in pair for event in game.events(events.MapGrew)):
                yield from ways_to_put_back(*pair)


def test_only_its_owner_sees_what_astronomy_draws():
    players = (
        {"capital": "0,0", "row": ["astronomy", "culture", "economy", "industry", "military"]},
        {"capital": "-3,3"},
    )
    games = game_pair(*players, meadow=False, spaces=CAPITAL_TILE)
    hands = set()

    for one, other in ways_to_put_back(*(game.card("astronomy") for game in games)):
        hands.add((*one.view(0).drawn_tiles,))
        assert shown(one, ()) == shown(other, ())
        assert shown(one, (1,)) == shown(other, (1,))

    assert ("5", "8") in hands
