"""The `roundhouse tournament` command group."""

import click

from roundhouse.cli.tournament import creating, directing, entering, following, importing, ratings, simulating

SECTIONS = {
    "Setting up": (
        creating.create,
        importing.import_,
        importing.new_link,
        directing.start,
        simulating.simulate,
    ),
    "Entering": (entering.enter, entering.check_in, entering.withdraw),
    "Following": (
        following.list_,
        following.entrants,
        following.tables,
        following.standings,
        following.watch,
        following.audit,
    ),
    "Directing": (
        directing.pause,
        directing.resume,
        directing.add_time,
        directing.move_for,
        directing.substitute,
        directing.remove,
        directing.rewind,
        directing.end,
        directing.correct,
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
