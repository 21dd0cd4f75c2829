"""Tournaments over plain HTTP."""

from roundhouse_eventstore.games.seats import RATED_MOVES
from tests.support.gateway.visitor import Visitor
from tests.support.waiting import eventually

QUICK = {"title": "civilization", "options": {"civilization": {"round_limit": 1, "map": "ready_made"}}}


class Event:
    """A tournament, as its organiser drives it."""

    def __init__(self, organiser, **regulations):
        self.organiser = organiser
        body = {"name": "Prairie Open", "title": "1882", "rounds": 1} | regulations
        self.id = accepted(organiser.post("/v1/tournaments", json=body))["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.players = {}

    @classmethod
    def existing(cls, url, id, token):
        event = cls.__new__(cls)
        event.organiser, event.id, event.path, event.players = Visitor(url), id, f"/v1/tournaments/{id}", {}
        event.organiser.token = token
        event.organiser.headers["Authorization"] = f"Bearer {token}"
        return event

    def add(self, *rows):
        return accepted(self.organiser.post(f"{self.path}/entrants", json={"entrants": rows}))["entrants"]

    def with_bots(self, count):
        self.add(*[{"bot": "random"}] * count)
        return self

    def with_players(self, count):
        for number in range(count):
            player = Visitor(self.organiser.base_url, f"Player {number}")
            self.players[accepted(player.post(f"{self.path}/enter"))["id"]] = player
        return self

    def order(self, kind, reason="", **details):
        return self.organiser.post(f"{self.path}/commands", json={kind: details, "reason": reason})

    def command(self, kind, **details):
        return accepted(self.order(kind, **details))

    def start(self):
        self.command("start")
        return self

    def summary(self):
        return self.organiser.read(self.path)

    def tables(self, number=1):
        """Once they all exist."""
        eventually(lambda: self.summary()["rounds_paired"] >= number)

        def created():
            tables = self.organiser.read(f"{self.path}/rounds/{number}")["tables"]
            return all(table["created"] for table in tables) and tables

        return eventually(created)

    def game(self, table):
        return self.organiser.read(f"/v1/games/{table['game']}")

    def come(self, table):
        """Everybody at the table shows that they are there."""
        for entrant in table["entrants"]:
            accepted(self.players[entrant].post(f"/v1/games/{table['game']}/accept"))

    def play(self, table, moves_each=RATED_MOVES):
        """The table's players, and no other, make this many moves at least."""
        players = [self.players[entrant] for entrant in table["entrants"] if entrant in self.players]
        play_enough(f"/v1/games/{table['game']}", players, moves_each)

    def standings(self):
        return self.organiser.read(f"{self.path}/standings", limit=1000)["standings"]

    def finished(self, seconds=60):
        return eventually(lambda: (seen := self.summary())["stage"] == "finished" and seen, seconds)


def play_enough(game, players, moves_each=RATED_MOVES):
    """By default, enough for the game to be rated."""
    made = dict.fromkeys(players, 0)

    def offered():
        lists = ((player, player.read(f"{game}/moves")) for player in players)
        return next(((player, listed) for player, listed in lists if listed["moves"]), None)

    while min(made.values()) < moves_each:
        player, listed = eventually(offered)
        accepted(player.move(game, listed["moves"][-1]["move"], listed["version"]))
        made[player] += 1


def accepted(response):
    assert response.is_success, response.text
    return response.json()
