"""Real things for generated requests to name, so that they get past 404."""

from functools import cached_property

from tests.support.gateway.visitor import Visitor

POSITION = {"phase": "2", "corporation": "CPR", "trains": ["2"]}


class OwnedResources:
    """What one new guest owns. Each thing is made when it is first asked for."""

    def __init__(self, url, webhook_url):
        self.guest = Visitor(url, "Anna")
        self._webhook_url = webhook_url
        self._games = {}

    def id_for(self, path, rng):
        """Of what the path's `{id}` stands for."""
        kind = path.partition("/{id}")[0].rpartition("/")[2]
        if kind == "games":
            return self.game(rng.choice(["1882", "1882", "civilization", "finished", "waiting"]))
        if kind == "tournaments":
            return self.open_tournament if rng.random() < 0.4 else self.started_tournament
        return {
            "players": lambda: self.guest.id,
            "tokens": lambda: self.spare_token,
            "jobs": lambda: self.job,
            "webhooks": lambda: self.webhook,
        }[kind]()

    def game(self, kind):
        if kind not in self._games:
            seats = [
                {"player": self.guest.id},
                {"open": True} if kind == "waiting" else {"player": self.guest.id},
            ]
            title = "civilization" if kind == "civilization" else "1882"
            self._games[kind] = self._make("/v1/games", {"title": title, "seats": seats})["id"]
            if kind == "finished":
                self.guest.end(f"/v1/games/{self._games[kind]}")
        return self._games[kind]

    @cached_property
    def open_tournament(self):
        return self._tournament()

    @cached_property
    def started_tournament(self):
        id = self._tournament()
        self._make(f"/v1/tournaments/{id}/commands", {"start": {}})
        return id

    @cached_property
    def spare_token(self):
        return self._make("/v1/tokens", {"name": "Spare"})["id"]

    @cached_property
    def job(self):
        return self._make("/v1/routes/jobs", [POSITION])["id"]

    @cached_property
    def webhook(self):
        return self._make("/v1/webhooks", {"url": self._webhook_url})["webhook"]["id"]

    def names_in(self, path, id):
        """Real values for fields of a body, by the field's name."""
        names = {"player": self.guest.id, "title": "1882", "bot": "random"}
        if path.startswith("/v1/games/{id}"):
            names["version"] = self.guest.read(f"/v1/games/{id}")["version"]
        if path.startswith("/v1/tournaments/{id}"):
            names["entrant"] = self.guest.read(f"/v1/tournaments/{id}/entrants")["entrants"][0]["id"]
            for table in self.guest.get(f"/v1/tournaments/{id}/rounds/1").json().get("tables", ()):
                names["game"] = table["game"]
        return names

    def _tournament(self):
        id = self._make("/v1/tournaments", {"name": "Open", "title": "1882", "rounds": 2})["id"]
        guests = [{"guest": name} for name in ("Ben", "Cleo", "Dev")]
        self._make(f"/v1/tournaments/{id}/entrants", {"entrants": guests})
        return id

    def _make(self, path, body):
        response = self.guest.post(path, json=body)
        assert response.is_success, response.text
        return response.json()
