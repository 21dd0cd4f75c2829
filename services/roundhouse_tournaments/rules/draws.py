"""The next round's tables in each format, or those of all rounds where they are played at once."""

from collections.abc import Iterable, Sequence

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Pairing, RoundPaired
from roundhouse_tournaments import pairing
from roundhouse_tournaments.rules.divisions import playable_fields
from roundhouse_tournaments.rules.ranking import qualifiers, standings
from roundhouse_tournaments.rules.regulations import most_rounds
from roundhouse_tournaments.rules.state import Tournament


def has_rounds_left(tournament: Tournament) -> bool:
    if tournament.regulations.format == pb.FORMAT_HEATS:
        return not (tournament.rounds and tournament.rounds[-1].final)
    return len(tournament.rounds) < tournament.regulations.rounds


def draw(tournament: Tournament) -> list[RoundPaired]:
    regulations, size, present = tournament.regulations, tournament.size, tournament.present()
    number = len(tournament.rounds) + 1
    lot = tournament.seed(f"lot {tournament.redraws}" if tournament.redraws else "lot", number).hex()
    if regulations.format == pb.FORMAT_GROUPS:
        return _groups(tournament, lot)
    if regulations.format == pb.FORMAT_LEAGUE:
        schedule = pairing.pair_league(present, regulations.rounds, size, lot)
        return [_round(regulations, number, tables) for number, tables in enumerate(schedule, 1)]
    if number > regulations.rounds:
        return [_knockout(tournament)]
    seated, earlier = set(present), [table.entrants for table in tournament.tables.values()]
    if regulations.format == pb.FORMAT_HEATS:
        return [
            _round(regulations, number, pairing.pair_round(dict.fromkeys(present, 0), earlier, size, lot))
        ]
    points = {line.entrant: line.points for line in standings(tournament) if line.entrant in seated}
    return [_round(regulations, number, pairing.pair_round(points, earlier, size, lot))]


def _knockout(tournament: Tournament) -> RoundPaired:
    """A field that fits one table needs no semifinals."""
    regulations, ranked = tournament.regulations, qualifiers(tournament)
    is_due = regulations.semifinals and not tournament.rounds[-1].semifinal
    if is_due and (tables := pairing.pair_semifinals(ranked, regulations.semifinals, tournament.size)):
        paired = _round(regulations, regulations.rounds + 1, tables)
        paired.semifinal = True
    else:
        paired = _round(regulations, most_rounds(regulations), [pairing.pair_final(ranked, tournament.size)])
        paired.final = True
    return paired


def _groups(tournament: Tournament, lot: str) -> list[RoundPaired]:
    regulations, fields = tournament.regulations, playable_fields(tournament)
    divisions, rounds = list(fields), [RoundPaired() for _ in range(regulations.rounds)]
    groups = pairing.pair_groups(
        list(fields.values()), regulations.group_size, regulations.rounds, tournament.size, lot
    )
    for number, paired in enumerate(rounds, 1):
        choice = _choice(regulations, number)
        for group, drawn in enumerate(groups, 1):
            for table in drawn.rounds[number - 1]:
                paired.tables.add(entrants=table, choice=choice, group=group, division=divisions[drawn.field])
    return rounds


def _round(regulations: pb.Regulations, number: int, tables: Iterable[Sequence[str]]) -> RoundPaired:
    choice = _choice(regulations, number)
    return RoundPaired(tables=[Pairing(entrants=table, choice=choice) for table in tables])


def _choice(regulations: pb.Regulations, number: int) -> pb.TitleChoice | None:
    titles = regulations.titles
    return titles[(number - 1) % len(titles)] if titles else None
