"""An ordinary player, for fair_shares.py. Each probe returns the seconds that the player waited."""

import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from typing import Any
from urllib.parse import urlsplit

import roundhouse

MOVES_PER_GAME = 20
"""Then a new game starts, so that the idle and the loaded timings are of like moves."""
RUNS_BEFORE_TRACING = 6


class Guest:
    """Plain HTTP, which takes little from the platform's cores. Each thread has a connection of its own."""

    def __init__(self, url: str) -> None:
        self.answers: Counter[int] = Counter()
        self.remark = ""
        self._host, self._headers, self._local = urlsplit(url).netloc, {}, threading.local()
        player = self.ask("/v1/players", {"name": "Guest"})
        self.seat = {"player": player["id"]}
        self._headers = {"Authorization": f"Bearer {player['token']}"}

    def send(self, path: str, body: object = None, *, signed: bool = True) -> tuple[int, bytes]:
        """A POST if it has a body."""
        # The gateway closes a connection that has been idle for some seconds.
        if time.monotonic() > getattr(self._local, "fresh_until", 0):
            self._local.connection = HTTPConnection(self._host, timeout=120)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection: HTTPConnection = self._local.connection
        connection.request("GET" if data is None else "POST", path, data, self._headers if signed else {})
        response = connection.getresponse()
        answer = response.read()
        self._local.fresh_until = 0 if response.will_close else time.monotonic() + 2
        self.answers[response.status] += 1
        return response.status, answer

    def ask(self, path: str, body: object = None) -> Any:
        status, answer = self.send(path, body)
        if status >= 300:
            raise RuntimeError(f"{path}: {status} {answer.decode()}")
        return json.loads(answer)

    def timed(self, path: str, body: object = None) -> float:
        start = time.perf_counter()
        self.ask(path, body)
        return time.perf_counter() - start

    def listen(self, path: str) -> HTTPResponse:
        connection = HTTPConnection(self._host, timeout=120)
        connection.request("GET", path, headers=self._headers | {"Accept": "text/event-stream"})
        return connection.getresponse()

    def create(self, title: str, seats: list[dict[str, str]]) -> str:
        return "/v1/games/" + str(self.ask("/v1/games", {"title": title, "seats": seats})["id"])

    def load(self, game: roundhouse.Game) -> str:
        return "/v1/games/" + str(self.ask("/v1/games/import?private=false", game.export())["id"])


class Bystander:
    def __init__(self, url: str) -> None:
        self._guest = Guest(url)
        self._chance = random.Random(1)
        self._games: dict[tuple[str, bool], tuple[str, int]] = {}

    def probes(self) -> dict[str, Callable[[], float]]:
        titles = "1882", "civilization"
        return {
            **{f"move, {title}": partial(self._move, title) for title in titles},
            **{f"bot's answer, {title}": partial(self._bots_answer, title) for title in titles},
            "list of tournaments": partial(self._guest.timed, "/v1/tournaments"),
            "route by hand": self._tracing(),
        }

    def _move(self, title: str) -> float:
        game, move = self._next_move(title, against_bot=False)
        return self._guest.timed(f"{game}/moves", move)

    def _bots_answer(self, title: str) -> float:
        """From sending the last move of a turn until the bot's first move arrives."""
        while True:
            game, move = self._next_move(title, against_bot=True)
            with self._guest.listen(f"{game}/events?after={move['version']}") as stream:
                start = time.perf_counter()
                version = self._guest.ask(f"{game}/moves", move)["version"]
                shown = self._guest.ask(game)
                if shown["version"] == version and 1 not in shown["to_act"]:
                    continue
                for line in stream:
                    if line.startswith(b"data:") and json.loads(line[5:]).get("move", {}).get("seat") == 1:
                        return time.perf_counter() - start

    def _next_move(self, title: str, *, against_bot: bool) -> tuple[str, dict[str, Any]]:
        guest = self._guest
        game, left = self._games.get((title, against_bot), ("", 0))
        if not left:
            game = guest.create(title, [guest.seat, {"bot": "standard"} if against_bot else guest.seat])
        self._games[title, against_bot] = game, (left or MOVES_PER_GAME) - 1
        while not (listed := guest.ask(f"{game}/moves"))["moves"]:
            time.sleep(0.005)
        return game, {"version": listed["version"], "move": self._chance.choice(listed["moves"])["move"]}

    def _tracing(self) -> Callable[[], float]:
        """The stops of a train's best route, in a game that waits for its run."""
        played, bot, runs = roundhouse.new_game("1882", 3, seed=1), roundhouse.bot("standard", seed=1), 0
        while True:
            move = bot.choose(played.view(played.next_seat))
            if (runs := runs + (move.kind == "run_trains")) > RUNS_BEFORE_TRACING:
                break
            played.play(move)
        game = self._guest.load(played)
        best = self._guest.ask("/v1/routes", self._guest.ask(f"{game}/position")["position"])["routes"][0]
        stops = [{"hex": stop["hex"], "index": stop["index"]} for stop in best["stops"]]
        return partial(
            self._guest.timed, f"{game}/trace", {"routes": [{"train": best["train"], "stops": stops}]}
        )
