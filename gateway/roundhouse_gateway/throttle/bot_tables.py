"""Estimates the tables that a tournament's bots will fill, for the daily quota."""

import math

from roundhouse_proto.tournaments.v1.tournament_pb2 import FORMAT_GROUPS, Regulations

SMALLEST_TABLE = 2
DEFAULT_TABLE_SIZE = 4
MAX_ROUNDS = 30
"""An amendment is charged before the service fills in its defaults, or refuses more rounds than this."""


def bot_tables(regulations: Regulations, bots: int) -> int:
    seats = max(regulations.table_size or DEFAULT_TABLE_SIZE, SMALLEST_TABLE)
    semifinalists = min(bots, max(regulations.semifinals, 0) * seats)
    if regulations.format == FORMAT_GROUPS:
        seats = SMALLEST_TABLE  # A small division plays at small tables, and divisions can change later.
    rounds = min(max(regulations.rounds, 0), MAX_ROUNDS)
    return math.ceil((bots * rounds + semifinalists) / seats)
