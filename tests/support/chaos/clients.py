"""Players and listeners, who retry as the API's manual says and record every answer."""

import asyncio
import random
import time
from contextlib import suppress
from itertools import count

import httpx
from httpx_sse import aconnect_sse

from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.games_pb2 import Update
from roundhouse_proto.game.v1.game_pb2 import Move
from tests.support.chaos.ledger import Ledger, Request

TIMEOUT_SECONDS = 6
"""The longest wait for one answer, or for anything on a stream."""
PAUSE = 0.2
THINK_SECONDS = 0.15
"""So that the players leave a small machine time to restart what is killed."""
CLOCK = {"live": {"bank_seconds": 1800, "increment_seconds": 10}, "on_timeout": "forfeit"}
"""Far more than any wait in a run, so a time-out is the platform's mistake."""
BOTS = {"1882": 3, "civilization": 1}
"""Beside two players, who choose at random. It takes a majority with a plan to bring 1882 to an end."""

VOTE_TO_END = {"rail": {"vote_to_end": {"agree": True}}}


class Clients:
    def __init__(self, http, gateways, seed):
        self.ledger, self.calm = Ledger(), False
        self._http, self._gateways, self._seed = http, gateways, seed
        self._chance, self._keys = random.Random(f"{seed} gateways"), count()
        self._tokens = {}

    async def sign_up(self):
        for name in "Anna", "Ben":
            guest = await self._call("POST", "/players", body={"name": name})
            self._tokens[guest["id"]] = guest["token"]

    async def play_games(self, title, number, brief):
        """One after another, every second one with a clock, until one is left open after the faults.

        The first game at table 0 is played to its end, however soon the faults are over. If `brief`, the
        seats then vote to end 1882, whose remaining moves would take minutes.
        """
        anna, ben = self._tokens
        seats = [{"player": anna}, *[{"bot": "standard"}] * BOTS[title], {"player": ben}]
        table = {"title": title, "seats": seats}
        if title == "civilization":
            table["options"] = {"civilization": {"round_limit": 8}}
        chance = random.Random(f"{self._seed} {title} {number}")
        for nth in count(number):
            clock = {} if nth % 2 else {"clock": CLOCK}
            game = (await self._call("POST", "/games", anna, table | clock))["id"]
            self.ledger.games.append(game)
            await self._call("POST", f"/games/{game}/accept", ben, {})
            by_vote = nth == 0 and brief and title == "1882"
            if not await self._play(game, [anna, ben], chance, to_the_end=nth == 0, by_vote=by_vote):
                return

    async def play_tournaments(self, rounds=2):
        anna, _ = self._tokens
        regulations = {"name": "Chaos", "title": "civilization", "rounds": rounds, "table_size": 2}
        regulations |= {"rated": False, "clock": CLOCK, "options": {"civilization": {"round_limit": 1}}}
        entrants = [*({"player": player} for player in self._tokens), *[{"bot": "random"}] * 4]
        while not self.calm:
            tournament = (await self._call("POST", "/tournaments", anna, regulations))["id"]
            self.ledger.tournaments[tournament] = rounds
            path = f"/tournaments/{tournament}"
            await self._call("POST", f"{path}/entrants", anna, {"entrants": entrants})
            await self._call("POST", f"{path}/commands", anna, {"start": {}})
            await asyncio.gather(*(self._compete(path, player) for player in self._tokens))

    async def _compete(self, path, player):
        while (tournament := await self._call("GET", path, player))["stage"] != "finished":
            for table in tournament["own_tables"]:
                if table["created"]:
                    chance = random.Random(f"{self._seed} {table['round']} {table['number']}")
                    await self._play(table["game"], [player], chance, to_the_end=True)
            await asyncio.sleep(2 * PAUSE)

    async def _play(self, game, players, chance, to_the_end, by_vote=False):
        """Whether the game ended."""
        listens = game not in self.ledger.heard
        heard = self.ledger.heard.setdefault(game, [])
        async with asyncio.TaskGroup() as group:
            listener = group.create_task(self._listen(game, heard) if listens else asyncio.sleep(0))
            version, ended = await self._take_turns(game, players, chance, to_the_end and not by_vote)
            if by_vote and not ended:
                version, ended = await self._vote_to_end(game, players), True
            self.ledger.rested.add(game)
            while listens and (not heard or heard[-1].version < version):
                await asyncio.sleep(PAUSE)
            listener.cancel()
        return ended

    async def _take_turns(self, game, players, chance, to_the_end):
        """Gives the version at which the game ended or was left, and whether it ended."""
        proven = False
        while True:
            for player in players:
                while (listed := await self._call("GET", f"/games/{game}/moves", player))["moves"]:
                    if proven and not to_the_end:
                        return listed["version"], False
                    calm = self.calm
                    proven |= await self._choose(game, player, listed, chance) and calm
                    await asyncio.sleep(0 if self.calm else THINK_SECONDS)
            if (view := await self._call("GET", f"/games/{game}"))["finished"]:
                return view["version"], True
            await asyncio.sleep(PAUSE / 8 if self.calm else PAUSE)

    async def _vote_to_end(self, game, players):
        """Gives the last version. Each player waits for the votes that bots cast after the first one."""
        # The bots sit between the two players, so a player's seat is also the number of earlier votes.
        for player, seat in zip(players, (0, 1 + BOTS["1882"]), strict=True):
            view = await self._call("GET", f"/games/{game}")
            while len(view["state"]["rail"]["votes_to_end"]) < seat:
                await asyncio.sleep(PAUSE)
                view = await self._call("GET", f"/games/{game}")
            await self._move(game, player, view["version"], {"seat": seat, **VOTE_TO_END}, 1)
        return (await self._call("GET", f"/games/{game}"))["version"]

    async def _choose(self, game, player, listed, chance):
        """Mostly one move. Some are sent twice at once, and some race a rival made on the same version."""
        moves = [each["move"] for each in listed["moves"]]
        # Endless bidding and selling would keep 1882 from the rounds in which services hand over.
        wanted = [move for move in moves if not {"bid", "sell_shares"} & set(move.get("rail", ()))]
        first, how = chance.choice(wanted or moves), chance.random()
        rivals = [move for move in moves if move != first][:1] if how < 0.1 else []
        sent = [self._move(game, player, listed["version"], m, 1 + (how > 0.9)) for m in (first, *rivals)]
        return any(await asyncio.gather(*sent))

    async def _move(self, game, player, version, move, copies):
        request = Request(game, player, version, json_codec.from_document(move, Move()))
        self.ledger.requests.append(request)
        key, began, body = str(next(self._keys)), time.monotonic(), {"version": version, "move": move}

        async def send():
            answer, sendings = await self._insist("POST", f"/games/{game}/moves", player, body, key)
            request.sendings += sendings
            request.answers.append((answer.status_code, answer.json().get("version")))
            if answer.status_code not in (200, 202, 409):
                self.ledger.surprises.append(f"a listed move in {game}: {answer.text}")

        await asyncio.gather(*(send() for _ in range(copies)))
        request.seconds = time.monotonic() - began
        if request.acknowledged:
            self.ledger.acknowledged_at.append(time.monotonic())
        return request.acknowledged

    async def _listen(self, game, heard):
        while True:
            url = f"{self._chance.choice(self._gateways)}/v1/games/{game}/events"
            resume = {"Last-Event-ID": str(heard[-1].version)} if heard else {}
            with suppress(httpx.TransportError):
                async with aconnect_sse(self._http, "GET", url, headers=resume) as source:
                    async for message in source.aiter_sse():
                        if message.data:
                            heard.append(json_codec.decode(message.data.encode(), Update()))
            await asyncio.sleep(PAUSE)

    async def _call(self, verb, path, player=None, body=None):
        key = str(next(self._keys))
        while not (answer := (await self._insist(verb, path, player, body, key))[0]).is_success:
            self.ledger.surprises.append(f"{verb} {path}: {answer.text}")
            await asyncio.sleep(1)
        return answer.json()

    async def _insist(self, verb, path, player, body, key):
        """Until a gateway gives a definite answer. Also gives the number of sendings."""
        headers = {"Authorization": f"Bearer {self._tokens[player]}"} if player else {}
        headers |= {"Idempotency-Key": key} if verb == "POST" else {}
        first = self._chance.randrange(len(self._gateways))
        for sendings in count(1):
            url = f"{self._gateways[(first + sendings) % len(self._gateways)]}/v1{path}"
            with suppress(httpx.TransportError):
                answer = await self._http.request(verb, url, json=body, headers=headers)
                if answer.status_code < 500:
                    return answer, sendings
                if answer.status_code != 503:
                    self.ledger.surprises.append(f"{verb} {path}: {answer.text}")
            await asyncio.sleep(PAUSE)
        raise AssertionError
