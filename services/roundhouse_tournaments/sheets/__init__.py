"""Reads entrants from CSV, and writes standings and guests' links to CSV."""

from roundhouse_tournaments.sheets.cells import MAX_SHEET_BYTES
from roundhouse_tournaments.sheets.links import links_csv
from roundhouse_tournaments.sheets.previews import Roster, Sheet, open_sheet, preview
from roundhouse_tournaments.sheets.standings import standings_csv

__all__ = ["MAX_SHEET_BYTES", "Roster", "Sheet", "links_csv", "open_sheet", "preview", "standings_csv"]
