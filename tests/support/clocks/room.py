"""Three players at a platform, and a line to its director."""

import uuid
from contextlib import ExitStack, closing

from roundhouse_proto.lobby.v1 import director_pb2
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from tests.support.gateway.visitor import Visitor
from tests.support.services import channel_to
from tests.support.waiting import eventually


def live(bank, increment=0, policy=None):
    clock = {"live": {"bank_seconds": bank, "increment_seconds": increment}}
    return clock | ({"on_timeout": policy} if policy else {})


class Room(ExitStack):
    def __init__(self, platform):
        super().__init__()
        self.players = [
            self.enter_context(closing(Visitor(platform.url, name))) for name in ("Anna", "Ben", "Cleo")
        ]
        self.anna, self.ben, self.cleo = self.players
        channel = channel_to(platform, "lobby")
        self._director = DirectorServiceStub(self.enter_context(channel))

    def start(self, players=2, **more):
        """The path of a game with Anna in seat 0."""
        game = self.anna.create(*self.players[:players], **more)
        for player in self.players[1:players]:
            player.post(f"{game}/accept").raise_for_status()
        return game

    def direct(self, call, game, **fields):
        if call != "GetResult":
            fields.setdefault("key", uuid.uuid4().hex)
        request = getattr(director_pb2, f"{call}Request")(game=game.rpartition("/")[2], **fields)
        return getattr(self._director, call)(request, timeout=30)

    def once(self, game, condition):
        """The game's first view that meets the condition."""
        return eventually(lambda: condition(view := self.anna.read(game)) and view)

    def lines(self, game):
        updates = self.anna.read(f"{game}/events", limit=1000)["events"]
        return [fact["text"] for update in updates for fact in update["facts"]]

    def updates_with(self, game, milestone):
        updates = self.anna.read(f"{game}/events", limit=1000)["events"]
        return [each for each in updates if any(fact.get("milestone") == milestone for fact in each["facts"])]


def places(view):
    return [standing["place"] for standing in view["standings"]]
