"""Commands that show who sits where."""

from collections.abc import Iterable, Iterator, Sequence

import click

from roundhouse.cli.tournament.arguments import COUNT
from roundhouse.cli.tournament.session import CliSession, Section, connected, note
from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.tournaments_pb2 import ListTablesResponse
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

_only_round = click.option("--round", "only", type=COUNT, metavar="N", help="[default: every round]")


@click.command()
@click.argument("tournament")
@_only_round
@connected
def tables(session: CliSession, tournament: str, only: int | None) -> None:
    """Show who sits where, with results."""
    client = session.client
    rounds = {
        number: client.tables(tournament, number) for number in _rounds(client.tournament(tournament), only)
    }
    found = [table for paired in rounds.values() for table in paired]
    with_title = len({table.title for table in found}) > 1
    session.tabulate(
        {"rounds": [{"round": number, "tables": paired} for number, paired in rounds.items()]},
        ["table", "game", *["title"] * with_title, "seat", "name", "place", "score", "outcome"],
        (row for table in found for row in _seats(table, with_title)),
    )


@click.command()
@click.argument("tournament")
@_only_round
@click.option("--by-name", is_flag=True, help="One line for each player, in the order of their names.")
@connected
def pairings(session: CliSession, tournament: str, only: int | None, by_name: bool) -> None:
    """Show the pairings for printing, one line a table."""
    now = session.client.tournament(tournament)
    if not (numbers := _rounds(now, only)):
        note("No round has its tables yet." + " `draft` shows the organiser's draft." * now.HasField("draft"))
    show_pairings(session, now, numbers, {}, by_name)


def show_pairings(
    session: CliSession,
    now: pb.Tournament,
    numbers: Iterable[int],
    more: dict[str, object],
    by_name: bool = False,
) -> None:
    rounds = {number: session.client.round(now.id, number) for number in numbers}
    layout = _by_name if by_name else _by_table
    session.tabulate_sections(
        {"rounds": [{"round": number, "tables": list(each.tables)} for number, each in rounds.items()]}
        | more,
        (
            layout(f"{now.regulations.name}: {_caption(number, each)}", each.tables)
            for number, each in rounds.items()
        ),
    )


def group_name(number: int, division: str) -> str:
    return f"Group {number} ({division})" if division else f"Group {number}"


def _rounds(now: pb.Tournament, only: int | None) -> Sequence[int]:
    return range(1, now.rounds_paired + 1) if only is None else [only]


def _caption(number: int, paired: ListTablesResponse) -> str:
    name = "final" if paired.final else "semifinals" if paired.semifinal else f"round {number}"
    return name + " (draft)" * paired.draft


def _by_table(caption: str, paired: Sequence[pb.Table]) -> Section:
    seats = max((len(table.names) for table in paired), default=0)
    grouped = any(table.group for table in paired)
    rows = [
        [_label(table), *[group_name(table.group, table.division)] * grouped, table.title, *table.names]
        + [""] * (seats - len(table.names))
        for table in paired
    ]
    return Section(caption, ["table", *["group"] * grouped, "title", *_seat_names(seats)], rows)


def _by_name(caption: str, paired: Sequence[pb.Table]) -> Section:
    rows = [
        (name, _label(table), table.title, ordinal(seat))
        for table in paired
        for seat, name in enumerate(table.names, 1)
    ]
    return Section(
        caption, ["name", "table", "title", "seat"], sorted(rows, key=lambda row: row[0].casefold())
    )


def _seat_names(seats: int) -> list[str]:
    """Ordinals, since seats' numbers elsewhere count from 0."""
    return [f"{ordinal(seat)} seat" for seat in range(1, seats + 1)]


def ordinal(number: int) -> str:
    """For a seat or a place, so below 21."""
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(number, 'th')}"


def _label(table: pb.Table) -> str:
    return f"{table.round}.{table.number}"


def _seats(table: pb.Table, with_title: bool) -> Iterator[tuple[object, ...]]:
    outcome = json_codec.to_document(table.outcome)
    corrected = " (corrected)" * table.outcome.corrected
    results = {
        each["seat"]: (each["place"], each["score"], each["kind"] + corrected) for each in outcome["seats"]
    }
    label = [_label(table), table.game, *[table.title] * with_title]
    for seat, name in enumerate(table.names):
        yield *([""] * len(label) if seat else label), seat, name, *results.get(seat, ("", "", ""))
