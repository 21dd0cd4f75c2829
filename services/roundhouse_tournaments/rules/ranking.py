"""A tournament's standings."""

from typing import Any

from roundhouse_kernel.json_codec.fields import enum_names
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments import scoring
from roundhouse_tournaments.pairing.offloading import offloaded
from roundhouse_tournaments.rules.divisions import movements_in, pools
from roundhouse_tournaments.rules.state import Ranking, Tournament

MAX_INLINE_SIZE = 200
"""With more seats and entrants than this, ranking is offloaded to another process."""


def standings(tournament: Tournament) -> list[scoring.RankedEntrant]:
    return ranking(tournament).lines


def ranking(tournament: Tournament) -> Ranking:
    """Return the standings, cached until they change. An embargoed round does not count yet."""
    cached = tournament.cached_standings
    if cached is None or cached.version != tournament.scored_version:
        cached = tournament.cached_standings = _rank(tournament)
    if any(line.entrant not in tournament.entrants for line in cached.lines):  # Deleted while it was ranked.
        return cached._replace(lines=[line for line in cached.lines if line.entrant in tournament.entrants])
    return cached


def qualifiers(tournament: Tournament) -> list[str]:
    """The entrants who can be seated, best first."""
    present = set(tournament.present())
    return [line.entrant for line in standings(tournament) if line.entrant in present]


def movements(tournament: Tournament) -> dict[str, "pb.Movement.ValueType"]:
    return movements_in(tournament, standings(tournament)) if tournament.group_of else {}


def tie_breaks(regulations: pb.Regulations) -> list[scoring.TieBreak]:
    return [scoring.TieBreak(enum_names(pb.TieBreak.DESCRIPTOR)[each]) for each in regulations.tie_breaks]


def _rank(tournament: Tournament) -> Ranking:
    """Return the ranked version too, because a reader may get a ranking that was already in progress."""
    regulations = tournament.regulations
    counted = [table for table in tournament.tables.values() if table.result and not table.round.embargoed]
    scoring_tables = [table for table in counted if not table.round.knockout]
    disqualified = {
        tournament.entrant_of[player]
        for player in tournament.disqualified.intersection(tournament.entrant_of)
    }
    arguments = (
        list(tournament.entrants),
        [table.result for table in scoring_tables],
        _points(regulations),
        tie_breaks(regulations),
        next((table.result for table in counted if table.round.final), ()),
        disqualified,
        [table.result for table in counted if table.round.semifinal],
        regulations.best_results,
        dict(tournament.penalties),
        pools(tournament),
    )
    games = [table.game for table in scoring_tables]
    if len(tournament.entrants) + sum(len(table.entrants) for table in scoring_tables) <= MAX_INLINE_SIZE:
        return _versioned(tournament.scored_version, games, arguments)
    return offloaded(_versioned, tournament.scored_version, games, arguments)


def _points(regulations: pb.Regulations) -> scoring.ByPlace | scoring.ByShare | scoring.ByShareOfWinner:
    match regulations.scoring:
        case pb.SCORING_PLACE:
            return scoring.ByPlace(tuple(regulations.place_points))
        case pb.SCORING_SHARE_OF_WINNER:
            return scoring.ByShareOfWinner()
    return scoring.ByShare(regulations.table_size)


def _versioned(version: int, games: list[str], arguments: tuple[Any, ...]) -> Ranking:
    return Ranking(version, scoring.standings(*arguments), games)
