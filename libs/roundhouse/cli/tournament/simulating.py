"""`roundhouse tournament simulate`."""

import click

from roundhouse.bots import BOTS
from roundhouse.cli.tournament.arguments import COUNT, Duration
from roundhouse.cli.tournament.progress import follow
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.cli.tournament.standings import show_outcome
from roundhouse.client import Client
from roundhouse.titles import TITLES
from roundhouse_kernel.titles import listing_of
from roundhouse_proto.api.v1.tournaments_pb2 import Newcomer
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

MAX_ENTRANTS = 10_000
ROUND_LIMIT = 30


@click.command()
@click.argument("title", type=click.Choice(TITLES))
@click.option("--entrants", type=click.IntRange(2, MAX_ENTRANTS), default=8, show_default=True)
@click.option("--rounds", type=COUNT, metavar="N", default=3, help="[default: 3]")
@click.option("--table-size", type=COUNT, metavar="N", default=4, help="[default: 4]")
@click.option("--bot", type=click.Choice(list(BOTS)), default="standard", show_default=True)
@click.option(
    "--round-limit",
    type=click.IntRange(1, 1000),
    help=f"Where the title has the option, a game ends after this many rounds.  [default: {ROUND_LIMIT}]",
)
@click.option(
    "--round-time",
    type=Duration(),
    default="30m",
    show_default=True,
    help="Then open tables score as they stand.",
)
@connected
def simulate(
    session: CliSession,
    title: str,
    entrants: int,
    rounds: int,
    table_size: int,
    bot: str,
    round_limit: int | None,
    round_time: int,
) -> None:
    """Run a Swiss tournament of bots to its end."""
    regulations = pb.Regulations(
        name=f"Simulation of {entrants} {bot} bots",
        title=title,
        format=pb.FORMAT_SWISS,
        rounds=rounds,
        table_size=table_size,
        round_seconds=round_time,
        by_invitation=True,
    )
    listing = listing_of(title)
    if any(option.id == "round_limit" for option in listing.options):
        getattr(regulations.options, listing.family).round_limit = round_limit or ROUND_LIMIT
    elif round_limit:
        raise click.UsageError(f"{title} has no round limit. Use --round-time.")
    client = session.signed_in_or_guest()
    ended = _play(client, regulations, [Newcomer(bot=bot)] * entrants)
    if session.as_json:
        session.say(_report(client, ended), "")
    else:
        show_outcome(session, ended)


def _play(client: Client, regulations: pb.Regulations, bots: list[Newcomer]) -> pb.Tournament:
    tournament = client.create_tournament(regulations).id
    note(f"Tournament {tournament} has {len(list(client.add_entrants(tournament, bots)))} entrants")
    client.command(tournament, pb.Command(start=pb.Start()))
    try:
        return follow(client, tournament)
    except KeyboardInterrupt:
        # Otherwise the bots would keep the server busy for nobody.
        client.command(tournament, pb.Command(end_and_score=pb.EndAndScore(), reason="Interrupted"))
        raise


def _report(client: Client, ended: pb.Tournament) -> dict[str, object]:
    return {
        "id": ended.id,
        "rounds": [{"tables": client.tables(ended.id, number + 1)} for number in range(ended.rounds_paired)],
        "standings": list(client.standings(ended.id).standings),
    }
