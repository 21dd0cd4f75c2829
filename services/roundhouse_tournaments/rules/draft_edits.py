"""The organiser's changes to a draft of pairings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roundhouse_kernel.errors import Conflict, NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event, Pairing, RoundPaired, Seats
from roundhouse_tournaments.pairing import TableSize
from roundhouse_tournaments.rules.state import Draft, Tournament

KINDS = ("swap", "reseat", "set_title")


class _Change(NamedTuple):
    table: Pairing
    entrants: list[str]


def awaited_draft(tournament: Tournament) -> Draft:
    if tournament.draft is None or tournament.draft.approved:
        raise Conflict("no_draft", "No pairings await review.")
    return tournament.draft


def check(tournament: Tournament, event: Event) -> None:
    draft, command = awaited_draft(tournament), event.commanded
    size = _narrowed(draft.size, event.seats)
    if command.HasField("set_title"):
        _titled(tournament, command.set_title)
    lineups = [change.entrants for change in _changes(tournament, command)]
    if any(len(set(entrants)) < len(entrants) for entrants in lineups):
        raise Refusal("seated_twice", "An entrant would have two seats at one table.")
    others = [table.entrants for table in _tables(draft)] if size != draft.size else []
    if not all(size.fewest <= len(entrants) <= size.most for entrants in (*lineups, *others)):
        raise Refusal(
            "table_size", "Every table needs {fewest} to {most} entrants.", fewest=size.fewest, most=size.most
        )


def apply(tournament: Tournament, event: Event) -> None:
    draft, command = awaited_draft(tournament), event.commanded
    for table, entrants in _changes(tournament, command):
        table.entrants[:] = entrants
    if command.HasField("set_title"):
        for table in _titled(tournament, command.set_title):
            table.choice.CopyFrom(command.set_title.choice)
    draft.version, draft.edited, draft.size = tournament.version, True, _narrowed(draft.size, event.seats)


def _changes(tournament: Tournament, command: pb.Command) -> list[_Change]:
    if command.HasField("swap"):
        return _swap(tournament, command.swap.one, command.swap.other)
    return _reseat(tournament, command.reseat) if command.HasField("reseat") else []


def _swap(tournament: Tournament, one: pb.DraftSeat, other: pb.DraftSeat) -> list[_Change]:
    draft = awaited_draft(tournament)
    if one.entrant == other.entrant:
        raise Refusal("swap_with_self", "A swap needs two different entrants.")
    own, theirs = (_tables_of(tournament, seat.entrant) for seat in (one, other))
    if not (own and theirs) and not (draft.knockout and (own or theirs)):
        raise _not_seated(other.entrant if own else one.entrant)
    if own and theirs and own[0].division != theirs[0].division:
        raise Refusal(
            "swap_across_divisions", "These two are in different divisions. Set a division instead."
        )
    names_seats = one.round or one.table or other.round or other.table
    if draft.knockout or (own[0].group and (own[0].group != theirs[0].group or not names_seats)):
        tables = own + theirs
    else:
        if not own[0].group and _round(tournament, one.round) is not _round(tournament, other.round):
            raise Refusal("swap_across_rounds", "Both seats must be in one round.")
        here, there = _seat(tournament, one), _seat(tournament, other)
        if here is not there:
            return [
                _replaced(here, {one.entrant: other.entrant}),
                _replaced(there, {other.entrant: one.entrant}),
            ]
        tables = [here]
    return [_replaced(table, {one.entrant: other.entrant, other.entrant: one.entrant}) for table in tables]


def _reseat(tournament: Tournament, reseat: pb.Reseat) -> list[_Change]:
    entrant, here = reseat.seat.entrant, _seat(tournament, reseat.seat)
    there = _table(tournament, reseat.seat.round, reseat.to_table)
    if there.group != here.group:
        raise Refusal("reseat_across_groups", "That table is another group's. Swap two entrants instead.")
    left = [id for id in here.entrants if id != entrant]
    return [_Change(here, left), _Change(there, [*there.entrants, entrant])]


def _titled(tournament: Tournament, given: pb.SetTitle) -> list[Pairing]:
    if given.table:
        return [_table(tournament, given.round, given.table)]
    return list(_round(tournament, given.round).tables)


def _replaced(table: Pairing, by: dict[str, str]) -> _Change:
    return _Change(table, [by.get(id, id) for id in table.entrants])


def _narrowed(size: TableSize, seats: Seats) -> TableSize:
    return replace(size, fewest=max(size.fewest, seats.fewest), most=min(size.most, seats.most or size.most))


def _tables(draft: Draft) -> Iterator[Pairing]:
    return (table for paired in draft.rounds for table in paired.tables)


def _tables_of(tournament: Tournament, entrant: str) -> list[Pairing]:
    draft = awaited_draft(tournament)
    if tournament.entrant(entrant).id not in draft.field:
        raise _not_seated(entrant)
    return [table for table in _tables(draft) if entrant in table.entrants]


def _round(tournament: Tournament, number: int) -> RoundPaired:
    rounds, index = awaited_draft(tournament).rounds, number and number - len(tournament.rounds) - 1
    if not 0 <= index < len(rounds):
        raise NotFound("round_not_drafted", "The draft has no round {round}.", round=number)
    return rounds[index]


def _table(tournament: Tournament, round_number: int, number: int) -> Pairing:
    tables = _round(tournament, round_number).tables
    if not 1 <= number <= len(tables):
        raise NotFound("table_not_drafted", "That round of the draft has no table {table}.", table=number)
    return tables[number - 1]


def _seat(tournament: Tournament, seat: pb.DraftSeat) -> Pairing:
    tournament.entrant(seat.entrant)
    tables = (
        [_table(tournament, seat.round, seat.table)] if seat.table else _round(tournament, seat.round).tables
    )
    found = [table for table in tables if seat.entrant in table.entrants]
    if not found:
        raise _not_seated(seat.entrant)
    if len(found) > 1:
        raise Refusal(
            "which_table", "Entrant {entrant} has two tables in that round. Name one.", entrant=seat.entrant
        )
    return found[0]


def _not_seated(entrant: str) -> Refusal:
    return Refusal("not_in_draft", "Entrant {entrant} has no such seat in the draft.", entrant=entrant)
