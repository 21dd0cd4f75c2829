import asyncio
from dataclasses import replace

import httpx
import pytest

import roundhouse
from roundhouse.bots import BOTS
from roundhouse.bots.standard import StandardBot
from roundhouse.titles import load_title
from roundhouse_bots.service.bot_seats import BotSeats
from roundhouse_eventstore.servicers import RulesService
from roundhouse_kernel.wire import write_batch
from roundhouse_proto.rail.v1.moves_pb2 import ExchangePrivate
from roundhouse_rail.registry import rail_titles
from tests.support.eventstore.helpers import PATIENCE, created
from tests.support.runtime import relay
from tests.support.waiting import eventually


@pytest.fixture
def anna(platform):
    with httpx.Client(base_url=f"{platform.url}/v1", trust_env=False, timeout=30) as http:
        guest = http.post("/players", json={"name": "Anna"}).json()
        http.headers["Authorization"] = f"Bearer {guest['token']}"
        http.seat = {"player": guest["id"]}
        yield http


def table(anna, *seats, title="1882"):
    created = anna.post("/games", json={"title": title, "seats": seats}).raise_for_status()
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


@pytest.mark.long
@pytest.mark.parametrize("title", rail_titles())
def test_seated_bots_play_a_game_to_its_end(anna, title):
    game = table(anna, {"bot": "standard"}, {"bot": "random"}, {"bot": "standard"}, title=title)

    def stopped():
        return (status := anna.get(game).json()["status"]) in ("finished", "parked") and status

    assert eventually(stopped, seconds=600) == "finished"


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

    await services.start(RulesService(relay.FOLD, relay.OPERATIONS, [replace(relay.TITLE, view=view)]))
    await services.create("bot:random", "anna")
    bots = BotSeats(services.log, services.channels)
    await asyncio.gather(*(bots.play("g") for _ in range(5)))
    assert looks == [(0,)]
    assert (await services.settled(2)).version == 3


def until_an_exchange_out_of_turn():
    """A game of 1830 in a stock round, and the exchange that the seat which is not to move could make."""
    game, bot = roundhouse.new_game("1830", 2, seed=0), roundhouse.bot("standard", seed=0)
    while True:
        for move in game.moves():
            if isinstance(move.message, ExchangePrivate) and move.seat != game.next_seat:
                return game, move
        game.play(bot.choose(game.view(game.next_seat)))


@pytest.mark.anyio
async def test_a_bot_looks_again_at_once_if_a_player_moves_out_of_turn_while_it_thinks(services, monkeypatch):
    game, exchange = until_an_exchange_out_of_turn()
    rail, loop, seen = load_title("1830"), asyncio.get_running_loop(), []
    for name, rules in rail.rules.items():
        await services.start(
            RulesService(rail.title.fold, rules, [rail.title] if name == "operations" else [])
        )
    seats = ["anna" if seat == exchange.seat else "bot:slow" for seat in range(2)]
    await services.log.create("g", created(*seats, title="1830"), list(map(write_batch, game._table.batches)))
    version = (await services.log.record("g")).version

    class SlowBot(StandardBot):
        def choose(self, view):
            seen.append([private.id for private in view.state.privates])
            if len(seen) == 1:
                sending = services.send("anna", version, exchange.message)
                asyncio.run_coroutine_threadsafe(sending, loop).result(PATIENCE)
            return super().choose(view)

    monkeypatch.setitem(BOTS, "slow", SlowBot)
    await BotSeats(services.log, services.channels).play("g")

    assert ["MH" in privates for privates in seen[:2]] == [True, False]
    assert (await services.log.record("g")).to_act == (exchange.seat,)
