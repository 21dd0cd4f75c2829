import asyncio
from dataclasses import replace

import httpx
import pytest

from roundhouse_bots.service.bot_seats import BotSeats
from roundhouse_eventstore.servicers import RulesService
from tests.support.runtime import relay
from tests.support.waiting import eventually


@pytest.fixture
def anna(platform):
    with httpx.Client(base_url=f"{platform.url}/v1", trust_env=False, timeout=30) as http:
        guest = http.post("/players", json={"name": "Anna"}).json()
        http.headers["Authorization"] = f"Bearer {guest['token']}"
        http.seat = {"player": guest["id"]}
        yield http


def table(anna, *seats):
    created = anna.post("/games", json={"title": "1882", "seats": seats}).raise_for_status()
    return f"/games/{created.json()['id']}"


def annas_turn(anna, game):
    return eventually(lambda: (listed := anna.get(f"{game}/moves").json())["moves"] and listed)


def test_bots_move_when_it_is_their_turn_and_wait_when_it_is_not(anna):
    game = table(anna, {"bot": "random"}, anna.seat, {"bot": "random"})
    for _ in range(10):
        listed = annas_turn(anna, game)
        move = {"version": listed["version"], "move": listed["moves"][0]["move"]}
        anna.post(f"{game}/moves", json=move).raise_for_status()
    movers = [each["move"]["seat"] for each in anna.get(f"{game}/events").json()["events"] if "move" in each]
    assert set(movers) == {0, 1, 2}
    assert movers.count(1) == 10


def test_bots_agree_when_every_human_votes_to_end(anna):
    game = table(anna, anna.seat, {"bot": "random"}, {"bot": "random"})
    vote = {"version": annas_turn(anna, game)["version"], "move": {"rail": {"vote_to_end": {"agree": True}}}}
    anna.post(f"{game}/moves", json=vote).raise_for_status()
    assert eventually(lambda: anna.get(game).json()["finished"])


@pytest.mark.anyio
async def test_a_bot_woken_again_while_it_thinks_takes_up_its_turn_once(services):
    looks = []

    def view(state, seats):
        looks.append(seats)
        return relay.TITLE.view(state, seats)

    await services.start(RulesService(relay.FOLD, relay.OPERATIONS, replace(relay.TITLE, view=view)))
    await services.create("bot:random", "anna")
    bots = BotSeats(services.log, services.channels)
    await asyncio.gather(*(bots.play("g") for _ in range(5)))
    assert looks == [(0,)]
    assert (await services.settled(2)).version == 3
