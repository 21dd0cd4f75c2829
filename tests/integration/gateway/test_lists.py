"""Lists of games, and their index."""

import os
import signal
from contextlib import closing

import pytest
from redis import Redis

from roundhouse.local.folder import DataFolder
from roundhouse_eventstore.keys import PARTITIONS, Keys
from tests.support.gateway.visitor import PASS, Visitor, refusal
from tests.support.platform import Platform
from tests.support.waiting import eventually


def test_my_games_come_newest_first_a_page_at_a_time(visitor):
    cora = visitor("Cora")
    games = [cora.create(cora, cora) for _ in range(5)]
    eventually(lambda: cora.games("mine") == games[::-1])

    first = cora.read("/v1/games", list="mine", limit=3)
    cora.create(cora, cora)
    second = cora.read("/v1/games", list="mine", limit=2, cursor=first["next_cursor"])

    assert [f"/v1/games/{game['id']}" for game in first["games"] + second["games"]] == games[::-1]
    assert second["next_cursor"] == ""
    assert first["games"][0]["seats"][0]["name"] == "Cora"


def test_my_turn_follows_each_move_at_once(visitor):
    cora, dev = visitor("Cora"), visitor("Dev")
    older, newer = cora.create(cora, dev), cora.create(cora, dev)
    for game in older, newer:
        dev.post(f"{game}/accept").raise_for_status()
    eventually(lambda: cora.games("my_turn") == [newer, older])
    assert cora.games("my_turn", limit=1) == [newer, older]

    cora.move(newer, PASS).raise_for_status()

    assert (cora.games("my_turn", limit=1), dev.games("my_turn")) == ([older], [newer])


def test_a_game_is_open_then_to_watch_then_only_its_players(visitor, anonymous):
    cora = visitor("Cora")
    hidden = cora.create(cora, cora, private=True)
    game = cora.create(seats=[{"player": cora.id}, {"open": True}])
    eventually(lambda: game in anonymous.games("open") and hidden in cora.games("mine"))

    cora.post(f"{game}/join", json={"seat": 1}).raise_for_status()
    assert game not in anonymous.games("open")
    eventually(lambda: game in anonymous.games("watch"))
    assert hidden not in anonymous.games("watch")

    cora.end(game)
    assert game not in anonymous.games("watch")
    assert cora.games("mine") == [game, hidden]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"list": "all"}, (422, "unknown_list")),
        ({"list": "mine"}, (401, "list_needs_token")),
        ({"limit": 0}, (422, "list_size")),
        ({"limit": 101}, (422, "list_size")),
        ({"cursor": "next"}, (422, "bad_list_cursor")),
    ],
)
def test_a_list_that_cannot_be_given_is_refused(anonymous, query, expected):
    assert refusal(anonymous.get("/v1/games", params=query)) == expected


@pytest.mark.long
def test_lists_come_back_after_their_index_is_deleted_and_the_lobby_killed(tmp_path, redis_url):
    with (
        Platform(tmp_path, ROUNDHOUSE_REDIS_URL=redis_url) as platform,
        closing(Visitor(platform.url, "Anna")) as anna,
        Redis.from_url(redis_url) as redis,
    ):
        playing = anna.create(anna, anna)
        waiting = anna.create(seats=[{"player": anna.id}, {"open": True}])
        expected = {"mine": [waiting, playing], "my_turn": [playing], "open": [waiting], "watch": [playing]}
        eventually(lambda: {name: anna.games(name) for name in expected} == expected)
        keys = Keys(DataFolder(platform.data).key_prefix())

        os.kill(platform.pids["lobby"], signal.SIGSTOP)
        index = [
            key(partition) for key in (keys.list_index, keys.list_members) for partition in range(PARTITIONS)
        ]
        assert redis.delete(*index) > PARTITIONS
        platform.kill("lobby")

        eventually(lambda: anna.get("/v1/games").status_code == 200)
        eventually(lambda: {name: anna.games(name) for name in expected} == expected)
