"""Applies events to a tournament's tables, and queues the resulting requests in the outbox."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf

from google.protobuf.message import Message

from roundhouse_kernel.errors import player_has_moved
from roundhouse_proto.lobby.v1.director_pb2 import (
    AdjudicateRequest,
    ChangeSeatRequest,
    CorrectResultRequest,
    SeatResult,
)
from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest, LiftEmbargoRequest
from roundhouse_proto.log.v1.log_pb2 import SEAT_CHANGE_NO_SHOW, SEAT_CHANGE_SUBSTITUTED, Seat, SeatChanged
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1.events_pb2 import (
    ErrandRun,
    ResultHeard,
    RollCalled,
    RoundPaired,
    TablesTimed,
)
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant, TitleChoice
from roundhouse_tournaments.rules import format_1
from roundhouse_tournaments.rules.regulations import played_at
from roundhouse_tournaments.rules.state import CommandRecord, OutboxItem, RateTable, Round, Table, Tournament
from roundhouse_tournaments.scoring import Finish


def send(
    tournament: Tournament, table: Table, request: Message | RateTable, record: CommandRecord | None = None
) -> None:
    """Queue a request in the outbox, and fill in its `game` and `key`. The key's format is stored."""
    table.items_queued += 1
    item = OutboxItem(table.game, f"errand-{table.items_queued}", request, record)
    if isinstance(request, Message):
        for name in {"game", "key"}.intersection(request.DESCRIPTOR.fields_by_name):
            setattr(request, name, getattr(item, name))
    tournament.outbox.setdefault(table.game, deque()).append(item)
    if record:
        record.pending_items += 1


def open_round(tournament: Tournament, paired: RoundPaired, time: float) -> None:
    regulations, count = tournament.regulations, len(paired.tables)
    new = Round(
        len(tournament.rounds) + 1,
        paired.final,
        paired.semifinal,
        regulations.same_set_up and count > 1,
        count,
    )
    tournament.rounds.append(new)
    tournament.paired_version = tournament.version
    tournament.deadline = time + regulations.round_seconds if regulations.round_seconds else None
    tournament.timed_from, tournament.round_seconds = time, regulations.round_seconds
    tournament.time_called_at = tournament.redraws = 0
    tournament.draft = tournament.disputes_until = None
    for number, pairing in enumerate(paired.tables, 1):
        seats = [seat_for(tournament.entrants[entrant]) for entrant in pairing.entrants]
        game = f"{tournament.id}-{new.number}-{number}"
        players, choice = [seat.player or None for seat in seats], played_at(regulations, pairing.choice)
        table = Table(new, number, game, tuple(pairing.entrants), players, choice.title, pairing.group)
        new.tables.append(table)
        tournament.tables[game] = tournament.open_tables[game] = table
        tournament.titles.add(choice.title)
        if pairing.group:
            tournament.group_of |= dict.fromkeys(pairing.entrants, pairing.group)
            tournament.group_divisions[pairing.group] = pairing.division
            tournament.scored_version = tournament.version
        send(tournament, table, _creation(tournament, new, seats, choice))


def seat_reserve(
    tournament: Tournament, entrant: str, reserve: str, record: CommandRecord | None = None
) -> None:
    [(table, seat)] = open_seats(tournament, entrant)
    table.entrants = (*table.entrants[:seat], reserve, *table.entrants[seat + 1 :])
    table.replaced_by_reserves.setdefault(seat, []).append(entrant)
    hand_over(tournament, table, seat, record)


def hand_over(tournament: Tournament, table: Table, seat: int, record: CommandRecord | None) -> None:
    """Give an open seat to whoever now holds its entrant."""
    table.rated_players[seat] = None
    holder = seat_for(tournament.entrants[table.entrants[seat]])
    change = SeatChanged(seat=seat, holder=holder, reason=SEAT_CHANGE_SUBSTITUTED)
    send(tournament, table, ChangeSeatRequest(changes=[change]), record)


def seat_for(entrant: Entrant) -> Seat:
    return Seat(player=entrant.player) if entrant.player else Seat(bot=entrant.bot)


def open_seats(tournament: Tournament, entrant: str) -> Iterator[tuple[Table, int]]:
    for table in tournament.open_tables.values():
        if entrant in table.entrants:
            yield table, table.entrants.index(entrant)


def complete_item(tournament: Tournament, run: ErrandRun, time: float) -> None:
    queue, table = tournament.outbox[run.game], tournament.tables[run.game]
    item = queue.popleft()
    if not queue:
        del tournament.outbox[run.game]
    if item.record:
        item.record.pending_items -= 1
        item.record.refused = run if run.HasField("refusal") else item.record.refused
    if isinstance(item.request, ChangeSeatRequest) and run.refusal.code == player_has_moved().code:
        # A supposed no-show moved just in time. The next check finds again any other who is absent.
        for change in item.request.changes:
            tournament.entrants[table.entrants[change.seat]].checked_in = True
    if not isinstance(item.request, CreateTableRequest) or table.result is not None:
        return
    if run.HasField("refusal"):
        _close(tournament, table, time)
        return
    table.created = True
    if (wait_seconds := tournament.regulations.no_show_seconds) and any(s.player for s in item.request.seats):
        tournament.no_show_checks[run.game] = time + wait_seconds


def apply_no_show_check(tournament: Tournament, check: RollCalled) -> None:
    """Apply a no-show check. A no-show is not seated again until they check in."""
    table = tournament.tables[check.game]
    del tournament.no_show_checks[check.game]
    if check.HasField("again_at"):
        tournament.no_show_checks[check.game] = check.again_at
    for seat in check.absent_seats:
        tournament.entrants[table.entrants[seat]].checked_in = False
    if changes := [SeatChanged(seat=seat, reason=SEAT_CHANGE_NO_SHOW) for seat in check.absent_seats]:
        send(tournament, table, ChangeSeatRequest(changes=changes))
    if check.walkover:
        send(tournament, table, AdjudicateRequest())


def score_as_they_stand(tournament: Tournament, record: CommandRecord | None = None) -> None:
    tournament.deadline = None
    for table in tournament.open_tables.values():
        send(tournament, table, AdjudicateRequest(), record)


def call_time(tournament: Tournament, timed: TablesTimed) -> None:
    for game, until in timed.put_off.items():
        tournament.tables[game].put_off_to = until
    if timed.out_of_time and not tournament.time_called_at:
        tournament.time_called_at = tournament.version
    for game in timed.out_of_time:
        tournament.tables[game].put_off_to = inf
        send(tournament, tournament.tables[game], AdjudicateRequest())
    _await_next_deadline(tournament)


def apply_result(tournament: Tournament, reported: ResultHeard, time: float) -> None:
    table = tournament.tables[reported.game]
    table.holders = tuple(_holder(tournament, table, *each) for each in enumerate(reported.seats))
    table.entrants = tuple(holder.id for holder in table.holders)
    if reported.HasField("result"):
        table.own_result = reported.result
        seats = zip(reported.seats, reported.result.seats, strict=True)
        table.rated_players = [seat.player if outcome.rated else None for seat, outcome in seats]
    else:
        table.own_result = format_1.result_of(table, reported.seats, tournament.regulations.rated)
    _close(tournament, table, time)


def correct(tournament: Tournament, table: Table, result: Result, record: CommandRecord) -> None:
    set_result(tournament, table, result)
    send(tournament, table, CorrectResultRequest(result=result), record)
    if tournament.regulations.rated and not table.round.embargoed:
        send(tournament, table, _rating(table), record)


def set_result(tournament: Tournament, table: Table, result: Result | None) -> None:
    """`result` is None for a table whose game could not be created."""
    table.outcome = result
    table.result = tuple(
        Finish(table.entrants[seat], each.place, each.score, each.forfeited)
        for seat, each in enumerate(result.seats if result else ())
    )
    tournament.note_new_points()


def rate(tournament: Tournament, table: Table, record: CommandRecord | None = None) -> None:
    """Queue the table's rating, unless it is embargoed: rating histories show places to anybody."""
    if tournament.regulations.rated and table.played and not table.round.embargoed:
        send(tournament, table, _rating(table), record)


def _holder(tournament: Tournament, table: Table, seat: int, reported: SeatResult) -> Entrant:
    """Who had a seat at the end, which may have come before a reserve reached the game."""
    in_turn = [tournament.entrants[id] for id in table.holders_of(seat)]
    # A game names a seat's last player even after a bot has come in as the reserve.
    by_bot = len(in_turn) > 1 and reported.bot and reported.change == SEAT_CHANGE_SUBSTITUTED
    player = "" if by_bot else reported.player
    fitting = [each for each in in_turn if each.player == player] or in_turn[-1:]
    id = fitting[-1 if reported.change else 0].id
    return Entrant(id=id, player=player) if player else Entrant(id=id, bot=reported.bot)


def _close(tournament: Tournament, table: Table, time: float) -> None:
    table.finished_at = time
    table.round.open_tables -= 1
    set_result(tournament, table, table.own_result)
    rate(tournament, table)
    table.created = bool(table.result)
    del tournament.open_tables[table.game]
    tournament.no_show_checks.pop(table.game, None)
    if table.round.same_set_up and not table.round.open_tables:
        for each in table.round.tables:
            send(tournament, each, LiftEmbargoRequest())
            if each is not table:
                rate(tournament, each)
    _await_next_deadline(tournament)
    if tournament.regulations.dispute_seconds and not (tournament.open_tables or tournament.ending):
        # Resuming adds the whole length of a pause, so a wait that begins in one counts from its start.
        since = time if tournament.paused_at is None else tournament.paused_at
        tournament.disputes_until, tournament.timed_from = (
            since + tournament.regulations.dispute_seconds,
            time,
        )


def _await_next_deadline(tournament: Tournament) -> None:
    """Move the tournament's deadline to the earliest deadline of any open table."""
    if tournament.deadline is None:
        return
    soonest = inf
    for table in tournament.open_tables.values():
        if table.put_off_to <= tournament.deadline:
            return
        soonest = min(soonest, table.put_off_to)
    tournament.deadline = None if soonest == inf else soonest


def _rating(table: Table) -> RateTable:
    """If every seat is forfeited the request has no places, which takes the game out of the ratings."""
    places = zip(table.rated_players, (finish.place for finish in table.result or ()), strict=True)
    return RateTable(table.title, tuple(places) if table.played else (), table.finished_at)


def _creation(
    tournament: Tournament, new: Round, seats: Sequence[Seat], choice: TitleChoice
) -> CreateTableRequest:
    regulations = tournament.regulations
    return CreateTableRequest(
        title=choice.title,
        seats=seats,
        options=choice.options,
        clock=regulations.clock if regulations.HasField("clock") else None,
        rated=regulations.rated,
        tournament=tournament.id,
        organiser=tournament.created.organiser,
        shared_seed=tournament.seed("set-up", new.number) if new.same_set_up else b"",
    )
