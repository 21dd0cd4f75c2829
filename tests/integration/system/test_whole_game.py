"""A game from its first bid to its end, through every process."""

import pytest

from tests.support.hot_seat import HotSeat, kind


@pytest.mark.long
def test_a_game_is_played_to_its_end_from_the_move_list(platform):
    table = HotSeat(platform.url, players=4)

    table.play(moves=5000)

    game = table.game()
    assert (game["status"], game["finished"], game["to_act"]) == ("finished", True, [])
    assert {"bid", "found", "lay_tile", "buy_train", "run_trains"} <= set(map(kind, table.acknowledged))
    assert table.stored() == table.acknowledged
    assert [update["version"] for update in table.events()] == list(range(1, game["version"] + 1))
