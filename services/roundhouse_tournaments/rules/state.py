"""A tournament as its events leave it. It is too large to copy for each event, so it changes in place."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from google.protobuf.message import Message

from roundhouse_kernel.errors import NotFound
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, ErrandRun
from roundhouse_proto.tournaments.v1.news_pb2 import Bulletin
from roundhouse_tournaments.pairing import TableSize
from roundhouse_tournaments.scoring import Finish, Standing


@dataclass
class CommandRecord:
    """A command in the audit trail."""

    number: int
    time: float
    command: pb.Command
    errands_left: int = 0
    refused: ErrandRun | None = None
    entrant: pb.Entrant | None = None
    """Whom it substitutes or removes, as held until then."""


class Rate(NamedTuple):
    """A request to rate a table, or to rate it anew."""

    title: str
    places: tuple[tuple[str | None, int], ...]
    finished_at: float


class OutboxItem(NamedTuple):
    """Something that must reach a table. Its key makes a repeat harmless."""

    game: str
    key: str
    request: Message | Rate
    order: CommandRecord | None


@dataclass
class Round:
    number: int
    final: bool
    same_set_up: bool
    open_tables: int
    tables: list["Table"] = field(default_factory=list)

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
    """By seat. None for a bot, a seat that a substitute took over and, at the end, one that is not rated."""
    created: bool = False
    result: tuple[Finish, ...] | None = None
    """By seat. Empty if the game could not be created."""
    own_result: Result | None = None
    """The game's own, before any correction."""
    outcome: Result | None = None
    """What counts, and what `result` follows from."""
    holders: tuple[pb.Entrant, ...] = ()
    """By seat, who sat there when the game ended."""
    put_off_to: float = 0
    """It was held up, so no deadline comes for it before this. Infinite once its time is up."""
    finished_at: float = 0
    errands_given: int = 0

    @property
    def played(self) -> bool:
        """It has a result, and somebody stayed to the end."""
        return any(not finish.forfeited for finish in self.result or ())


@dataclass
class Tournament:
    id: str
    version: int = 0
    created: Created = field(default_factory=Created, repr=False)
    created_at: float = 0
    started: bool = False
    paused_at: float | None = None
    ending: bool = False
    """The organiser has called the end, so no more rounds are paired."""
    finished: bool = False
    cut_short: bool = False
    starts_at: float | None = None
    """That of the regulations, unless an outage has put it off."""
    deadline: float | None = None
    round_seconds: float = 0
    """The time that each open table has to play, with what the organiser added."""
    time_called_at: int = 0
    """The version at which the first of these tables ran out of time, if one has."""
    timed_from: float = 0
    """An outage before this was made up for, or cost the start or the deadline nothing."""
    entrants: dict[str, pb.Entrant] = field(default_factory=dict)
    entrant_of: dict[str, str] = field(default_factory=dict)
    """By player."""
    replaced: set[str] = field(default_factory=set)
    """Players who gave way to a substitute."""
    players: list[str] = field(default_factory=list)
    """Everybody who ever had a part in it, the organiser too, in order."""
    barred: set[str] = field(default_factory=set)
    """Those of them who were banned or deleted before the end."""
    admitted: dict[int, list[str]] = field(default_factory=dict)
    """Entrants, by the version that entered them."""
    rounds: list[Round] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)
    """By game, as are the next three."""
    open_tables: dict[str, Table] = field(default_factory=dict)
    errands: dict[str, deque[OutboxItem]] = field(default_factory=dict)
    """A table's errands are run in order."""
    roll_calls: dict[str, float] = field(default_factory=dict)
    corrected_in_format_1: set[str] = field(default_factory=set)
    """Games whose correction gave no errand."""
    orders: dict[int, CommandRecord] = field(default_factory=dict)
    """By the version that recorded them."""
    bulletins: list[tuple[Bulletin, tuple[pb.Entrant, ...]]] = field(default_factory=list, repr=False)
    """One a version, with the entrants whom its line names, as they were held then."""
    scored_version: int = 0
    """The last version that changed the standings."""
    kept_standings: tuple[int, list[Standing]] | None = field(default=None, compare=False)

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
