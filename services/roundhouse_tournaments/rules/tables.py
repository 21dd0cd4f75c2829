"""What events do to tables, and the errands that follow from it."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf

from google.protobuf.message import Message

from roundhouse_proto.lobby.v1.director_pb2 import AdjudicateRequest, ChangeSeatRequest, CorrectResultRequest
from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest, LiftEmbargoRequest
from roundhouse_proto.log.v1.log_pb2 import SEAT_CHANGE_NO_SHOW, Seat, SeatChanged
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1.events_pb2 import (
    ErrandRun,
    ResultHeard,
    RollCalled,
    RoundPaired,
    TablesTimed,
)
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.rules import format_1
from roundhouse_tournaments.rules.seeds import seed
from roundhouse_tournaments.rules.state import CommandRecord, OutboxItem, Rate, Round, Table, Tournament
from roundhouse_tournaments.scoring import Finish


def send(
    tournament: Tournament, table: Table, request: Message | Rate, order: CommandRecord | None = None
) -> None:
    """Queue an errand, and fill in its request's game and key."""
    table.errands_given += 1
    errand = OutboxItem(table.game, f"errand-{table.errands_given}", request, order)
    if isinstance(request, Message):
        for name in {"game", "key"}.intersection(request.DESCRIPTOR.fields_by_name):
            setattr(request, name, getattr(errand, name))
    tournament.errands.setdefault(table.game, deque()).append(errand)
    if order:
        order.errands_left += 1


def open_round(tournament: Tournament, paired: RoundPaired, time: float) -> None:
    regulations, count = tournament.regulations, len(paired.tables)
    new = Round(len(tournament.rounds) + 1, paired.final, regulations.same_set_up and count > 1, count)
    tournament.rounds.append(new)
    tournament.deadline = time + regulations.round_seconds if regulations.round_seconds else None
    tournament.timed_from, tournament.round_seconds = time, regulations.round_seconds
    tournament.time_called_at = 0
    for number, pairing in enumerate(paired.tables, 1):
        seats = [seat_for(tournament.entrants[entrant]) for entrant in pairing.entrants]
        game = f"{tournament.id}-{new.number}-{number}"
        table = Table(new, number, game, tuple(pairing.entrants), [seat.player or None for seat in seats])
        new.tables.append(table)
        tournament.tables[game] = tournament.open_tables[game] = table
        send(tournament, table, _creation(tournament, new, seats))


def seat_for(entrant: Entrant) -> Seat:
    return Seat(player=entrant.player) if entrant.player else Seat(bot=entrant.bot)


def open_seats(tournament: Tournament, entrant: str) -> Iterator[tuple[Table, int]]:
    for table in tournament.open_tables.values():
        if entrant in table.entrants:
            yield table, table.entrants.index(entrant)


def finish_errand(tournament: Tournament, run: ErrandRun, time: float) -> None:
    queue, table = tournament.errands[run.game], tournament.tables[run.game]
    errand = queue.popleft()
    if not queue:
        del tournament.errands[run.game]
    if errand.order:
        errand.order.errands_left -= 1
        errand.order.refused = run if run.HasField("refusal") else errand.order.refused
    if not isinstance(errand.request, CreateTableRequest) or table.result is not None:
        return
    if run.HasField("refusal"):
        _close(tournament, table, time)
        return
    table.created = True
    if (patience := tournament.regulations.no_show_seconds) and any(s.player for s in errand.request.seats):
        tournament.roll_calls[run.game] = time + patience


def call_roll(tournament: Tournament, called: RollCalled) -> None:
    """A no-show is not seated again until they check in."""
    table = tournament.tables[called.game]
    del tournament.roll_calls[called.game]
    if called.HasField("again_at"):
        tournament.roll_calls[called.game] = called.again_at
    for seat in called.absent_seats:
        tournament.entrants[table.entrants[seat]].checked_in = False
    if changes := [SeatChanged(seat=seat, reason=SEAT_CHANGE_NO_SHOW) for seat in called.absent_seats]:
        send(tournament, table, ChangeSeatRequest(changes=changes))
    if called.walkover:
        send(tournament, table, AdjudicateRequest())


def score_as_they_stand(tournament: Tournament, order: CommandRecord | None = None) -> None:
    tournament.deadline = None
    for table in tournament.open_tables.values():
        send(tournament, table, AdjudicateRequest(), order)


def call_time(tournament: Tournament, timed: TablesTimed) -> None:
    for game, until in timed.put_off.items():
        tournament.tables[game].put_off_to = until
    if timed.out_of_time and not tournament.time_called_at:
        tournament.time_called_at = tournament.version
    for game in timed.out_of_time:
        tournament.tables[game].put_off_to = inf
        send(tournament, tournament.tables[game], AdjudicateRequest())
    _await_next_deadline(tournament)


def hear_result(tournament: Tournament, heard: ResultHeard, time: float) -> None:
    table = tournament.tables[heard.game]
    table.holders = tuple(
        Entrant(id=entrant, player=seat.player) if seat.player else Entrant(id=entrant, bot=seat.bot)
        for entrant, seat in zip(table.entrants, heard.seats, strict=True)
    )
    if heard.HasField("result"):
        table.own_result = heard.result
        seats = zip(heard.seats, heard.result.seats, strict=True)
        table.rated_players = [seat.player if outcome.rated else None for seat, outcome in seats]
    else:
        table.own_result = format_1.heard(table, heard.seats, tournament.regulations.rated)
    _close(tournament, table, time)


def correct(tournament: Tournament, table: Table, result: Result, order: CommandRecord) -> None:
    set_result(tournament, table, result)
    send(tournament, table, CorrectResultRequest(result=result), order)
    if tournament.regulations.rated and not table.round.embargoed:
        send(tournament, table, _rating(tournament, table), order)


def set_result(tournament: Tournament, table: Table, result: Result | None) -> None:
    """None for a table whose game could not be created."""
    table.outcome = result
    table.result = tuple(
        Finish(table.entrants[seat], each.place, each.score, each.forfeited)
        for seat, each in enumerate(result.seats if result else ())
    )
    tournament.scored_version = tournament.version


def rate(tournament: Tournament, table: Table, order: CommandRecord | None = None) -> None:
    """Not under an embargo, as anybody can read a player's places in their history."""
    if tournament.regulations.rated and table.played and not table.round.embargoed:
        send(tournament, table, _rating(tournament, table), order)


def _close(tournament: Tournament, table: Table, time: float) -> None:
    table.finished_at = time
    table.round.open_tables -= 1
    set_result(tournament, table, table.own_result)
    rate(tournament, table)
    table.created = bool(table.result)
    del tournament.open_tables[table.game]
    tournament.roll_calls.pop(table.game, None)
    if table.round.same_set_up and not table.round.open_tables:
        for each in table.round.tables:
            send(tournament, each, LiftEmbargoRequest())
            if each is not table:
                rate(tournament, each)
    _await_next_deadline(tournament)


def _await_next_deadline(tournament: Tournament) -> None:
    """The tournament's deadline is that of the open table whose time is up first."""
    if tournament.deadline is None:
        return
    soonest = inf
    for table in tournament.open_tables.values():
        if table.put_off_to <= tournament.deadline:
            return
        soonest = min(soonest, table.put_off_to)
    tournament.deadline = None if soonest == inf else soonest


def _rating(tournament: Tournament, table: Table) -> Rate:
    """With no places where every seat is forfeited, which takes the game out of the ratings."""
    places = zip(table.rated_players, (finish.place for finish in table.result or ()), strict=True)
    return Rate(tournament.regulations.title, tuple(places) if table.played else (), table.finished_at)


def _creation(tournament: Tournament, new: Round, seats: Sequence[Seat]) -> CreateTableRequest:
    regulations = tournament.regulations
    return CreateTableRequest(
        title=regulations.title,
        seats=seats,
        options=regulations.options,
        clock=regulations.clock if regulations.HasField("clock") else None,
        rated=regulations.rated,
        tournament=tournament.id,
        organiser=tournament.created.organiser,
        shared_seed=seed(tournament, "set-up", new.number) if new.same_set_up else b"",
    )
