import json
from pathlib import Path

import click


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that was given to `roundhouse up`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(data: Path | None, as_json: bool) -> None:
    """List the processes of a running platform, and say what is wrong with it."""
    from roundhouse.local.diagnosis import diagnose
    from roundhouse.local.folder import DataFolder

    running = diagnose(DataFolder(data))
    if as_json:
        click.echo(json.dumps(running))
        return
    problems = running["problems"]
    click.echo(f"Roundhouse is {'in trouble' if problems else 'running'} at {running['url']}")
    click.echo(f"gRPC is at {running['grpc']}\n")
    if problems:
        click.echo("\n".join(problems) + "\n")
    click.echo(f"{'PROCESS':<14}{'PID':>8}{'RESTARTS':>10}")
    for process in running["processes"]:
        click.echo(f"{process['name']:<14}{process['pid']:>8}{process['restarts']:>10}")
