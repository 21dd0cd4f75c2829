"""Commands for divisions and groups."""

import click

from roundhouse.cli.tournament.arguments import COUNT, find_entrant
from roundhouse.cli.tournament.pairings import group_name
from roundhouse.cli.tournament.sending import sends_command
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.client import Client
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb


@click.command()
@click.argument("tournament")
@click.argument("entrant")
@click.argument("division")
@sends_command
def set_division(client: Client, tournament: str, entrant: str, division: str) -> pb.Command:
    """Put an entrant in a division, or with "" in none."""
    found = find_entrant(client, tournament, entrant)
    return pb.Command(set_division=pb.SetDivision(entrant=found, division=division))


@click.command()
@click.argument("tournament")
@click.option(
    "--divisions",
    type=COUNT,
    metavar="N",
    default=0,
    help="[default: as many as the regulations name, or else one for each group]",
)
@sends_command
def divide_by_rating(*_: object, divisions: int) -> pb.Command:
    """Put all entrants in divisions by their ratings."""
    return pb.Command(divide_by_rating=pb.DivideByRating(divisions=divisions))


@click.command()
@click.argument("tournament")
@connected
def groups(session: CliSession, tournament: str) -> None:
    """Show the groups, and how even their schedules are.

    Before the start, the organiser sees the groups that a start would make now.
    """
    found = session.client.groups(tournament)
    names = {entrant.id: entrant.name for entrant in session.client.entrants(tournament)}
    paragraphs = [_describe(group, names) for group in found.groups]
    session.say(
        {"groups": list(found.groups), "forecast": found.forecast},
        "\n\n".join(paragraphs) or "There are no groups to show.",
    )
    if found.forecast and paragraphs:
        note("This is a forecast: the groups that a start would make now.")


def _describe(group: pb.Group, names: dict[str, str]) -> str:
    tables = f"{group.tables} table{'s' * (group.tables != 1)}"
    sizes = _span(group.smallest_table, group.largest_table)
    lines = [f"{group_name(group.number, group.division)}: {group.size} entrants at {tables} of {sizes}"]
    if group.entrants:
        lines.append(", ".join(names.get(entrant, entrant) for entrant in group.entrants))
    return "\n  ".join([*lines, evenness(group)])


def evenness(group: pb.Group) -> str:
    fewest, most, seat = group.fewest_meetings, group.most_meetings, _times(group.most_in_one_seat)
    if group.perfect:
        return f"Perfect: every pair meets {_times(most)}, and everybody has each seat {seat}."
    if not fewest:
        meetings = f"Some pairs never meet, and none meets more than {_times(most)}"
    else:
        meetings = f"Every pair meets {_times(most) if fewest == most else f'{_span(fewest, most)} times'}"
    return f"{meetings}. Nobody has the same seat more than {seat}."


def _span(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} {'or' if most == least + 1 else 'to'} {most}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
