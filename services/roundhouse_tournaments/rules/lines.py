"""Builds the lines of the standings and the cross-table. The caller fills in players' names."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from roundhouse_kernel.json_codec import enum_names
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.rules.divisions import division_of, movements_in
from roundhouse_tournaments.rules.state import Ranking, Table, Tournament
from roundhouse_tournaments.scoring import RankedEntrant

Column = Mapping[str, str | int | Fraction | None]
"""By entrant."""


def lines(tournament: Tournament, ranking: Ranking, wanted: Sequence[RankedEntrant]) -> Iterator[pb.Line]:
    moves = movements_in(tournament, ranking.lines)
    knockouts = [
        table for each in tournament.rounds if each.knockout and not each.embargoed for table in each.tables
    ]
    for standing in wanted:
        id, entrant = standing.entrant, tournament.entrants[standing.entrant]
        results = [
            _result(tournament.tables[ranking.games[award.result]], id, award.points, award.counts)
            for award in standing.awards
        ]
        results += [_result(table, id) for table in knockouts if table.result and id in table.entrants]
        yield pb.Line(
            rank=standing.rank,
            entrant=id,
            points=float(standing.points),
            games=standing.games,
            tie_breaks=map(float, standing.tie_breaks),
            withdrawn=entrant.withdrawn,
            final_place=standing.final_place,
            player=entrant.player,
            semifinal_place=standing.semifinal_place,
            penalty=float(standing.penalty),
            division=division_of(tournament, id),
            group=tournament.group_of.get(id, 0),
            movement=moves.get(id, pb.MOVEMENT_UNSPECIFIED),
            results=results,
        )


def extra_columns(tournament: Tournament, ranked: Sequence[RankedEntrant]) -> dict[str, Column]:
    """What the standings' sheet shows only for a tournament that has it."""
    columns: dict[str, Column] = {}
    if tournament.regulations.format == pb.FORMAT_GROUPS:
        moves, names = movements_in(tournament, ranked), enum_names(pb.Movement.DESCRIPTOR)
        columns["division"] = {line.entrant: division_of(tournament, line.entrant) for line in ranked}
        columns["group"] = {line.entrant: tournament.group_of.get(line.entrant) for line in ranked}
        columns["movement"] = {
            line.entrant: names[moves[line.entrant]] if line.entrant in moves else "" for line in ranked
        }
    if tournament.regulations.semifinals:
        columns["semifinal_place"] = {line.entrant: line.semifinal_place for line in ranked}
    if tournament.penalties:
        columns["penalty"] = {line.entrant: line.penalty for line in ranked}
    return columns


def _result(table: Table, entrant: str, points: Fraction | int = 0, counts: bool = False) -> pb.TableResult:
    [finish] = (each for each in table.result or () if each.entrant == entrant)
    return pb.TableResult(
        round=table.round.number,
        table=table.number,
        game=table.game,
        title=table.title,
        place=finish.place,
        score=finish.score,
        points=float(points),
        counts=counts,
        forfeited=finish.forfeited,
    )
