"""One guest who holds every seat of a game, and speaks plain HTTP as the API's description says to."""

import random
import uuid

import httpx

from tests.support.waiting import eventually

PASSES = {"pass_turn", "finish_building", "finish_buying"}


def kind(move):
    (name,) = move.get("rail") or move["civilization"]
    return name


class HotSeat:
    def __init__(self, url, players=3, seed=1882, title="1882", options=None):
        self.http = httpx.Client(base_url=url, timeout=30, trust_env=False)
        self.acknowledged = []
        """Every move that the platform said it had stored."""
        self._chance = random.Random(seed)
        guest = self.ask("POST", "/v1/players", json={"name": "Anna"})
        self.http.headers["Authorization"] = f"Bearer {guest['token']}"
        self.player = guest["id"]
        game = {"title": title, "seats": [{"player": self.player}] * players, "options": options}
        self.path = f"/v1/games/{self.ask('POST', '/v1/games', json=game)['id']}"

    def ask(self, verb, path, key=None, **request):
        """Repeats the request under one key for as long as the platform cannot answer."""
        headers = {"Idempotency-Key": key or uuid.uuid4().hex} if verb == "POST" else {}

        def attempt():
            try:
                response = self.http.request(verb, path, headers=headers, **request)
            except httpx.TransportError:
                return None
            return None if response.status_code == 503 else response

        response = eventually(attempt)
        assert response.is_success, response.text
        return response.json()

    def game(self):
        return self.ask("GET", self.path)

    def choose(self, only=None):
        """A listed move (`only` names a kind), ready to post, or None once the game is over."""
        while not (listed := self.ask("GET", f"{self.path}/moves"))["moves"]:
            game = eventually(lambda: (game := self.game())["status"] != "settling" and game)
            if game["finished"]:
                return None
            assert game["status"] == "active"
        moves = [choice["move"] for choice in listed["moves"] if only in (None, kind(choice["move"]))]
        # Selling and passing seldom, so that corporations float and the game gets to its end.
        weights = [
            0.02 if kind(move) == "sell_shares" else 0.3 if kind(move) in PASSES else 1 for move in moves
        ]
        return {"version": listed["version"], "move": self._chance.choices(moves, weights)[0]}

    def post(self, request, key=None):
        answer = self.ask("POST", f"{self.path}/moves", key, json=request)
        self.acknowledged.append(request["move"])
        return answer

    def play(self, moves):
        """Make this many moves, unless the game ends first."""
        for _ in range(moves):
            if (request := self.choose()) is None:
                return
            self.post(request)

    def events(self):
        updates, more = [], True
        while more:
            after = updates[-1]["version"] if updates else 0
            page = self.ask("GET", f"{self.path}/events", params={"after": after})
            updates, more = updates + page["events"], page["has_more"]
        return updates

    def stored(self):
        """The moves in the game's log."""
        return [update["move"] for update in self.events() if update.get("move")]
