"""Plain HTTP, as the API's description says to speak it."""

import json

import httpx

PASS = {"rail": {"pass_turn": {}}}


class Visitor(httpx.Client):
    def __init__(self, url, name=None):
        super().__init__(base_url=url, timeout=60, trust_env=False)
        if name:
            guest = self.post("/v1/players", json={"name": name}).raise_for_status().json()
            self.id, self.token = guest["id"], guest["token"]
            self.headers["Authorization"] = f"Bearer {self.token}"

    def read(self, path, **query):
        return self.get(path, params=query).raise_for_status().json()

    def create(self, *players, **more):
        """The new game's path."""
        body = {"title": "1882", "seats": [{"player": player.id} for player in players], **more}
        response = self.post("/v1/games", json=body)
        assert response.status_code == 201, response.text
        return f"/v1/games/{response.json()['id']}"

    def games(self, name, limit=100):
        """The paths of all the games on a list."""
        paths, cursor = [], ""
        while True:
            page = self.read("/v1/games", list=name, limit=limit, cursor=cursor)
            paths += [f"/v1/games/{game['id']}" for game in page["games"]]
            if not (cursor := page["next_cursor"]):
                return paths

    def move(self, game, move, version=None, key=None):
        body = {"version": self.read(game)["version"] if version is None else version, "move": move}
        return self.post(f"{game}/moves", json=body, headers={"Idempotency-Key": key} if key else {})

    def play(self, game, rng, count):
        """Listed moves, by someone who holds every seat."""
        for _ in range(count):
            listed = self.read(f"{game}/moves")
            response = self.move(game, rng.choice(listed["moves"])["move"], listed["version"])
            assert response.status_code == 200, response.text

    def end(self, game):
        """By someone who holds every seat."""
        for seat in range(len(self.read(game)["seats"])):
            self.move(game, {"seat": seat, "rail": {"vote_to_end": {"agree": True}}}).raise_for_status()

    def listen(self, game, after=0, headers=None):
        headers = {"Accept": "text/event-stream", **(headers or {})}
        return self.stream("GET", f"{game}/events", params={"after": after}, headers=headers)


def messages(response):
    """The id and data of each server-sent event."""
    assert response.headers["content-type"].startswith("text/event-stream")
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield int(fields.pop("id")), json.loads(fields.pop("data"))


def refusal(response):
    """The status and code of a response, which must be a well-formed problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["detail"]
    assert problem["phrase"]["key"] == f"refusal.{problem['code']}"
    return response.status_code, problem["code"]
