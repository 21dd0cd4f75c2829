"""Makes the next season from a finished tournament."""

import re
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from roundhouse_kernel.errors import Conflict
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event
from roundhouse_tournaments.rules import entries
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.rules.divisions import division_of, division_order
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.ranking import movements
from roundhouse_tournaments.rules.regulations import MAX_DIVISIONS, MAX_NAME_LENGTH
from roundhouse_tournaments.rules.secret_options import drop_secret_options
from roundhouse_tournaments.rules.state import Tournament

STEPS = {pb.MOVEMENT_PROMOTED: -1, pb.MOVEMENT_RELEGATED: 1}
SEASON_NUMBER = re.compile(r"\b(?:20\d\d[-\u2013/](?:20)?\d\d|20\d\d|\d{1,3})\b", re.ASCII)
"""A span of years, a year or a count. Other numbers of four digits are usually titles."""


class NextSeason(NamedTuple):
    regulations: pb.Regulations
    earlier_seasons: list[str]
    field: list[entries.Candidate]
    """In the order of entry. Their accounts have yet to be checked."""


def plan(tournament: Tournament, player: str, name: str, starts_at: str) -> NextSeason:
    entries.require_organiser(tournament, player)
    if not tournament.finished:
        raise Conflict("season_not_over", "The next season can be made once this tournament has finished.")
    regulations = copy(tournament.regulations)
    regulations.name, regulations.starts_at = name or next_name(regulations.name), starts_at
    drop_secret_options(regulations)  # The finished season has made them public.
    if regulations.format == pb.FORMAT_LEAGUE:
        regulations.late_entry = False  # Stored leagues may have it, where it had no effect.
    if regulations.format == pb.FORMAT_GROUPS:
        regulations.divisions[:] = _named_divisions(tournament)
    played, moves = list(dict.fromkeys(tournament.group_divisions.values())), movements(tournament)
    level = {division: at for at, division in enumerate(played)}

    def candidate(entrant: pb.Entrant) -> entries.Candidate:
        division = division_of(tournament, entrant.id)
        if move := moves.get(entrant.id):
            division = played[level[division] + STEPS[move]]
        return entries.Candidate(
            entrant.player or None, entrant.bot or None, named_by_another=True, division=division
        )

    field = [candidate(entrant) for entrant in tournament.entrants.values() if not entrant.withdrawn]
    return NextSeason(regulations, [tournament.id, *tournament.created.earlier_seasons], field)


def carry_over(
    created: Created, field: Sequence[entries.Candidate], accounts: AccountStatuses
) -> list[Event]:
    """Return the events that enter the field in the new season, less those who may no longer play."""
    barred = set(accounts.banned_or_deleted)
    if created.regulations.same_set_up:
        barred.add(created.organiser)
    admitted = []
    for candidate in field:
        if player := candidate.player:
            player = accounts.merged_into.get(player, player)
            if player in barred:
                continue
            barred.add(player)  # A guest's account may have had an entry of its own.
        admitted.append(candidate._replace(player=player))
    evolve(season := Tournament(""), Event(created=created))
    return entries.add(season, admitted) if admitted else []


def _named_divisions(tournament: Tournament) -> list[str]:
    """Those beyond the limit keep their places, as they were in the order of their names already."""
    listed = tournament.regulations.divisions
    known = {"", *(name.casefold() for name in listed)}
    others = [name for name in division_order(tournament) if name.casefold() not in known]
    return [*listed, *others][:MAX_DIVISIONS]


def next_name(name: str) -> str:
    """Raise the name's last season number, or else add a 2."""
    if numbers := list(SEASON_NUMBER.finditer(name)):
        start, end = numbers[-1].span()
        raised = re.sub(r"\d+", lambda each: str(int(each[0]) + 1).zfill(len(each[0])), name[start:end])
        if len(renamed := name[:start] + raised + name[end:]) <= MAX_NAME_LENGTH:
            return renamed
    return f"{name[: MAX_NAME_LENGTH - 2]} 2"
