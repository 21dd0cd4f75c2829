"""A tournament's state. It is too large to copy for each event, so it is mutated in place."""

import hmac
from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from google.protobuf.message import Message

from roundhouse_kernel.errors import NotFound
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, ErrandRun, RoundPaired
from roundhouse_proto.tournaments.v1.news_pb2 import Bulletin
from roundhouse_tournaments.pairing import TableSize
from roundhouse_tournaments.scoring import Finish, RankedEntrant


@dataclass
class CommandRecord:
    """A command in the audit trail."""

    number: int
    time: float
    command: pb.Command
    pending_items: int = 0
    refused: ErrandRun | None = None
    entrant: pb.Entrant | None = None
    """The entrant that the command concerns, as it was before."""
    other: pb.Entrant | None = None
    """The entrant who took their seat."""


class RateTable(NamedTuple):
    """A request to rate a table, or to rate it again after a correction."""

    title: str
    places: tuple[tuple[str | None, int], ...]
    finished_at: float


class OutboxItem(NamedTuple):
    """A request that must reach a table. Its key makes a retry harmless."""

    game: str
    key: str
    request: Message | RateTable
    record: CommandRecord | None


@dataclass
class Round:
    number: int
    final: bool
    semifinal: bool
    same_set_up: bool
    open_tables: int
    tables: list["Table"] = field(default_factory=list)

    @property
    def knockout(self) -> bool:
        return self.final or self.semifinal

    @property
    def embargoed(self) -> bool:
        return self.same_set_up and self.open_tables > 0


@dataclass
class Table:
    round: Round = field(repr=False, compare=False)
    number: int
    game: str
    entrants: tuple[str, ...]
    rated_players: list[str | None]
    """By seat. None for a bot, for a substituted seat and, once the game ends, for an unrated seat."""
    title: str
    group: int
    created: bool = False
    result: tuple[Finish, ...] | None = None
    """By seat. Empty if the game could not be created."""
    own_result: Result | None = None
    """The game's own result, before any correction."""
    outcome: Result | None = None
    """The result that counts, from which `result` is derived."""
    holders: tuple[pb.Entrant, ...] = ()
    """By seat, who sat there when the game ended."""
    put_off_to: float = 0
    """A delayed table's own deadline. Infinite once its time is up."""
    finished_at: float = 0
    items_queued: int = 0
    replaced_by_reserves: dict[int, list[str]] = field(default_factory=dict)
    """By seat, the entrants who gave it up, in order."""

    def holders_of(self, seat: int) -> list[str]:
        """The entrants who have had a seat, in order."""
        return [*self.replaced_by_reserves.get(seat, ()), self.entrants[seat]]

    @property
    def ever_seated(self) -> set[str]:
        return set(self.entrants).union(*self.replaced_by_reserves.values())

    @property
    def played(self) -> bool:
        """Whether the table has a result and somebody played to the end."""
        return any(not finish.forfeited for finish in self.result or ())


@dataclass
class Draft:
    """Pairings that await the organiser's review."""

    rounds: list[RoundPaired]
    version: int
    field: dict[str, str]
    """The entrants who could be seated when it was drawn or mended, and their divisions."""
    size: TableSize
    """What every title at its tables allows."""
    edited: bool = False
    outdated: bool = False
    """The standings from which it was drawn have changed."""
    approved: bool = False

    @property
    def knockout(self) -> bool:
        return self.rounds[0].final or self.rounds[0].semifinal


class Ranking(NamedTuple):
    version: int
    lines: list[RankedEntrant]
    games: list[str]
    """The games that the lines' awards are for."""


@dataclass
class Tournament:
    id: str
    version: int = 0
    created: Created = field(default_factory=Created, repr=False)
    created_at: float = 0
    started: bool = False
    paused_at: float | None = None
    ending: bool = False
    """The organiser has ended the tournament, so no more rounds are paired."""
    finished: bool = False
    cut_short: bool = False
    starts_at: float | None = None
    """The regulations' start time, unless an outage has postponed it."""
    deadline: float | None = None
    disputes_until: float | None = None
    round_seconds: float = 0
    """Each open table's playing time, including what the organiser added."""
    time_called_at: int = 0
    """The version at which the round's first table ran out of time, or 0."""
    timed_from: float = 0
    """Outages before this time are compensated already, or affected neither the start nor the deadline."""
    entrants: dict[str, pb.Entrant] = field(default_factory=dict)
    entries_made: int = 0
    """Deleted entrants count too, so that no id is used twice."""
    entrant_of: dict[str, str] = field(default_factory=dict)
    """Entrant ids by player."""
    replaced: set[str] = field(default_factory=set)
    """Players who were replaced by a substitute."""
    players: list[str] = field(default_factory=list)
    """Every player who ever took part, including the organiser, in order."""
    disqualified: set[str] = field(default_factory=set)
    """The players who were banned or deleted before the end."""
    admitted: dict[int, list[str]] = field(default_factory=dict)
    """Entrants, by the version that entered them."""
    rounds: list[Round] = field(default_factory=list)
    paired_version: int = 0
    """The version at which the last round opened."""
    draft: Draft | None = None
    redraws: int = 0
    """How often the organiser has had the next round drawn again."""
    titles: set[str] = field(default_factory=set)
    """Those of all tables so far."""
    group_of: dict[str, int] = field(default_factory=dict)
    """By entrant, once the groups have their tables."""
    group_divisions: dict[int, str] = field(default_factory=dict)
    penalties: dict[str, Fraction] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    """By game, like the next three fields."""
    open_tables: dict[str, Table] = field(default_factory=dict)
    outbox: dict[str, deque[OutboxItem]] = field(default_factory=dict)
    """Each table's pending requests, which are sent in order."""
    no_show_checks: dict[str, float] = field(default_factory=dict)
    corrected_in_format_1: set[str] = field(default_factory=set)
    """Games corrected in format 1, which put nothing in the outbox."""
    commands: dict[int, CommandRecord] = field(default_factory=dict)
    """The organiser's commands, by the version that recorded them."""
    bulletins: list[tuple[Bulletin, tuple[pb.Entrant, ...]]] = field(default_factory=list, repr=False)
    """One for each version, with the entrants that its text names, as they were at that version."""
    scored_version: int = 0
    """The last version that changed the standings."""
    cached_standings: Ranking | None = field(default=None, compare=False)

    @property
    def regulations(self) -> pb.Regulations:
        return self.created.regulations

    @property
    def size(self) -> TableSize:
        return TableSize(self.regulations.table_size, self.created.fewest_seats, self.created.most_seats)

    @property
    def stage(self) -> "pb.Stage.ValueType":
        if self.finished:
            return pb.STAGE_FINISHED
        if self.paused_at is not None:
            return pb.STAGE_PAUSED
        return pb.STAGE_RUNNING if self.started else pb.STAGE_REGISTRATION

    @property
    def entry_open(self) -> bool:
        late = self.regulations.late_entry and len(self.rounds) < self.regulations.rounds
        return not (self.finished or self.ending) and (late or not self.started)

    @property
    def directed(self) -> bool:
        """Whether there is an organiser to wait for."""
        return self.created.organiser not in self.disqualified

    def note_new_points(self) -> None:
        self.scored_version = self.version
        by_standings = self.regulations.format == pb.FORMAT_SWISS
        if self.draft and (by_standings or self.draft.knockout):
            self.draft.outdated = True

    def seed(self, purpose: str, round_number: int) -> bytes:
        """Derive a seed from the tournament's secret. Revealing one seed says nothing about the others."""
        return hmac.digest(self.created.secret, f"{purpose} {round_number}".encode(), "sha256")

    def present(self) -> list[str]:
        """The entrants whom the next round would seat."""
        return [each.id for each in self.entrants.values() if each.checked_in and not each.withdrawn]

    def entrant(self, entrant: str) -> pb.Entrant:
        if entrant not in self.entrants:
            raise NotFound("unknown_entrant", "The tournament has no such entrant.")
        return self.entrants[entrant]

    def table(self, game: str) -> Table:
        if game not in self.tables:
            raise NotFound("unknown_table", "That game is not one of the tournament's tables.")
        return self.tables[game]
