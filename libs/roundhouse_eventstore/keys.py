"""The names of streams and of the event store's Redis keys.

The keys that one script touches share a partition's hash tag, as Redis Cluster requires.
"""

import zlib
from functools import lru_cache
from typing import NamedTuple, Self

PARTITIONS = 16
"""Part of the stored format: changing this number would move every stream."""
KEY_CACHE_SIZE = 4096
GAME, CHAT, SEAT_NAMES, PROGRAMME = "game", "chat", "seat_names", "programme"
"""The kinds of stream that belong to a game, and are archived with it."""
ACCOUNT = "account"
ARCHIVE = "archive"
"""The due set of the lobby's archiver."""
BOTS = "bots"
"""The service that plays bots' seats."""
PROGRAMMES = "programmes"
"""The due set that holds each programme for as long as it runs."""


class Stream(NamedTuple):
    kind: str
    """Such as `game` or `account`."""
    id: str

    @property
    def game(self) -> str:
        """The id of the game that this stream belongs to, or an empty string."""
        if self.kind == PROGRAMME:
            return self.id.rpartition(".")[0]
        return self.id if self.kind in (GAME, CHAT, SEAT_NAMES) else ""

    @property
    def partition(self) -> int:
        return zlib.crc32((self.game or self.id).encode()) % PARTITIONS

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def parse(cls, name: bytes) -> Self:
        return cls(*name.decode(errors="replace").split(":", 1))


def account_stream(player: str) -> Stream:
    return Stream(ACCOUNT, player)


def chat_stream(game: str) -> Stream:
    return Stream(CHAT, game)


def seat_names_stream(game: str) -> Stream:
    return Stream(SEAT_NAMES, game)


def programme_stream(game: str, seat: int) -> Stream:
    return Stream(PROGRAMME, f"{game}.{seat}")


def streams_of(game: str, seats: int) -> list[Stream]:
    """Every stream that a game may have, starting with its own."""
    programmes = (programme_stream(game, seat) for seat in range(seats))
    return [Stream(GAME, game), chat_stream(game), seat_names_stream(game), *programmes]


def tournament_stream(tournament: str) -> Stream:
    return Stream("tournament", tournament)


class Keys(NamedTuple):
    """Names the event store's own keys. A service builds its keys with `prefixed` and `partitioned`.

    Start such a name with literal text, and give it a policy in roundhouse/storage/key_policies.py.
    """

    prefix: str

    def prefixed(self, name: str) -> str:
        return f"{self.prefix}:{name}"

    def partitioned(self, partition: int, name: str) -> str:
        """A key in the same Cluster hash slot as the partition's streams, so one script can touch both."""
        return f"{self.prefix}:{{p{partition}}}:{name}"

    def entries(self, stream: Stream) -> str:
        """A Redis stream, whose entry ids are `VERSION-0`."""
        return self.append_keys(stream)[0]

    @lru_cache(KEY_CACHE_SIZE)  # noqa: B019
    def append_keys(self, stream: Stream) -> tuple[str, str, str]:
        """The keys that every append touches: the stream's entries, its receipts and the tombstones."""
        at = stream.partition
        return (
            self.partitioned(at, f"log:{stream}"),
            self.partitioned(at, f"receipts:{stream}"),
            self.tombstones(at),
        )

    def entries_of_kind(self, partition: int, kind: str) -> str:
        """The common start of the keys of a partition's streams of one kind."""
        return self.partitioned(partition, f"log:{kind}:")

    def receipts(self, stream: Stream) -> str:
        """A hash from each idempotency key's digest to its request's fingerprint and version."""
        return self.append_keys(stream)[1]

    def failures(self, stream: Stream, version: int) -> str:
        """Counts how often a service has failed on this version of a game."""
        return self.partitioned(stream.partition, f"failures:{stream}:{version}")

    def inbox(self, partition: int, service: str) -> str:
        """A Redis stream of the names of streams that have work for the service."""
        return self.partitioned(partition, f"inbox:{service}")

    def due(self, partition: int, service: str) -> str:
        """A sorted set of stream names, scored by when the service must next look at them, in ms."""
        return self.partitioned(partition, f"due:{service}")

    def list_index(self, partition: int) -> str:
        """A sorted set of `INDEX_KEY TIME-GAME` members, from which the lobby reads its lists."""
        return self.partitioned(partition, "lists:shelves")

    def list_members(self, partition: int) -> str:
        """A hash from each game to its members of `list_index`, as JSON."""
        return self.partitioned(partition, "lists:shelved")

    def tombstones(self, partition: int) -> str:
        """A hash from each game that has left Redis to its edition in the archive."""
        return self.partitioned(partition, "archived")

    @property
    def tombstones_complete(self) -> str:
        """Exists once every game in the archive has a tombstone."""
        return self.prefixed("archive_marked")

    def lost(self, partition: int) -> tuple[str, str]:
        """Two hashes of the tombstones of games that the archive lacks: unresolved, and accepted as lost."""
        return self.partitioned(partition, "lost"), self.partitioned(partition, "lost:accepted")

    def append_count(self, partition: int) -> str:
        """Counts the partition's appends, so that lost data can be detected."""
        return self.partitioned(partition, "appends")

    @property
    def replicas(self) -> str:
        """The highest number of replicas that a standalone Redis has reported recently."""
        return self.prefixed("replicas")

    def notified_versions(self, partition: int) -> str:
        """A hash from each game's stream to the last version that was copied to players' feeds."""
        return self.partitioned(partition, "feeds:announced")

    def erased_feeds(self, partition: int) -> str:
        """The set of players whose feeds were erased, and accept nothing more."""
        return self.partitioned(partition, "feeds:erased")

    def feed_cursor(self, player: str, game: str) -> str:
        """The last version of a game that reached a player's feed, so that repeats are dropped."""
        return self.partitioned(account_stream(player).partition, f"feeds:told:{player}:{game}")

    def subscription(self, player: str) -> str:
        """Exists only while the player has a webhook or a mail address, and briefly, empty, after erasure."""
        return self.partitioned(account_stream(player).partition, f"outlets:{player}")

    def quota(self, name: str, who: str) -> str:
        """How much of a daily allowance is used, and when that was measured."""
        return self.prefixed(f"quotas:{name}:{who}")

    @property
    def restoring(self) -> str:
        """The id of the backup that is being restored, until all of it is in place."""
        return self.prefixed("restoring")

    @property
    def append_channel(self) -> str:
        """The pub/sub channel on which each append publishes its stream's name."""
        return self.prefixed("appended")

    @property
    def uptime(self) -> tuple[str, str]:
        """The time of the last heartbeat, and a sorted set of outages."""
        return self.prefixed("{pulse}:last"), self.prefixed("{pulse}:outages")
