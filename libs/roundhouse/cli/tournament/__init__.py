"""The `roundhouse tournament` command group."""

import click

from roundhouse.cli.tournament import (
    audit,
    creating,
    directing,
    divisions,
    entering,
    following,
    importing,
    links,
    pairings,
    ratings,
    reviewing,
    simulating,
    standings,
)

SECTIONS = {
    "Setting up": (
        creating.create,
        creating.amend,
        importing.import_,
        links.new_link,
        links.rename,
        directing.delete,
        divisions.set_division,
        divisions.divide_by_rating,
        directing.start,
        creating.next_season,
        simulating.simulate,
    ),
    "Entering": (entering.enter, entering.check_in, entering.withdraw),
    "Following": (
        following.list_,
        following.status,
        following.entrants,
        divisions.groups,
        pairings.pairings,
        pairings.tables,
        standings.standings,
        standings.cross_table,
        following.watch,
        audit.audit,
    ),
    "Reviewing pairings": (
        reviewing.draft,
        reviewing.swap,
        reviewing.reseat,
        reviewing.set_title,
        reviewing.redraw,
        reviewing.start_round,
    ),
    "Directing": (
        directing.pause,
        directing.resume,
        directing.add_time,
        directing.move_for,
        directing.substitute,
        directing.call_reserve,
        directing.remove,
        directing.rewind,
        directing.end,
        directing.correct,
        directing.penalise,
        directing.end_disputes,
    ),
    "Ratings": (ratings.leaderboard, ratings.history),
}


class _Sections(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(str(each.name), each.get_short_help_str(70)) for each in commands])


@click.group(cls=_Sections, commands=[command for section in SECTIONS.values() for command in section])
def tournament() -> None:
    """Organise, enter and follow tournaments."""
