"""Commands that show leaderboards and rating histories."""

import click

from roundhouse.cli.tournament.arguments import COUNT
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.titles import TITLES

_title = click.argument("title", type=click.Choice(TITLES))
_after = click.option("--after", type=COUNT, metavar="N", default=0, help="Skip this many.")
_limit = click.option("--limit", type=click.IntRange(1, 500), default=50, show_default=True)


@click.command()
@_title
@_after
@_limit
@connected
def leaderboard(session: CliSession, title: str, after: int, limit: int) -> None:
    """List a title's rated players, best first."""
    board = session.client.leaderboard(title, after, limit)
    rows = [(each.rank, each.name, each.rating.ordinal, each.games, each.player) for each in board.players]
    session.tabulate(board, ["rank", "name", "rating", "games", "player"], rows)
    if board.has_more:
        note(f"There are more: --after {after + limit}")


@click.command()
@_title
@click.argument("player", required=False)
@_after
@_limit
@connected
def history(session: CliSession, title: str, player: str | None, after: int, limit: int) -> None:
    """List your rated games, or those of the PLAYER with this id."""
    past = session.client.rating_history(title, player or session.signed_in().player.id, after, limit)
    rows = [(each.finished_at, each.game, each.place, each.rating.ordinal) for each in past.games]
    session.tabulate(past, ["finished", "game", "place", "rating"], rows)
    if past.has_more:
        note(f"There are more: --after {after + limit}")
