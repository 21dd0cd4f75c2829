"""Redis and the archive, read as docs/architecture.md describes them, with plain clients."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.tournaments.v1.events_pb2 import Event


class Copy(NamedTuple):
    edition: int
    entries: list


@dataclass
class Logs:
    live: dict = field(default_factory=dict)
    """The games that Redis holds."""
    marks: dict = field(default_factory=dict)
    """For each archived game, the edition that its tombstone names."""
    copies: dict = field(default_factory=dict)
    """What the archive holds."""
    tournaments: dict = field(default_factory=dict)

    @property
    def games(self):
        """A copy counts only if a tombstone points to it."""
        return {game: copy.entries for game, copy in self.copies.items() if game in self.marks} | self.live


def read_redis(masters, prefix):
    logs = Logs()
    for redis in masters:
        for found, kind, message in (logs.live, "game", Entry), (logs.tournaments, "tournament", Event):
            for key in redis.scan_iter(f"{prefix}:{{p*}}:log:{kind}:*", 1000):
                rows = [(int(at.removesuffix(b"-0")), fields[b"body"]) for at, fields in redis.xrange(key)]
                if rows:
                    found[key.decode().rpartition(":")[2]] = _entries(key, rows, message)
        for key in redis.scan_iter(f"{prefix}:{{p*}}:archived", 1000):
            logs.marks |= {game.decode(): int(edition) for game, edition in redis.hgetall(key).items()}
    return logs


def read_archive(file):
    rows = "SELECT version, body FROM archived_entries WHERE game = ? AND stream = ? ORDER BY version"
    with closing(sqlite3.connect(file)) as archive:
        return {
            game: Copy(
                edition, _entries(game, archive.execute(rows, (game, f"game:{game}")).fetchall(), Entry)
            )
            for game, edition in archive.execute("SELECT game, edition FROM archived_games").fetchall()
        }


def _entries(name, rows, message):
    assert [version for version, _ in rows] == list(range(1, len(rows) + 1)), f"{name} has a gap"
    return [message.FromString(body) for _, body in rows]
