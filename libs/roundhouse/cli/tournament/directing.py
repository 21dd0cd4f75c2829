"""The organiser's commands. Each goes into the audit trail."""

import math

import click

from roundhouse.cli.tournament.arguments import (
    COUNT,
    INTEGER,
    Duration,
    find_entrant,
    find_seat,
)
from roundhouse.cli.tournament.sending import sends_command
from roundhouse.client import Client
from roundhouse_kernel import json_codec
from roundhouse_proto.game.v1.game_pb2 import Move, Standing
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

TABLE_HELP = "ROUND.TABLE, such as 1.2, or a game's id."
_tournament = click.argument("tournament")
_one_table = click.option("--table", required=True, help=TABLE_HELP)
_any_table = click.option("--table", help=TABLE_HELP)


@click.command()
@_tournament
@sends_command
def start(*_: object) -> pb.Command:
    """Close registration and pair the first round.

    With --review-pairings the round is a draft, which `draft` shows and `start-round` starts.
    """
    return pb.Command(start=pb.Start())


@click.command()
@_tournament
@_any_table
@sends_command
def pause(*_: object, table: pb.Table | None) -> pb.Command:
    """Stop play and clocks, at one table or everywhere."""
    return pb.Command(pause=pb.Pause(game=_game(table)))


@click.command()
@_tournament
@_any_table
@sends_command
def resume(*_: object, table: pb.Table | None) -> pb.Command:
    """Carry on after a pause."""
    return pb.Command(resume=pb.Resume(game=_game(table)))


@click.command()
@_tournament
@click.argument("duration", type=Duration())
@_any_table
@click.option("--entrant", help="A name or id at that table.  [default: every seat]")
@sends_command
def add_time(*_: object, duration: int, table: pb.Table | None, entrant: str | None) -> pb.Command:
    """Add time to a table's clocks, or else to the round's deadline."""
    return pb.Command(add_time=pb.AddTime(game=_game(table), seat=_seat(table, entrant), seconds=duration))


@click.command()
@_tournament
@_one_table
@click.option("--entrant", help="A name or id at that table.  [default: the seat to act]")
@click.option("--move", metavar="JSON", help="As the API lists it.  [default: the safe move]")
@sends_command
def move_for(*_: object, table: pb.Table, entrant: str | None, move: str | None) -> pb.Command:
    """Make a move for a player."""
    chosen = None if move is None else json_codec.decode(move.encode(), Move())
    return pb.Command(move_for=pb.MoveFor(game=table.game, seat=_seat(table, entrant), move=chosen))


@click.command()
@_tournament
@click.argument("entrant")
@click.option("--player", metavar="ID", help="The player who takes over.")
@click.option("--bot", metavar="NAME", help="The bot that takes over.")
@sends_command
def substitute(
    client: Client, tournament: str, entrant: str, player: str | None, bot: str | None
) -> pb.Command:
    """Hand an entrant's points and open seats to someone else."""
    if (player is None) == (bot is None):
        raise click.UsageError("Give either --player or --bot.")
    leaving = find_entrant(client, tournament, entrant)
    holder = {"player": player} if player is not None else {"bot": bot}
    return json_codec.from_document({"substitute": {"entrant": leaving, **holder}}, pb.Command())


@click.command()
@_tournament
@click.argument("entrant")
@sends_command
def remove(client: Client, tournament: str, entrant: str) -> pb.Command:
    """Withdraw an entrant."""
    return pb.Command(remove=pb.Remove(entrant=find_entrant(client, tournament, entrant)))


@click.command()
@_tournament
@_one_table
@click.option("--to-version", type=COUNT, metavar="N", required=True, help="Where play will stand.")
@sends_command
def rewind(*_: object, table: pb.Table, to_version: int) -> pb.Command:
    """Take an open table back to an earlier version of its game."""
    return pb.Command(rewind=pb.Rewind(game=table.game, to_version=to_version))


@click.command()
@_tournament
@_any_table
@click.option("--all", "everything", is_flag=True, help="Every open table, and the tournament with them.")
@sends_command
def end(*_: object, table: pb.Table | None, everything: bool) -> pb.Command:
    """End a table or the whole tournament, and score it as it stands."""
    if (table is not None) == everything:
        raise click.UsageError("Give either --table or --all.")
    return pb.Command(end_and_score=pb.EndAndScore(game=_game(table)))


@click.command()
@_tournament
@_one_table
@click.option(
    "--result",
    type=(str, COUNT, INTEGER),
    multiple=True,
    metavar="ENTRANT PLACE SCORE",
    help="Once for each entrant whose result changes.",
)
@click.option("--forfeit", multiple=True, metavar="ENTRANT", help="One who is to earn no points.")
@click.option(
    "--reinstate", multiple=True, metavar="ENTRANT", help="One who forfeited, and is to earn points."
)
@click.option("--ignore-scores", is_flag=True, help="Take places that contradict the scores.")
@sends_command
def correct(
    *_: object,
    table: pb.Table,
    result: tuple[tuple[str, int, int], ...],
    forfeit: tuple[str, ...],
    reinstate: tuple[str, ...],
    ignore_scores: bool,
) -> pb.Command:
    """Correct a table's result. Rounds already paired stay as they are."""
    if not (result or forfeit or reinstate):
        raise click.UsageError("Give --result, --forfeit or --reinstate.")
    by_seat = {standing.seat: standing for standing in table.result}
    # A correction replaces the previous one, so it must repeat the forfeits of unchanged seats.
    forfeits = {each.seat: each.forfeited for each in table.outcome.seats}
    for entrant, place, score in result:
        seat = find_seat(table, entrant)
        by_seat[seat] = Standing(seat=seat, place=place, score=score)
        forfeits.pop(seat, None)
    forfeits |= {find_seat(table, entrant): entrant in forfeit for entrant in (*reinstate, *forfeit)}
    correction = pb.CorrectResult(
        game=table.game,
        result=[by_seat[seat] for seat in sorted(by_seat)],
        forfeited=[seat for seat in sorted(forfeits) if forfeits[seat]],
        reinstated=[seat for seat in sorted(forfeits) if not forfeits[seat]],
        ignore_scores=ignore_scores,
    )
    return pb.Command(correct_result=correction)


@click.command()
@_tournament
@click.argument("entrant")
@sends_command
def delete(client: Client, tournament: str, entrant: str) -> pb.Command:
    """Strike out an entrant who has never been seated."""
    return pb.Command(delete=pb.Delete(entrant=find_entrant(client, tournament, entrant)))


@click.command()
@_tournament
@click.argument("entrant")
@click.argument("points", type=click.FloatRange(0, min_open=True))
@click.option("--give-back", is_flag=True, help="Return points that an earlier penalty took.")
@sends_command
def penalise(client: Client, tournament: str, entrant: str, points: float, give_back: bool) -> pb.Command:
    """Take points off an entrant. It needs a --reason."""
    found = find_entrant(client, tournament, entrant)
    if not math.isfinite(points):
        raise click.BadParameter("it must be a number.", param_hint="POINTS")
    return pb.Command(penalise=pb.Penalise(entrant=found, points=-points if give_back else points))


@click.command()
@_tournament
@click.argument("entrant")
@click.option("--reserve", metavar="ENTRANT", help="Who takes the seat.  [default: the next qualifier]")
@sends_command
def call_reserve(client: Client, tournament: str, entrant: str, reserve: str | None) -> pb.Command:
    """Give a semifinalist's or finalist's open seat to a reserve."""
    leaving = find_entrant(client, tournament, entrant)
    coming = "" if reserve is None else find_entrant(client, tournament, reserve)
    return pb.Command(call_reserve=pb.CallReserve(entrant=leaving, reserve=coming))


@click.command()
@_tournament
@sends_command
def end_disputes(*_: object) -> pb.Command:
    """End the pause for disputes now."""
    return pb.Command(end_disputes=pb.EndDisputes())


def _game(table: pb.Table | None) -> str:
    return "" if table is None else table.game


def _seat(table: pb.Table | None, entrant: str | None) -> int | None:
    if entrant is None:
        return None
    if table is None:
        raise click.UsageError("--entrant needs --table.")
    return find_seat(table, entrant)
