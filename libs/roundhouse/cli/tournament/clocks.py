"""Turns the clock's options into the API's clock."""

import re
from typing import Any

import click

from roundhouse.cli.tournament.arguments import SECONDS_IN

LIVE = ("bank", "increment")
CORRESPONDENCE = ("per_move", "night", "time_zone")
CLOCK_OPTIONS = (*LIVE, *CORRESPONDENCE, "on_timeout")


def changed_clock(clock: dict[str, Any], given: dict[str, Any]) -> dict[str, Any] | None:
    """Apply the options that were given. One kind of clock replaces the other."""
    replaced = CORRESPONDENCE if "bank" in given else LIVE if "per_move" in given else ()
    kept = {option: value for option, value in _options_of(clock).items() if option not in replaced}
    if given.get("night") == "":
        kept.pop("time_zone", None)
    return _clock(**dict.fromkeys(CLOCK_OPTIONS) | kept | given)


def _options_of(clock: dict[str, Any]) -> dict[str, Any]:
    options = {"on_timeout": clock.get("on_timeout")}
    if live := clock.get("live"):
        options |= {"bank": live["bank_seconds"], "increment": live["increment_seconds"]}
    if slow := clock.get("correspondence"):
        options["per_move"] = slow["hours_per_move"] * SECONDS_IN["h"]
        if night := slow.get("nightly_pause"):
            options |= {"night": f"{night['start']}-{night['end']}", "time_zone": night["time_zone"]}
    return options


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
