import json
import sys
from pathlib import Path

import click

from roundhouse.bots import BOTS
from roundhouse.selfplay import SelfPlayResult, play_games
from roundhouse.titles import TITLES, load_title


@click.command()
@click.argument("title", type=click.Choice(TITLES))
@click.option("--players", type=int, help="Seats at the table.  [default: one for each of --bots, or 4]")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option(
    "--bots",
    metavar="A,B,...",
    help=f"One for each seat, moving on a seat each game: {', '.join(BOTS)}, or your own as module:Class.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def selfplay(title: str, players: int | None, games: int, seed: int, bots: str | None, as_json: bool) -> None:
    """Have bots play whole games in this process."""
    names = [name.strip() for name in bots.split(",")] if bots else []
    if players is None:
        players = len(names) or 4
    if players not in (legal := load_title(title).title.players):
        raise click.BadParameter(f"{title} is for {legal[0]} to {legal[-1]} players.", param_hint="--players")
    if names and len(names) != players:
        raise click.BadParameter(f"it names {len(names)} bots for {players} seats.", param_hint="--bots")
    if any(":" in name for name in names):
        # An installed command does not look for modules in the working directory.
        sys.path.append(str(Path.cwd()))
    for number, outcome in enumerate(play_games(title, names or ["random"] * players, games, seed), 1):
        click.echo(json.dumps(outcome._asdict()) if as_json else _sentence(number, outcome))


def _sentence(number: int, outcome: SelfPlayResult) -> str:
    ranked = sorted(zip(outcome.places, range(len(outcome.bots)), strict=True))
    table = ", ".join(
        f"{place}. {outcome.bots[seat]} (seat {seat}) {outcome.scores[seat]}" for place, seat in ranked
    )
    end = "finished" if outcome.finished else "stopped at the round limit"
    return f"Game {number}: {end} after {outcome.moves} moves. {table}"
