"""The clients of each kind of run. Games are set up, and the services warmed, before the clock starts."""

import json
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from http import HTTPStatus
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from roundhouse.bench.http import Connection
from roundhouse.bench.meter import Result, Turn, measure, together
from roundhouse.bench.scripts import SEATS, Script, Step, Stretch
from roundhouse.bench.targets import Target
from roundhouse.local.errors import CannotRun

CLOCK = {"live": {"bank_seconds": 3600, "increment_seconds": 30}}

Games = Sequence[tuple[str, Stretch]]


class _Player(NamedTuple):
    id: str
    token: str


async def upload(target: Target, scripts: Sequence[Script]) -> dict[bytes, str]:
    """The id of each script's finished game, by its file."""
    async with _connections(target, 1) as (http,):
        token = (await _player(http)).token
        path = "/v1/games/import"
        return {s.file: json.loads(await http.ask("POST", path, token, s.file))["id"] for s in scripts}


async def on_floor(name: str, target: Target, clients: int, stretches: Sequence[Stretch]) -> Result:
    """The same requests as a platform gets."""

    async def play(http: Connection, game: str, step: Step) -> int:
        await _move(http, "no-token", game, step)
        return 0

    games = [(f"{number:024}", stretch) for number, stretch in enumerate(stretches)]
    async with _connections(target, clients) as connections:
        await together(_warm_floor(http, stretches[0].steps[0]) for http in connections)
        turns = [
            [partial(play, http, *each) for each in _round_robin(games[number::clients])]
            for number, http in enumerate(connections)
        ]
        return await measure(name, turns, len(games), target.pids)


async def scripted(
    name: str,
    target: Target,
    originals: dict[bytes, str],
    clients: int,
    stretches: Sequence[Stretch],
    listing: bool = False,
) -> Result:
    """Each client holds every seat of its own forks, and goes round them a move at a time."""
    turns: list[list[Turn]] = []

    async def play(http: Connection, token: str, game: str, step: Step) -> int:
        if listing and b'"moves":[]' in await http.ask("GET", f"/v1/games/{game}/moves", token):
            raise CannotRun(f"Game {game} lists no moves at version {step.before}.")
        if (version := await _move(http, token, game, step)) != step.after:
            raise CannotRun(f"Game {game} went to version {version}, where its script has {step.after}.")
        return step.after - step.before - 1

    async def prepare(http: Connection, own: Sequence[Stretch]) -> None:
        token = (await _player(http)).token
        games = [(await _fork(http, token, originals[each.script.file], each), each) for each in own]
        turns.append([partial(play, http, token, *each) for each in _round_robin(games)])

    async with _connections(target, clients) as connections:
        await together(prepare(http, stretches[number::clients]) for number, http in enumerate(connections))
        return await measure(name, turns, len(stretches), target.pids)


async def at_tables(name: str, target: Target, titles: Sequence[str], clients: int, moves: int) -> Result:
    """New games of four players with a clock. A turn fetches the game, lists the moves and picks one by lot."""
    turns: list[list[Turn]] = []

    async def play(http: Connection, players: Sequence[_Player], path: str, lot: Random) -> int:
        game = json.loads(await http.ask("GET", path, players[0].token))
        token = players[game["to_act"][0]].token
        listed = json.loads(await http.ask("GET", f"{path}/moves", token))
        body = json.dumps({"version": listed["version"], "move": lot.choice(listed["moves"])["move"]})
        answer = await http.ask("POST", f"{path}/moves", token, body.encode(), str(listed["version"]))
        return int(json.loads(answer)["version"] - listed["version"] - 1)

    async def prepare(number: int, http: Connection) -> None:
        players = [await _player(http) for _ in range(SEATS)]
        seats = [{"player": player.id} for player in players]
        title = titles[number % len(titles)]
        game = await http.post("/v1/games", players[0].token, title=title, seats=seats, clock=CLOCK)
        path = f"/v1/games/{game['id']}"
        for player in players[1:]:
            await http.post(f"{path}/accept", player.token)
        turns.append([partial(play, http, players, path, Random(number))] * moves)

    async with _connections(target, clients) as connections:
        await together(prepare(number, http) for number, http in enumerate(connections))
        return await measure(name, turns, clients, target.pids)


async def _fork(http: Connection, token: str, original: str, stretch: Stretch) -> str:
    game: str = (await http.post(f"/v1/games/{original}/fork", token, version=stretch.steps[0].before))["id"]
    # A live game is in the cache of each of its services. A stale move puts it there and changes nothing.
    for step in {step.service: step for step in stretch.script.steps}.values():
        await http.ask("POST", f"/v1/games/{game}/moves", token, step.body(0), expected=[HTTPStatus.CONFLICT])
    return game


async def _move(http: Connection, token: str, game: str, step: Step) -> int:
    answer = await http.ask("POST", f"/v1/games/{game}/moves", token, step.body(), str(step.before))
    return int(json.loads(answer)["version"])


async def _warm_floor(http: Connection, step: Step) -> None:
    await _move(http, "no-token", "warm", step)


async def _player(http: Connection) -> _Player:
    made = await http.post("/v1/players", name="Bench")
    return _Player(made["id"], made["token"])


def _round_robin(games: Games) -> Iterator[tuple[str, Step]]:
    for steps in zip_longest(*(stretch.steps for _, stretch in games)):
        yield from ((game, step) for (game, _), step in zip(games, steps, strict=True) if step)


@asynccontextmanager
async def _connections(target: Target, count: int) -> AsyncIterator[list[Connection]]:
    with ExitStack() as stack:
        connections = []
        for _ in range(count):
            connections.append(await Connection.open(target.url))
            stack.callback(connections[-1].close)
        yield connections
