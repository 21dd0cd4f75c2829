"""Divisions: their order, who is in them, and who moves between them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice

from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.pairing import group_sizes
from roundhouse_tournaments.rules.regulations import division_name, require_between
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.scoring import RankedEntrant


def division_order(tournament: Tournament) -> list[str]:
    """The divisions that have entrants, highest first. "" stands for those in none."""
    listed = {name.casefold(): place for place, name in enumerate(tournament.regulations.divisions)}

    def height(name: str) -> tuple[bool, int, list[str | int], str]:
        parts = re.split(r"([0-9]+)", name.casefold())
        natural = [int(part) if index % 2 else part for index, part in enumerate(parts)]
        return not name, listed.get(name.casefold(), len(listed)), natural, name

    return sorted({entrant.division for entrant in tournament.entrants.values()}, key=height)


def division_of(tournament: Tournament, entrant: str) -> str:
    group = tournament.group_of.get(entrant)
    return tournament.group_divisions[group] if group else tournament.entrants[entrant].division


def spelt_as_known(tournament: Tournament, given: Iterable[str]) -> list[str]:
    """`premier` joins the division `Premier`, and does not make one of its own."""
    known = [*tournament.regulations.divisions, *{each.division for each in tournament.entrants.values()}]
    spellings = {name.casefold(): name for name in known}
    return [spellings.setdefault(name.casefold(), name) for name in map(division_name, given)]


def fields(tournament: Tournament) -> dict[str, list[str]]:
    """The entrants to seat, by division, highest first."""
    found: dict[str, list[str]] = {name: [] for name in division_order(tournament)}
    for entrant in tournament.present():
        found[tournament.entrants[entrant].division].append(entrant)
    return {name: entrants for name, entrants in found.items() if entrants}


def playable_fields(tournament: Tournament) -> dict[str, list[str]]:
    """A division that is too small for a table plays with the one below it, or if it is last, above it."""
    playable: dict[str, list[str]] = {}
    waiting: list[str] = []
    for name, entrants in fields(tournament).items():
        waiting += entrants
        if len(waiting) >= tournament.size.fewest:
            playable[name], waiting = waiting, []
    if playable:
        next(reversed(playable.values())).extend(waiting)
    return playable


def require_playable(tournament: Tournament) -> None:
    for name, entrants in fields(tournament).items():
        if len(entrants) >= tournament.size.fewest:
            continue
        if not name:
            raise Conflict(
                "no_division",
                "A table needs {fewest} entrants, and only {present} are in no division. Give them one.",
                fewest=tournament.size.fewest,
                present=len(entrants),
            )
        raise Conflict(
            "division_too_small",
            "A table needs {fewest} entrants, and division {division} has {present} to seat.",
            division=name,
            fewest=tournament.size.fewest,
            present=len(entrants),
        )


def by_rating(tournament: Tournament, count: int, ratings: Mapping[str, float]) -> dict[str, str]:
    """Each entrant's division. `ratings` is by entrant, and equal ratings keep the order of entry."""
    regulations, size = tournament.regulations, tournament.size
    if regulations.format != pb.FORMAT_GROUPS:
        raise Refusal("no_divisions", "Only the format `groups` has divisions.")
    playing = [id for id, entrant in tournament.entrants.items() if not entrant.withdrawn]
    if len(playing) < size.fewest:
        raise too_few_entrants(size.fewest, len(playing))
    count = (
        count or len(regulations.divisions) or len(group_sizes(len(playing), regulations.group_size, size))
    )
    require_between("divisions", count, 1, len(playing) // size.fewest)
    listed = regulations.divisions
    numbers = map(str, range(len(listed) + 1, len(listed) + count + 1))
    names = [*listed, *(name for name in numbers if name not in listed)]
    best_first = iter(sorted(playing, key=lambda id: -ratings.get(id, 0)))
    each, larger = divmod(len(playing), count)
    return {id: names[n] for n in range(count) for id in islice(best_first, each + (n >= count - larger))}


def too_few_entrants(fewest: int, present: int) -> Conflict:
    return Conflict(
        "too_few_entrants",
        "A table needs {fewest} entrants, and {present} can be seated.",
        fewest=fewest,
        present=present,
    )


def pools(tournament: Tournament) -> dict[str, int]:
    """Entrants are ranked within their group or, before there are groups, their division."""
    if tournament.regulations.format != pb.FORMAT_GROUPS:
        return {}
    if tournament.group_of:
        return {
            id: tournament.group_of.get(id, len(tournament.group_divisions) + 1) for id in tournament.entrants
        }
    place = {name: place for place, name in enumerate(division_order(tournament))}
    return {id: place[entrant.division] for id, entrant in tournament.entrants.items()}


def movements_in(
    tournament: Tournament, lines: Sequence[RankedEntrant]
) -> dict[str, "pb.Movement.ValueType"]:
    """Who goes up or down. Those who withdrew are not promoted, and fill the places for relegation first."""
    regulations, divisions = tournament.regulations, tournament.group_divisions
    moves: dict[str, pb.Movement.ValueType] = {}
    for group, members in groupby(lines, key=lambda line: tournament.group_of.get(line.entrant)):
        ranked = list(members)
        if not group or not any(line.games for line in ranked):
            continue
        staying = [line.entrant for line in ranked if not tournament.entrants[line.entrant].withdrawn]
        up = 0 if divisions[group] == divisions[1] else regulations.promote
        down = 0 if divisions[group] == divisions[len(divisions)] else regulations.relegate
        moves |= dict.fromkeys(staying[:up], pb.MOVEMENT_PROMOTED)
        moves |= dict.fromkeys(staying[max(up, len(ranked) - down) :], pb.MOVEMENT_RELEGATED)
    return moves
