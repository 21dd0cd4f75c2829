"""The options that `create` and `amend` share, and the regulations that they give."""

from collections.abc import Callable
from typing import Any

import click

from roundhouse.cli.tournament.arguments import COUNT, Duration, parsed_json
from roundhouse.cli.tournament.clocks import CLOCK_OPTIONS, changed_clock
from roundhouse.titles import TITLES
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1.tournament_pb2 import Regulations

TIE_BREAKS = "wins, opponents_points, share_of_winner, head_to_head"
ONLY_IN_FORMAT = {
    "groups": ("group_size", "divisions", "promote", "relegate"),
    "heats": ("semifinals", "call_reserves"),
}

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _names(_: click.Context, __: click.Parameter, typed: str | None) -> list[str] | None:
    return None if typed is None else [each.strip() for each in typed.split(",") if typed.strip()]


def _words(context: click.Context, option: click.Parameter, typed: str | None) -> list[str] | None:
    return _names(context, option, typed and typed.lower().replace("-", "_"))


def _numbers(_: click.Context, __: click.Parameter, typed: str | None) -> list[float] | None:
    try:
        return None if typed is None else [float(each) for each in typed.split(",")]
    except ValueError:
        raise click.BadParameter("give numbers with commas between them, such as 5,3,2,1.") from None


def _titles(context: click.Context, option: click.Parameter, typed: str | None) -> list[str] | None:
    names = _names(context, option, typed)
    return names and [click.Choice(TITLES).convert(name, option, context) for name in names]


def regulation_options(amending: bool) -> Decorator:
    """An option that is left out is None. When amending, each flag has a `--no-` form."""

    def default(value: object) -> str:
        return "" if amending else f"  [default: {value}]"

    def number(*names: str, help: str) -> Decorator:
        return click.option(*names, type=COUNT, metavar="N", help=help)

    def duration(*names: str, help: str) -> Decorator:
        return click.option(*names, type=Duration(), help=help)

    def choice(name: str, *choices: str) -> Decorator:
        return click.option(name, type=click.Choice(choices), help=default(choices[0]).strip())

    def flag(name: str, help: str) -> Decorator:
        names = f"--{name}/--no-{name}" if amending else f"--{name}"
        return click.option(names, is_flag=True, default=None, help=help)

    options = [
        choice("--format", "swiss", "league", "heats", "groups"),
        number("--rounds", help=f"The heats, or in groups each entrant's games.{default(3)}"),
        number("--table-size", help=f"The wanted number of seats.{default(4)}"),
        number("--group-size", help=f"For groups.{default('twice the table size, less one')}"),
        click.option("--divisions", metavar="A,B,...", callback=_names, help="For groups: highest first."),
        number("--promote", help="For groups: how many of each go up in the next season."),
        number("--relegate", help="For groups: how many of each go down."),
        number("--semifinals", help="For heats: the number of semifinal tables."),
        flag("call-reserves", "For heats: the next qualifier takes over from a finalist who drops out."),
        choice("--scoring", "place", "share", "share_of_winner"),
        click.option(
            "--points", "place_points", metavar="5,3,2,1", callback=_numbers, help="One for each place."
        ),
        number("--best", "best_results", help="Count only this many of each entrant's best results."),
        click.option(
            "--tie-breaks", metavar="A,B,...", callback=_words, help=f"In order, from {TIE_BREAKS}."
        ),
        click.option("--options", metavar="JSON", help="The title's options, as the API takes them."),
        click.option(
            "--titles", metavar="A,B,...", callback=_titles, help="For rounds 1, 2, ..., repeating."
        ),
        click.option(
            "--title-options",
            type=(str, str),
            multiple=True,
            metavar="TITLE JSON",
            help="The options for one of --titles.",
        ),
        duration("--bank", help="A live clock: each seat's time for the game, such as 45m."),
        duration("--increment", help="What a move adds to the bank."),
        duration("--per-move", help="A correspondence clock: whole hours, such as 24h."),
        click.option("--night", metavar="22:00-08:00", help="When no correspondence clock runs."),
        click.option("--time-zone", metavar="ZONE", help="Of the night, such as America/Regina."),
        click.option("--on-timeout", type=click.Choice(["default_move", "bot", "forfeit"])),
        duration("--round-time", "round_seconds", help="Then open tables score as they stand."),
        duration("--no-show", "no_show_seconds", help="The wait for a player's first move."),
        duration("--dispute-time", "dispute_seconds", help="The pause after each round's last result."),
        click.option(
            "--starts-at", metavar="TIME", help="Start unprompted, such as at 2031-05-01T18:00:00+02:00."
        ),
        flag("review-pairings", "Keep each round as a draft until `start-round`."),
        flag("check-in", "Seat only those who have checked in."),
        flag("late-entry", "Let players enter after the start."),
        flag("by-invitation", "Only you enter players."),
        flag("same-set-up", "Give all tables of a round the same draws."),
        flag("rated", "Count the games towards ratings."),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None and value != ()}


def changed(regulations: Regulations, given: dict[str, Any]) -> Regulations:
    """Apply the options that were given, and drop what they leave without a meaning."""
    before, changes = json_codec.to_document(regulations), dict(given)
    if clock := {option: changes.pop(option) for option in CLOCK_OPTIONS if option in changes}:
        changes["clock"] = changed_clock(before.get("clock") or {}, clock)
    if "options" in changes:
        changes["options"] = parsed_json(changes["options"])
    changes["titles"] = _choices(before["titles"], changes.get("titles"), changes.pop("title_options", ()))
    obsolete = _obsolete(before, before | changes)
    kept = {field: value for field, value in before.items() if field not in obsolete}
    return json_codec.from_document(given_options(kept | changes), Regulations())


def _choices(
    before: list[dict[str, Any]], titles: list[str] | None, options: tuple[tuple[str, str], ...]
) -> list[dict[str, Any]]:
    known = {choice["title"]: choice for choice in before}
    choices = before if titles is None else [known.get(title, {"title": title}) for title in titles]
    chosen = {title: {"options": parsed_json(typed)} for title, typed in options}
    if unused := chosen.keys() - {choice["title"] for choice in choices}:
        raise click.UsageError(f"--title-options names {min(unused)}, which is not among --titles.")
    return [choice | chosen.get(choice["title"], {}) for choice in choices]


def _obsolete(before: dict[str, Any], after: dict[str, Any]) -> set[str]:
    fields = {field for format, own in ONLY_IN_FORMAT.items() if format != after["format"] for field in own}
    if after["scoring"] != "place":
        fields.add("place_points")
    if after["title"] != before["title"]:
        fields.add("options")
    if before["group_size"] == 2 * before["table_size"] - 1:
        fields.add("group_size")  # The default, which follows the table size.
    return fields
