"""The name of everything in Redis. One script's keys share a partition's hash tag, as a Cluster demands."""

import zlib
from functools import lru_cache
from typing import NamedTuple

PARTITIONS = 16
"""Part of the stored format: another number would move every stream."""
KEPT_NAMES = 4096
GAME, CHAT, SEAT_NAMES, PROGRAMME = "game", "chat", "seat_names", "programme"
"""The kinds of stream that belong to a game, and are archived with it."""
ARCHIVE = "archive"
"""The part of the lobby that moves games to the archive."""
PROGRAMMES = "programmes"
"""Whom the sweep reminds of a programme for as long as it runs."""


class Stream(NamedTuple):
    kind: str
    """Such as `game` or `account`."""
    id: str

    @property
    def game(self) -> str:
        """The id of the game that it belongs to, if any."""
        if self.kind == PROGRAMME:
            return self.id.rpartition(".")[0]
        return self.id if self.kind in (GAME, CHAT, SEAT_NAMES) else ""

    @property
    def partition(self) -> int:
        return zlib.crc32((self.game or self.id).encode()) % PARTITIONS

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def parse(cls, name: bytes) -> "Stream":
        return cls(*name.decode(errors="replace").split(":", 1))


def account_stream(player: str) -> Stream:
    return Stream("account", player)


def chat_stream(game: str) -> Stream:
    return Stream(CHAT, game)


def seat_names_stream(game: str) -> Stream:
    return Stream(SEAT_NAMES, game)


def programme_stream(game: str, seat: int) -> Stream:
    return Stream(PROGRAMME, f"{game}.{seat}")


def streams_of(game: str, seats: int) -> list[Stream]:
    """All that a game may have, its own first."""
    programmes = (programme_stream(game, seat) for seat in range(seats))
    return [Stream(GAME, game), chat_stream(game), seat_names_stream(game), *programmes]


def tournament_stream(tournament: str) -> Stream:
    return Stream("tournament", tournament)


class Keys(NamedTuple):
    prefix: str

    def entries(self, stream: Stream) -> str:
        return self.of_append(stream)[0]

    @lru_cache(KEPT_NAMES)  # noqa: B019
    def of_append(self, stream: Stream) -> tuple[str, str, str]:
        """The stream's entries, its receipts, and the archive's marks."""
        at = stream.partition
        return self._in(at, f"log:{stream}"), self._in(at, f"receipts:{stream}"), self.archived(at)

    def entries_of_kind(self, partition: int, kind: str) -> str:
        """What the keys of a partition's streams of one kind start with."""
        return self._in(partition, f"log:{kind}:")

    def receipts(self, stream: Stream) -> str:
        return self.of_append(stream)[1]

    def failures(self, stream: Stream, version: int) -> str:
        return self._in(stream.partition, f"failures:{stream}:{version}")

    def inbox(self, partition: int, service: str) -> str:
        return self._in(partition, f"inbox:{service}")

    def due(self, partition: int, service: str) -> str:
        return self._in(partition, f"due:{service}")

    def shelves(self, partition: int) -> str:
        return self._in(partition, "lists:shelves")

    def shelved(self, partition: int) -> str:
        return self._in(partition, "lists:shelved")

    def archived(self, partition: int) -> str:
        """The marks: for each game that has left Redis, its edition in the archive."""
        return self._in(partition, "archived")

    @property
    def archive_marked(self) -> str:
        """Present once every game of the archive has its mark."""
        return f"{self.prefix}:archive_marked"

    @property
    def entry_index(self) -> tuple[str, str]:
        """Each player's tournaments, and how far each tournament's players have been indexed."""
        return f"{self.prefix}:{{entries}}:by_player", f"{self.prefix}:{{entries}}:cursors"

    def lost(self, partition: int) -> tuple[str, str]:
        """The marks of the games that the archive lacks: those still reported, and those given up."""
        return self._in(partition, "lost"), self._in(partition, "lost:accepted")

    def appends(self, partition: int) -> str:
        """Counts the partition's appends, so that a loss shows."""
        return self._in(partition, "appends")

    @property
    def replicas(self) -> str:
        """The most replicas that a single Redis has reported lately."""
        return f"{self.prefix}:replicas"

    def announced(self, partition: int) -> str:
        return self._in(partition, "feeds:announced")

    def erased_feeds(self, partition: int) -> str:
        return self._in(partition, "feeds:erased")

    def told(self, player: str, game: str) -> str:
        return self._in(account_stream(player).partition, f"feeds:told:{player}:{game}")

    def outlets(self, player: str) -> str:
        """Exists only while the player has a webhook or a mail address, and empty just after an erasure."""
        return self._in(account_stream(player).partition, f"outlets:{player}")

    def errands(self, partition: int) -> tuple[str, str]:
        """The deliveries that are due, and those that are under way."""
        return self._in(partition, "errands:due"), self._in(partition, "errands:out")

    def quota(self, name: str, who: str) -> str:
        return f"{self.prefix}:quotas:{name}:{who}"

    def ticket(self, digest: str) -> str:
        return f"{self.prefix}:ticket:{digest}"

    def bucket(self, rate: str, who: str) -> str:
        return f"{self.prefix}:rates:{rate}:{who}"

    def stream_leases(self, gateway: str) -> tuple[str, str]:
        """The set of every gateway's lease, and this one's, which counts its open streams by caller."""
        return f"{self.prefix}:{{streams}}:leases", f"{self.prefix}:{{streams}}:lease:{gateway}"

    def guesses(self, player: str) -> str:
        return f"{self.prefix}:guesses:{player}"

    @property
    def barred_checked(self) -> str:
        """Present once every banned or deleted player has been made due, as format 1 did not do so."""
        return f"{self.prefix}:barred_checked"

    @property
    def unpurged(self) -> str:
        """Counts the erasures since Redis was last asked to rewrite its append-only file."""
        return f"{self.prefix}:unpurged"

    @property
    def restoring(self) -> str:
        """The id of the backup that is being restored, until all of it is in place."""
        return f"{self.prefix}:restoring"

    def heartbeat(self, worker: str) -> str:
        return f"{self.prefix}:heartbeat:{worker}"

    @property
    def appended(self) -> str:
        """The channel that names each stream as it grows."""
        return f"{self.prefix}:appended"

    @property
    def pulse(self) -> tuple[str, str]:
        """The time of the last beat, and the outages."""
        return f"{self.prefix}:{{pulse}}:last", f"{self.prefix}:{{pulse}}:outages"

    def _in(self, partition: int, name: str) -> str:
        return f"{self.prefix}:{{p{partition}}}:{name}"
