"""`kill -9` of any one process loses no acknowledged move and applies none twice, and the game goes on."""

import os
import random
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial

import pytest

from roundhouse.local import parts
from roundhouse_runtime.settings import SERVICES
from tests.support.hot_seat import HotSeat, kind
from tests.support.platform import Platform
from tests.support.waiting import eventually

PROCESSES = ("redis", parts.GATEWAY, *SERVICES, "bots", "routing")
ON_THE_PATH = ("redis", parts.GATEWAY, "market")
"""The parts that a move in the auction passes through."""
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
    """The next move of this kind, or of any kind for None, chosen but not yet posted."""
    while wanted not in (None, kind((request := table.choose())["move"])):
        table.post(request)
    return request


@contextmanager
def frozen_then_killed(platform, name):
    """Whatever is sent to the process meanwhile is under way when it dies."""
    os.kill(platform.pids[name], signal.SIGSTOP)
    try:
        yield
    finally:
        platform.kill(name)


def caught_in_a_crash(platform, name, request):
    """The answer that the request gets in the end."""
    with ThreadPoolExecutor() as pool, frozen_then_killed(platform, name):
        answer = pool.submit(request)
        assert not wait([answer], timeout=0.3).done
    return answer.result()


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.long] * (name not in ON_THE_PATH)) for name in PROCESSES]
)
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

    caught_in_a_crash(doomed, name, lambda: table.post(request))

    table.play(moves=10)
    assert table.stored() == table.acknowledged


def test_a_hand_over_to_a_service_that_dies_is_taken_up_by_its_successor(doomed, table):
    play_up_to(table, "buy_share")

    # The last pass of the stock round is the market's to store. What follows is for operations to do.
    with frozen_then_killed(doomed, "operations"):
        answers = (table.post(table.choose(only="pass_turn")) for _ in range(4))
        assert any(answer["settling"] for answer in answers)

    table.play(moves=10)
    assert table.stored() == table.acknowledged


def test_a_creation_caught_in_a_dying_lobby_makes_one_game(doomed, table):
    game = {"title": "1882", "seats": [{"player": table.player}] * 2}
    create = partial(table.ask, "POST", "/v1/games", uuid.uuid4().hex, json=game)

    assert caught_in_a_crash(doomed, "lobby", create)["id"] == create()["id"]


def test_a_run_is_still_found_when_the_routing_worker_dies_with_the_request(doomed):
    eventually(doomed.is_ready)
    table = HotSeat(doomed.url, seed=2)  # Another game than the other tests play, so no run is cached.
    with frozen_then_killed(doomed, "routing"):
        table.post(play_up_to(table, "run_trains"))

    table.post(play_up_to(table, "run_trains"))
    assert table.stored() == table.acknowledged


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
