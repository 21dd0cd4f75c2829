"""A player in each role, and the games and tournaments in which they have those roles."""

import json
import random
import secrets
from functools import cached_property
from typing import NamedTuple

from roundhouse_kernel import json_codec
from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest
from roundhouse_proto.log.v1.log_pb2 import Seat
from tests.support.gateway.visitor import PASS
from tests.support.waiting import eventually

ROLES = ("anonymous", "revoked", "spectator", "other_seat", "owner", "organiser")
"""The owner holds seat 0, or whatever a call names; the revoked token was theirs."""


class Person(NamedTuple):
    id: str
    token: str | None


class RoleFixtures:
    """Everything is made when it is first asked for."""

    def __init__(self, clients):
        self.clients = clients

    def do(self, person, name, /, **fields):
        return self.clients.transports.do(person.token, name, **fields)

    def guest(self, name="Dora"):
        made = self.do(self.anonymous, "CreatePlayer", name=name)
        return Person(made["id"], made["token"])

    anonymous = Person("", None)
    spectator = cached_property(guest)
    other_seat = cached_property(lambda self: self.guest("Ben"))
    owner = cached_property(lambda self: self.guest("Anna"))
    organiser = cached_property(lambda self: self.guest("Olga"))

    @cached_property
    def revoked(self):
        lost = self.do(self.owner, "CreateToken", name="lost")
        person = Person(self.owner.id, lost["token"])
        self.do(person, "GetMe")  # So that the gateway has known it as good.
        self.do(self.owner, "RevokeToken", id=lost["id"])
        return person

    def new_table(self, title="1882", options=None, **more):
        """As a tournament makes one. In 1882 the owner is to act."""
        seats = [Seat(player=self.owner.id), Seat(player=self.other_seat.id)]
        game = secrets.token_hex(12)
        request = CreateTableRequest(
            game=game, title=title, seats=seats, tournament="cup", organiser=self.organiser.id, **more
        )
        json_codec.from_document(options or {"rail": {"bonus_share": "QLL"}}, request.options)
        self.clients.tables.CreateTable(request)
        eventually(lambda: self.view(game)["to_act"])
        return game

    def view(self, game):
        return self.do(self.owner, "GetGame", id=game)

    def play(self, game, choose):
        """One move, picked from the list of the seat to act. If none is picked, gives that seat's player."""
        player = (self.owner, self.other_seat)[eventually(lambda: self.view(game)["to_act"])[0]]
        listed = self.do(player, "ListMoves", id=game)
        move = choose([each["move"] for each in listed["moves"]])
        if move is None:
            return player
        self.do(player, "PlayMove", id=game, version=listed["version"], move=move)
        return None

    def end(self, game):
        """A game of 1882, by vote."""
        for player in self.owner, self.other_seat:
            vote = {"rail": {"vote_to_end": {"agree": True}}}
            self.do(player, "PlayMove", id=game, version=self.view(game)["version"], move=vote)
        return game

    @cached_property
    def table(self):
        game = self.new_table()
        self.do(self.owner, "PostChat", id=game, text="Good luck")
        return game

    @cached_property
    def finished_table(self):
        return self.end(self.new_table())

    @cached_property
    def table_after_a_move_each(self):
        game = self.new_table()
        for _ in range(2):
            self.play(game, lambda moves: moves[0])
        return game

    @cached_property
    def undo_request(self):
        """The other seat asks to take back a move of the owner's."""
        game = self.new_table()
        start = self.view(game)["version"]
        self.play(game, lambda moves: moves[0])
        self.do(self.other_seat, "Undo", id=game, version=self.view(game)["version"], to_version=start)
        return {"id": game, "request": self.view(game)["undo"]["request"]}

    @cached_property
    def stock_round(self):
        """With the other seat to act, so that the owner's programme waits."""

        def bid(moves):
            is_auction = any("bid" in move["rail"] for move in moves)
            return moves[0] if is_auction or not any(move["rail"] == PASS["rail"] for move in moves) else None

        game = self.new_table()
        while not (player := self.play(game, bid)):
            pass
        if player == self.owner:
            self.play(game, lambda moves: PASS)
        return game

    @cached_property
    def track_step(self):
        return self.play_to_track(self.new_table())

    def play_to_track(self, game):
        """By the same moves in every game."""
        rng = random.Random(0)

        def towards_track(moves):
            if any("lay_tile" in move["rail"] for move in moves):
                return None
            eager = [move for move in moves if {"found", "buy_share"} & move["rail"].keys()]
            return rng.choice(eager[:1] or moves[:1])

        eventually(lambda: self.play(game, towards_track))
        return game

    @cached_property
    def waiting_game(self):
        """The organiser made it. Both players are invited, and two seats are open."""
        seats = [{"player": self.owner.id}, {"player": self.other_seat.id}, {"open": True}, {"open": True}]
        return self.do(self.organiser, "CreateGame", title="1882", seats=seats)["id"]

    @cached_property
    def tournament(self):
        """Both players have entered."""
        made = self.do(self.organiser, "CreateTournament", regulations=REGULATIONS)["id"]
        for player in self.owner, self.other_seat:
            self.do(player, "EnterTournament", id=made)
        return made

    @cached_property
    def started_tournament(self):
        made = self.do(self.organiser, "CreateTournament", regulations=REGULATIONS)["id"]
        entrants = [{"player": self.owner.id}, {"player": self.other_seat.id}, {"guest": "Cleo"}]
        self.do(self.organiser, "AddEntrants", id=made, entrants=entrants)
        self.do(self.organiser, "GiveCommand", id=made, command={"start": {}})
        eventually(lambda: self.do(self.organiser, "GetTournament", id=made)["rounds_paired"])
        return made

    @cached_property
    def finished_tournament(self):
        made = self.do(self.organiser, "CreateTournament", regulations=REGULATIONS)["id"]
        self.do(self.organiser, "GiveCommand", id=made, command={"end_and_score": {}})
        eventually(lambda: self.do(self.organiser, "GetTournament", id=made)["stage"] == "finished")
        return made

    @cached_property
    def job(self):
        return self.do(self.owner, "CreateRouteJob", file=json.dumps(POSITION).encode())["id"]

    @cached_property
    def webhook(self):
        return self.do(self.owner, "CreateWebhook", url=self.clients.webhook_url)["webhook"]["id"]


REGULATIONS = {"name": "Prairie Open", "title": "1882", "rounds": 1, "table_size": 3}
POSITION = {
    "phase": "2",
    "corporation": "CNR",
    "trains": ["2"],
    "tiles": {"E7": "8/4"},
    "tokens": [{"hex": "D8", "city": 0, "owner": "CNR"}],
}
