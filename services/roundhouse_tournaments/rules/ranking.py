"""A tournament's standings."""

from typing import Any

from roundhouse_kernel.json_codec.fields import enum_names
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments import scoring
from roundhouse_tournaments.pairing.offloading import offloaded
from roundhouse_tournaments.rules.state import Tournament

MAX_INLINE_SIZE = 200
"""With more seats and entrants than this, ranking is offloaded to another process."""


def standings(tournament: Tournament) -> list[scoring.RankedEntrant]:
    """Return the standings, cached until they change. An embargoed round does not count yet."""
    version, cached = tournament.scored_version, tournament.cached_standings
    if cached is None or cached[0] != version:
        cached = tournament.cached_standings = _rank(tournament)
    return cached[1]


def tie_breaks(regulations: pb.Regulations) -> list[scoring.TieBreak]:
    return [scoring.TieBreak(enum_names(pb.TieBreak.DESCRIPTOR)[each]) for each in regulations.tie_breaks]


def _rank(tournament: Tournament) -> tuple[int, list[scoring.RankedEntrant]]:
    """Return the ranked version too, because a reader may get a ranking that was already in progress."""
    regulations = tournament.regulations
    by_place = regulations.scoring == pb.SCORING_PLACE
    points = (
        scoring.ByPlace(tuple(regulations.place_points))
        if by_place
        else scoring.ByShare(regulations.table_size)
    )
    counted = [table for table in tournament.tables.values() if not table.round.embargoed]
    results = [table.result for table in counted if table.result and not table.round.final]
    final = next((table.result for table in counted if table.result and table.round.final), ())
    disqualified = {
        tournament.entrant_of[player]
        for player in tournament.disqualified.intersection(tournament.entrant_of)
    }
    arguments = list(tournament.entrants), results, points, tie_breaks(regulations), final, disqualified
    if len(tournament.entrants) + sum(map(len, results)) <= MAX_INLINE_SIZE:
        return _versioned(tournament.scored_version, arguments)
    return offloaded(_versioned, tournament.scored_version, arguments)


def _versioned(version: int, arguments: tuple[Any, ...]) -> tuple[int, list[scoring.RankedEntrant]]:
    return version, scoring.standings(*arguments)
