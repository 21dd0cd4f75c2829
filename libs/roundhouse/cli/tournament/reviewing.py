"""Commands to review a draft of the pairings, change it and start it."""

import re
import time

import click

from roundhouse.cli.tournament.arguments import COUNT, find_entrant, parsed_json
from roundhouse.cli.tournament.pairings import show_pairings
from roundhouse.cli.tournament.progress import FIRST_WAIT_SECONDS, progress
from roundhouse.cli.tournament.sending import sends_command
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.client import Client
from roundhouse.titles import TITLES
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

DRAWING_SECONDS = 30

Place = tuple[int, int]
"""A round and a table in it. 0 leaves either to the server."""


class DraftPlace(click.ParamType[Place]):
    name = "table"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Place:
        if not (found := re.fullmatch(r"([1-9]\d{0,8})\.([1-9]\d{0,8})", str(value))):
            self.fail(f"{value!r} is not ROUND.TABLE, such as 1.2.", param, ctx)
        return int(found[1]), int(found[2])


_tournament = click.argument("tournament")
_round = click.option("--round", type=COUNT, metavar="N", default=0, help="[default: the draft's first]")


@click.command()
@_tournament
@connected
def draft(session: CliSession, tournament: str) -> None:
    """Show the pairings that await your review."""
    now = _once_drawn(session.signed_in(), tournament)
    if not now.HasField("draft"):
        raise click.ClickException(f"No pairings await review. {progress(now)}.")
    first = now.rounds_paired + 1
    show_pairings(session, now, range(first, first + now.draft.rounds), {"draft": now.draft})
    if now.draft.outdated:
        note("The standings have changed since this draft was drawn. `redraw` draws it again.")
    note(f"To start it: roundhouse tournament start-round {now.id} --draft-version {now.draft.version}")


@click.command()
@_tournament
@click.argument("one")
@click.argument("other")
@_round
@click.option(
    "--tables",
    type=(DraftPlace(), DraftPlace()),
    metavar="1.2 1.3",
    help="Where each sits, if either has two tables in a round.",
)
@sends_command
def swap(
    client: Client, tournament: str, one: str, other: str, round: int, tables: tuple[Place, Place] | None
) -> pb.Command:
    """Exchange two entrants' seats in the draft, or their groups."""
    if round and tables:
        raise click.UsageError("Give either --round or --tables.")
    here, there = tables or ((round, 0), (round, 0))
    seats = _seat(client, tournament, one, here), _seat(client, tournament, other, there)
    return pb.Command(swap=pb.Swap(one=seats[0], other=seats[1]))


@click.command()
@_tournament
@click.argument("entrant")
@click.option("--to", type=DraftPlace(), required=True, help="ROUND.TABLE, such as 1.2.")
@click.option("--from", "origin", type=DraftPlace(), help="If the entrant has two tables in the round.")
@sends_command
def reseat(client: Client, tournament: str, entrant: str, to: Place, origin: Place | None) -> pb.Command:
    """Move an entrant to another table of the draft."""
    round, table = to
    if origin and origin[0] != round:
        raise click.UsageError("--from and --to must be in the same round.")
    seat = _seat(client, tournament, entrant, origin or (round, 0))
    return pb.Command(reseat=pb.Reseat(seat=seat, to_table=table))


@click.command()
@_tournament
@click.argument("title", type=click.Choice(TITLES))
@_round
@click.option("--table", "place", type=DraftPlace(), help="ROUND.TABLE.  [default: the whole round]")
@click.option("--options", metavar="JSON", help="The title's options, as the API takes them.")
@sends_command
def set_title(*_: object, title: str, round: int, place: Place | None, options: str | None) -> pb.Command:
    """Choose what a table or a round of the draft plays."""
    if round and place:
        raise click.UsageError("Give either --round or --table.")
    round, table = place or (round, 0)
    document = {"title": title} | ({} if options is None else {"options": parsed_json(options)})
    choice = json_codec.from_document(document, pb.TitleChoice())
    return pb.Command(set_title=pb.SetTitle(round=round, table=table, choice=choice))


@click.command()
@_tournament
@sends_command
def redraw(*_: object) -> pb.Command:
    """Draw the draft again, which undoes your changes."""
    return pb.Command(redraw=pb.Redraw())


@click.command()
@_tournament
@click.option("--draft-version", type=COUNT, metavar="N", default=0, help="Refuse if it has changed since.")
@sends_command
def start_round(*_: object, draft_version: int) -> pb.Command:
    """Start the tables of the draft."""
    return pb.Command(start_round=pb.StartRound(draft_version=draft_version))


def _once_drawn(client: Client, tournament: str) -> pb.Tournament:
    """A draft is drawn a moment after the command that calls for it."""
    give_up = time.monotonic() + DRAWING_SECONDS
    while _is_drawing(now := client.tournament(tournament)) and time.monotonic() < give_up:
        time.sleep(FIRST_WAIT_SECONDS)
    return now


def _is_drawing(now: pb.Tournament) -> bool:
    if now.HasField("draft"):
        return now.draft.outdated and not now.draft.edited
    between_rounds = now.stage == pb.STAGE_RUNNING and not (now.open_tables or now.disputes_until)
    return between_rounds and now.regulations.review_pairings


def _seat(client: Client, tournament: str, entrant: str, place: Place) -> pb.DraftSeat:
    return pb.DraftSeat(entrant=find_entrant(client, tournament, entrant), round=place[0], table=place[1])
