"""Spreadsheets: entrants come in from one, and standings go out to one."""

from roundhouse_tournaments.sheets.cells import MOST_BYTES
from roundhouse_tournaments.sheets.entrants import EntrantRow, read_entrants
from roundhouse_tournaments.sheets.standings import standings_csv

__all__ = ["MOST_BYTES", "EntrantRow", "read_entrants", "standings_csv"]
