"""`kill -9` of any one process loses no acknowledged move and applies none twice, and the game goes on."""

import os
import random
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from roundhouse.local import parts
from tests.support.hot_seat import HotSeat, kind
from tests.support.platform import Platform
from tests.support.waiting import eventually

PROCESSES = ("redis", parts.GATEWAY, *parts.SERVICES, *parts.WORKERS)
MOVE_THAT_NEEDS = {"market": "buy_share", "map": "lay_tile", "operations": "buy_train"}


@pytest.fixture(scope="module")
def doomed(tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("doomed")) as running:
        yield running


@pytest.fixture
def table(doomed):
    eventually(doomed.is_ready)
    table = HotSeat(doomed.url)
    table.play(moves=10)
    return table


def play_up_to(table, wanted):
    """The next move of this kind, or of any if there is none, chosen but not yet posted."""
    while wanted not in (None, kind((request := table.choose())["move"])):
        table.post(request)
    return request


@pytest.mark.parametrize("name", PROCESSES)
def test_a_move_whose_answer_was_lost_in_a_crash_is_not_made_again(doomed, table, name):
    request, key = play_up_to(table, MOVE_THAT_NEEDS.get(name)), uuid.uuid4().hex
    table.ask("POST", f"{table.path}/moves", key, json=request)

    doomed.kill(name)

    assert table.stored() == [*table.acknowledged, request["move"]]
    table.post(request, key)
    table.play(moves=10)
    assert table.stored() == table.acknowledged
    eventually(doomed.is_ready)


@pytest.mark.parametrize("name", ["redis", "gateway", *MOVE_THAT_NEEDS])
def test_a_move_caught_in_a_dying_process_is_made_once(doomed, table, name):
    request = play_up_to(table, MOVE_THAT_NEEDS.get(name))
    os.kill(doomed.pids[name], signal.SIGSTOP)

    with ThreadPoolExecutor() as pool:
        posting = pool.submit(table.post, request)
        caught = not wait([posting], timeout=0.3).done
        doomed.kill(name)
        posting.result()

    assert caught
    table.play(moves=10)
    assert table.stored() == table.acknowledged


def test_a_hand_over_to_a_service_that_dies_is_taken_up_by_its_successor(doomed, table):
    request = play_up_to(table, "run_trains")
    os.kill(doomed.pids["market"], signal.SIGSTOP)

    with ThreadPoolExecutor() as pool:
        posting = pool.submit(table.post, request)
        eventually(lambda: table.game()["status"] == "settling")
        doomed.kill("market")
        posting.result()

    table.play(moves=10)
    assert table.stored() == table.acknowledged


@pytest.mark.parametrize("name", ["lobby", "gateway", "redis"])
def test_a_game_whose_creation_is_caught_in_a_crash_is_created_once(doomed, table, name):
    game, key = {"title": "1882", "seats": [{"player": table.player}] * 2}, uuid.uuid4().hex
    os.kill(doomed.pids[name], signal.SIGSTOP)

    with ThreadPoolExecutor() as pool:
        creating = pool.submit(table.ask, "POST", "/v1/games", key, json=game)
        caught = not wait([creating], timeout=0.3).done
        doomed.kill(name)

    assert caught
    assert creating.result() == table.ask("POST", "/v1/games", key, json=game)


@pytest.mark.long
@pytest.mark.timeout(900)
def test_whole_games_survive_kills_at_random_moments(doomed):
    chance = random.Random(7)
    victims = chance.sample(PROCESSES * 5, k=len(PROCESSES) * 5)
    with ThreadPoolExecutor() as pool:
        while victims:
            eventually(doomed.is_ready)
            table = HotSeat(doomed.url, seed=len(victims))
            playing = pool.submit(table.play, moves=5000)
            while victims and not wait([playing], timeout=chance.uniform(0.05, 0.5)).done:
                doomed.kill(victims.pop())
                eventually(doomed.is_ready)
            playing.result()
            assert table.game()["finished"]
            assert table.stored() == table.acknowledged
