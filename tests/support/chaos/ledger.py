"""The clients' requests, and the answers that they got."""

from dataclasses import dataclass, field

from roundhouse_proto.game.v1.game_pb2 import Move


@dataclass
class Request:
    """One move under one idempotency key, however often it was sent."""

    game: str
    player: str
    version: int
    move: Move
    answers: list = field(default_factory=list)
    """The status and version of each definite answer."""
    sendings: int = 0
    seconds: float = 0

    @property
    def acknowledged(self):
        return any(status in (200, 202) for status, _ in self.answers)


@dataclass
class Ledger:
    requests: list = field(default_factory=list)
    games: list = field(default_factory=list)
    """The games whose creation was acknowledged. Tournaments' tables are not among them."""
    heard: dict = field(default_factory=dict)
    """By game, the updates that its listener was sent, over all its connections."""
    tournaments: dict = field(default_factory=dict)
    """By tournament, the number of rounds that it was created with."""
    rested: set = field(default_factory=set)
    """Games that ended, or took another move and came back to a client once the faults were over."""
    surprises: list = field(default_factory=list)
    """Answers that no outage excuses."""
    acknowledged_at: list = field(default_factory=list)
