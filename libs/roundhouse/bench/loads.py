"""The clients of each kind of run. Games are set up, and the services warmed, before the clock starts."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from http import HTTPStatus
from itertools import zip_longest
from random import Random
from typing import Any

from roundhouse.bench.http import HttpConnection
from roundhouse.bench.measure import Result, Turn, measure, until_idle
from roundhouse.bench.scripts import SEATS, Script, ScriptedMove, Stretch
from roundhouse.bench.targets import Target
from roundhouse.local.errors import CannotRun
from roundhouse_runtime.tasks import run_together

CLOCK = {"live": {"bank_seconds": 3600, "increment_seconds": 30}}
SET_UP_CONNECTIONS = 4

Games = Sequence[tuple[str, Stretch]]
TurnsFor = Callable[[HttpConnection], Sequence[Turn]]


async def upload(target: Target, scripts: Sequence[Script]) -> dict[bytes, str]:
    """The id of each script's finished game, by its file."""
    async with _connections(target, 1) as (http,):
        token = (await _player(http))["token"]
        path = "/v1/games/import?private=false"  # Other players fork them.
        return {s.file: (await http.set_up(path, token, s.file))["id"] for s in scripts}


async def on_floor(name: str, target: Target, clients: int, stretches: Sequence[Stretch]) -> Result:
    """Sends the floor the same requests as the platform gets."""

    async def play(http: HttpConnection, game: str, step: ScriptedMove) -> int:
        await _move(http, "no-token", game, step)
        return 0

    async def prepare(setting_up: HttpConnection, number: int) -> TurnsFor:
        await play(setting_up, "warm", stretches[0].steps[0])
        games = [(f"{number:012}{n:012}", each) for n, each in enumerate(stretches[number::clients])]
        return lambda http: [partial(play, http, *each) for each in _round_robin(games)]

    return await _run(name, target, prepare, clients, len(stretches))


async def scripted(
    name: str,
    target: Target,
    originals: dict[bytes, str],
    clients: int,
    stretches: Sequence[Stretch],
    listing: bool = False,
) -> Result:
    """Each client holds every seat of its own forks, and goes round them a move at a time."""

    async def play(http: HttpConnection, token: str, game: str, step: ScriptedMove) -> int:
        if listing and b'"moves":[]' in await http.request("GET", f"/v1/games/{game}/moves", token):
            raise CannotRun(f"Game {game} lists no moves at version {step.before}.")
        if (version := await _move(http, token, game, step)) != step.after:
            raise CannotRun(f"Game {game} went to version {version}, where its script has {step.after}.")
        return step.after - step.before - 1

    async def prepare(setting_up: HttpConnection, number: int) -> TurnsFor:
        token, own = (await _player(setting_up))["token"], stretches[number::clients]
        games = [(await _fork(setting_up, token, originals[each.script.file], each), each) for each in own]
        return lambda http: [partial(play, http, token, *each) for each in _round_robin(games)]

    return await _run(name, target, prepare, clients, len(stretches))


async def at_tables(name: str, target: Target, titles: Sequence[str], clients: int, moves: int) -> Result:
    """Plays new four-player games with clocks. A turn gets the game, lists the moves and plays one."""

    async def play(http: HttpConnection, tokens: Sequence[str], path: str, random: Random) -> int:
        token = tokens[json.loads(await http.request("GET", path, tokens[0]))["to_act"][0]]
        listed = json.loads(await http.request("GET", f"{path}/moves", token))
        body = _json(version=listed["version"], move=random.choice(listed["moves"])["move"])
        response = await http.request("POST", f"{path}/moves", token, body, str(listed["version"]))
        return int(json.loads(response)["version"] - listed["version"] - 1)

    async def prepare(setting_up: HttpConnection, number: int) -> TurnsFor:
        players = [await _player(setting_up) for _ in range(SEATS)]
        tokens, seats = [each["token"] for each in players], [{"player": each["id"]} for each in players]
        wanted = _json(title=titles[number % len(titles)], seats=seats, clock=CLOCK)
        path = "/v1/games/" + (await setting_up.set_up("/v1/games", tokens[0], wanted))["id"]
        for token in tokens[1:]:
            await setting_up.set_up(f"{path}/accept", token)
        return lambda http: [partial(play, http, tokens, path, Random(number))] * moves

    return await _run(name, target, prepare, clients, clients)


async def _run(
    name: str,
    target: Target,
    prepare: Callable[[HttpConnection, int], Awaitable[TurnsFor]],
    count: int,
    games: int,
) -> Result:
    numbers, clients = iter(range(count)), list[TurnsFor]()

    async def set_up(http: HttpConnection) -> None:
        for number in numbers:
            clients.append(await prepare(http, number))

    async with _connections(target, SET_UP_CONNECTIONS) as connections:
        await run_together(*map(set_up, connections))
    await until_idle(target.pids)
    async with _connections(target, count) as connections:
        turns = [client(http) for client, http in zip(clients, connections, strict=True)]
        return await measure(name, turns, games, target.pids)


async def _fork(http: HttpConnection, token: str, original: str, stretch: Stretch) -> str:
    start = _json(version=stretch.steps[0].before)
    game: str = (await http.set_up(f"/v1/games/{original}/fork", token, start))["id"]
    # A live game is in the cache of each of its services. A stale move puts it there and changes nothing.
    for step in {step.service: step for step in stretch.script.steps}.values():
        await http.set_up(f"/v1/games/{game}/moves", token, step.body(0), [HTTPStatus.CONFLICT])
    return game


async def _move(http: HttpConnection, token: str, game: str, step: ScriptedMove) -> int:
    response = await http.request("POST", f"/v1/games/{game}/moves", token, step.body(), str(step.before))
    return int(json.loads(response)["version"])


async def _player(http: HttpConnection) -> Any:
    return await http.set_up("/v1/players", "", _json(name="Bench"))


def _json(**document: object) -> bytes:
    return json.dumps(document).encode()


def _round_robin(games: Games) -> Iterator[tuple[str, ScriptedMove]]:
    for steps in zip_longest(*(stretch.steps for _, stretch in games)):
        yield from ((game, step) for (game, _), step in zip(games, steps, strict=True) if step)


@asynccontextmanager
async def _connections(target: Target, count: int) -> AsyncIterator[list[HttpConnection]]:
    with ExitStack() as stack:
        connections = []
        for _ in range(count):
            connections.append(await HttpConnection.open(target.url))
            stack.callback(connections[-1].close)
        yield connections
