"""Reads entrants from CSV, and writes standings to CSV."""

from roundhouse_tournaments.sheets.cells import MAX_SHEET_BYTES
from roundhouse_tournaments.sheets.entrants import EntrantRow, read_entrants
from roundhouse_tournaments.sheets.standings import standings_csv

__all__ = ["MAX_SHEET_BYTES", "EntrantRow", "read_entrants", "standings_csv"]
