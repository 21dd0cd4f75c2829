"""`roundhouse tournament create`."""

import re
from typing import Any

import click

from roundhouse.cli.tournament.arguments import COUNT, SECONDS_IN, Duration
from roundhouse.cli.tournament.session import CliSession, as_guest, connected, note
from roundhouse.titles import TITLES
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1.tournament_pb2 import Regulations

TIE_BREAKS = "wins, opponents_points, share_of_winner, head_to_head"
CLOCK_OPTIONS = ("bank", "increment", "per_move", "night", "time_zone", "on_timeout")


def _words(_: click.Context, __: click.Parameter, typed: str | None) -> list[str] | None:
    return None if typed is None else [each.strip().lower().replace("-", "_") for each in typed.split(",")]


def _numbers(_: click.Context, __: click.Parameter, typed: str | None) -> list[float] | None:
    try:
        return None if typed is None else [float(each) for each in typed.split(",")]
    except ValueError:
        raise click.BadParameter("give numbers with commas between them, such as 5,3,2,1.") from None


@click.command()
@click.argument("title", type=click.Choice(TITLES))
@click.argument("name")
@click.option("--format", type=click.Choice(["swiss", "league", "heats"]), help="[default: swiss]")
@click.option(
    "--rounds", type=COUNT, metavar="N", default=3, help="With heats, before the final.  [default: 3]"
)
@click.option("--table-size", type=COUNT, metavar="N", help="[default: 4]")
@click.option("--scoring", type=click.Choice(["place", "share"]), help="[default: place]")
@click.option("--points", "place_points", metavar="5,3,2,1", callback=_numbers, help="One for each place.")
@click.option("--tie-breaks", metavar="A,B,...", callback=_words, help=f"In order, from {TIE_BREAKS}.")
@click.option("--options", metavar="JSON", help="The title's options, as the API takes them.")
@click.option("--bank", type=Duration(), help="A live clock: each seat's time for the game, such as 45m.")
@click.option("--increment", type=Duration(), help="What a move adds to the bank.")
@click.option("--per-move", type=Duration(), help="A correspondence clock: whole hours, such as 24h.")
@click.option("--night", metavar="22:00-08:00", help="When no correspondence clock runs.")
@click.option("--time-zone", metavar="ZONE", help="Of the night, such as America/Regina.")
@click.option("--on-timeout", type=click.Choice(["default_move", "bot", "forfeit"]))
@click.option("--round-time", "round_seconds", type=Duration(), help="Then open tables score as they stand.")
@click.option("--no-show", "no_show_seconds", type=Duration(), help="The wait for a player's first move.")
@click.option("--starts-at", metavar="TIME", help="Start unprompted, such as at 2031-05-01T18:00:00+02:00.")
@click.option("--check-in", is_flag=True, help="Seat only those who have checked in.")
@click.option("--late-entry", is_flag=True, help="Let players enter after the start.")
@click.option("--by-invitation", is_flag=True, help="Only you enter players.")
@click.option("--same-set-up", is_flag=True, help="Give all tables of a round the same draws.")
@click.option("--rated", is_flag=True, help="Count the games towards ratings.")
@as_guest
@connected
def create(session: CliSession, options: str | None, **given: Any) -> None:
    """Create a tournament, and print its id."""
    given["clock"] = _clock(**{option: given.pop(option) for option in CLOCK_OPTIONS})
    given["options"] = None if options is None else json_codec.parse(options.encode())
    regulations = json_codec.from_document(_present(given), Regulations())
    created = session.signed_in_or_guest().create_tournament(regulations)
    note(f"{created.regulations.name} is open for entries.")
    session.say(created, created.id)


def _clock(
    bank: int | None,
    increment: int | None,
    per_move: int | None,
    night: str | None,
    time_zone: str | None,
    on_timeout: str | None,
) -> dict[str, Any] | None:
    if bank is not None and per_move is not None:
        raise click.UsageError("Choose either --bank or --per-move.")
    if bank is None and increment is not None:
        raise click.UsageError("--increment needs --bank.")
    if per_move is None and (night or time_zone):
        raise click.UsageError("--night and --time-zone need --per-move.")
    if bank is not None:
        live = {"bank_seconds": bank, "increment_seconds": increment or 0}
        return _present({"live": live, "on_timeout": on_timeout})
    if per_move is not None:
        return _present(
            {"correspondence": _correspondence(per_move, night, time_zone), "on_timeout": on_timeout}
        )
    if on_timeout:
        raise click.UsageError("--on-timeout needs a clock: --bank or --per-move.")
    return None


def _correspondence(per_move: int, night: str | None, time_zone: str | None) -> dict[str, Any]:
    hours, rest = divmod(per_move, SECONDS_IN["h"])
    if rest:
        raise click.BadParameter("it must be whole hours.", param_hint="--per-move")
    if not (night or time_zone):
        return {"hours_per_move": hours}
    span = re.fullmatch(r"(\d\d?:\d\d) *- *(\d\d?:\d\d)", night or "")
    if not (span and time_zone):
        raise click.UsageError("A night takes both, as in --night 22:00-08:00 --time-zone America/Regina.")
    pause = {"start": span[1].zfill(5), "end": span[2].zfill(5), "time_zone": time_zone}
    return {"hours_per_move": hours, "nightly_pause": pause}


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
