"""What one guest can ask for, for fair_shares.py. Each load is kept up until the measurement ends."""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import count, product
from threading import Event
from typing import Any

from bystander import Guest

import roundhouse

Begin = Callable[[Event], None]
"""Keeps up the load until the event is set."""
Load = Callable[[Guest], Begin]
"""Prepares a load, before the timing starts."""

LONG_GAME = 5000
REFUSED_PAUSE = 0.05


def league(title: str, bots: int, rounds: int, table_size: int, guest: Guest) -> Begin:
    tournament = _tournament(guest, title, rounds, table_size)
    guest.ask(f"{tournament}/entrants", {"entrants": [{"bot": "standard"}] * bots})

    def begin(stop: Event) -> None:
        guest.ask(f"{tournament}/commands", {"start": {}})
        stop.wait()
        paired = (guest.ask(f"{tournament}/rounds/{number + 1}")["tables"] for number in range(rounds))
        tables = [table for each in paired for table in each if table["created"]]
        versions = sum(guest.ask(f"/v1/games/{table['game']}")["version"] for table in tables)
        guest.remark = f"; {len(tables)} tables were created, and reached {versions} versions in all"

    return begin


def scores(guest: Guest) -> Begin:
    def burst(stop: Event) -> None:
        game = "/v1/games/" + guest.ask("/v1/games/import?private=false", file)["id"]
        _together(25, lambda: guest.send(f"{game}/scores", signed=False))

    file = _long_game().export()
    return partial(_repeat, burst)


def undo(guest: Guest) -> Begin:
    game = guest.load(_long_game())

    def burst(stop: Event) -> None:
        listed = guest.ask(f"{game}/moves")
        move = {"version": listed["version"], "move": random.choice(listed["moves"])["move"]}
        guest.send(f"{game}/undo", {"version": guest.ask(f"{game}/moves", move)["version"]})
        _together(15, lambda: guest.send(game))

    return partial(_repeat, burst)


def graphs(guest: Guest) -> Begin:
    seeds = count()
    return lambda stop: _together(
        8, lambda: _keep_sending(guest, stop, "/v1/routes/graph", lambda: hard_graph(next(seeds)))
    )


def forks(guest: Guest) -> Begin:
    game = guest.load(_finished_game())
    whole = {"version": guest.ask(game)["version"]}
    return lambda stop: _together(4, lambda: _keep_sending(guest, stop, f"{game}/fork", lambda: whole))


def guests(guest: Guest) -> Begin:
    path, numbers = _tournament(guest, "1882", 1, 4) + "/entrants", count()

    def newcomers() -> object:
        return {"entrants": [{"guest": f"Guest {next(numbers)}"} for _ in range(100)]}

    return lambda stop: _keep_sending(guest, stop, path, newcomers)


def games_against_bots(guest: Guest) -> Begin:
    table = {"title": "civilization", "seats": [*[{"bot": "standard"}] * 3, guest.seat]}
    return lambda stop: _keep_sending(guest, stop, "/v1/games", lambda: table)


def hard_graph(seed: int, side: int = 9) -> dict[str, Any]:
    """Long trains on a grid, which no search proves in its time."""
    chance, places = random.Random(seed), list(product(range(side), repeat=2))
    return {
        "stops": [
            {"id": f"{x} {y}", "revenue": chance.randrange(10, 100), "station": x == y} for x, y in places
        ],
        "segments": [
            {"ends": [f"{x} {y}", f"{x + right} {y + down}"]}
            for x, y in places
            for right, down in ((1, 0), (0, 1))
            if max(x + right, y + down) < side
        ],
        "trains": [{"name": "D", "length": 30}] * 6,
    }


@cache
def _long_game() -> roundhouse.Game:
    """Random bots seldom win. If they do, the next seed is tried."""
    for seed in count(1):
        game, bot = roundhouse.new_game("civilization", 4, seed=seed), roundhouse.bot("random", seed=seed)
        for _ in range(LONG_GAME):
            if (seat := game.next_seat) is None:
                break
            game.play(bot.choose(game.view(seat)))
        if not game.finished:
            break
    return game


def _finished_game() -> roundhouse.Game:
    """About as long as `_long_game`. Only a game that is over can be forked."""
    game = roundhouse.new_game("civilization", 4, seed=1, round_limit=_long_game().round)
    bot = roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None:
        game.play(bot.choose(game.view(seat)))
    return game


def _tournament(guest: Guest, title: str, rounds: int, table_size: int) -> str:
    regulations = {
        "name": "Load",
        "title": title,
        "format": "league",
        "rounds": rounds,
        "table_size": table_size,
    }
    return "/v1/tournaments/" + str(guest.ask("/v1/tournaments", regulations)["id"])


def _together(callers: int, call: Callable[[], object]) -> None:
    with ThreadPoolExecutor(callers) as threads:
        list(threads.map(lambda _: call(), range(callers)))


def _repeat(burst: Begin, stop: Event) -> None:
    while not stop.is_set():
        burst(stop)


def _keep_sending(guest: Guest, stop: Event, path: str, body: Callable[[], object]) -> None:
    while not stop.is_set():
        if guest.send(path, body())[0] >= 400:
            stop.wait(REFUSED_PAUSE)


LOADS: dict[str, Load] = {
    "league-100": partial(league, "1882", 100, 10, 2),
    "league-100-civilization": partial(league, "civilization", 100, 10, 2),
    "league-200": partial(league, "1882", 200, 30, 6),
    "scores": scores,
    "undo": undo,
    "graphs": graphs,
    "forks": forks,
    "guests": guests,
    "games-against-bots": games_against_bots,
}
