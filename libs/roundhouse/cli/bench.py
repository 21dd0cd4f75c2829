import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from roundhouse.titles import TITLES

PARTS = "one", "many", "tables", "games"


@click.command()
@click.option("--server", metavar="URL", help="Measure this platform, which keeps the games that are made.")
@click.option(
    "--part",
    "parts",
    type=click.Choice(PARTS),
    multiple=True,
    help="One client; many clients; clients that look before they move; ten times the games.  [default: all]",
)
@click.option(
    "--title",
    type=click.Choice(TITLES),
    help="The title that stands for its family in the load.  [default: the first of each family]",
)
@click.option("--clients", type=click.IntRange(1, 1000), default=32, show_default=True, metavar="N")
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=250,
    show_default=True,
    metavar="N",
    help="Live games, of which each gets 20 moves.",
)
@click.option(
    "--scripts",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    metavar="N",
    help="How many different games of each title the moves come from.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 100),
    default=5,
    show_default=True,
    metavar="N",
    help="How often the platform and the floor take turns.",
)
@click.option(
    "--scratch",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="A folder on the disk to write to. It is left as it was.  [default: the temporary folder]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def bench(
    server: str | None,
    parts: tuple[str, ...],
    title: str | None,
    clients: int,
    games: int,
    scripts: int,
    rounds: int,
    scratch: Path | None,
    as_json: bool,
) -> None:
    """Measure moves over HTTP, beside a floor with no rules.

    Starts a platform that syncs every write to disk, and plays a title of each family on it.
    The floor has the same hops: HTTP, gRPC and a synced append. It always runs on this machine.
    """
    import uvloop

    from roundhouse.bench import plan, report, targets
    from roundhouse.bench.http import HttpConnection
    from roundhouse.bench.measure import Result
    from roundhouse.bench.scripts import one_of_each_family, write_script

    if games < clients:
        raise click.UsageError(f"{clients} clients need a game each: raise --games, or lower --clients.")
    results: list[Result] = []

    async def run(platform: targets.Target, floor: targets.Target) -> None:
        written = [write_script(each, seed) for seed in range(scripts) for each in one_of_each_family(title)]
        click.echo(report.HEADING, err=as_json)
        async for result in plan.runs(platform, floor, written, parts or PARTS, clients, games, rounds):
            results.append(result)
            click.echo(report.row(len(results), result), err=as_json)

    async def check_reachable(url: str) -> None:
        (await HttpConnection.open(url)).close()

    if server:
        uvloop.run(check_reachable(server))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="roundhouse-bench-", dir=scratch)))
        ours = targets.platform(folder / "platform")
        platform = targets.Target(server, {}) if server else stack.enter_context(ours)
        uvloop.run(run(platform, stack.enter_context(targets.floor(folder / "floor"))))
    ratios = plan.ratios(results)
    click.echo(
        json.dumps({"runs": results, **ratios}) if as_json else "\n".join(report.summary(results, ratios))
    )
