"""Keeps a draft of pairings in step with the field and the standings, while it awaits review."""

from copy import deepcopy

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Drafted, RoundPaired
from roundhouse_tournaments.rules.draws import draw
from roundhouse_tournaments.rules.ranking import qualifiers
from roundhouse_tournaments.rules.state import Draft, Tournament


def newer_draft(tournament: Tournament) -> Drafted | None:
    """None if the present draft still holds. A newer one keeps the organiser's changes if it can."""
    draft = tournament.draft
    if draft and is_current(tournament, draft):
        return None
    if draft and draft.edited and (mended := _mended(tournament, draft)):
        return Drafted(rounds=mended, mended=True)
    return Drafted(rounds=draw(tournament))


def is_current(tournament: Tournament, draft: Draft) -> bool:
    return draft.field == _field(tournament) and (draft.edited or not draft.outdated)


def keep(tournament: Tournament, drafted: Drafted) -> None:
    draft = Draft(list(drafted.rounds), tournament.version, _field(tournament), tournament.size)
    if drafted.mended and (earlier := tournament.draft):
        may_qualify = draft.knockout and not draft.field.keys() <= earlier.field.keys()
        draft.size, draft.edited, draft.outdated = earlier.size, True, earlier.outdated or may_qualify
    tournament.draft, tournament.disputes_until = draft, None


def _field(tournament: Tournament) -> dict[str, str]:
    has_divisions = tournament.regulations.format == pb.FORMAT_GROUPS
    return {id: tournament.entrants[id].division if has_divisions else "" for id in tournament.present()}


def _mended(tournament: Tournament, draft: Draft) -> list[RoundPaired] | None:
    """None if a table would have too few or too many, or if it is a group's, whose evenness would be lost."""
    if tournament.regulations.format == pb.FORMAT_GROUPS:
        return None
    rounds, present = deepcopy(draft.rounds), tournament.present()
    for paired in rounds:
        seated = {id for table in paired.tables for id in table.entrants}
        waiting = [id for id in (qualifiers(tournament) if draft.knockout else present) if id not in seated]
        _refill(paired, set(present), waiting)
        for id in () if draft.knockout else waiting:
            min(reversed(paired.tables), key=lambda table: len(table.entrants)).entrants.append(id)
    sizes = {len(table.entrants) for paired in rounds for table in paired.tables}
    return rounds if draft.size.fewest <= min(sizes) and max(sizes) <= draft.size.most else None


def _refill(paired: RoundPaired, present: set[str], waiting: list[str]) -> None:
    """Each seat that is given up goes to the first who waits, if anybody does."""
    for table in paired.tables:
        table.entrants[:] = [
            id if id in present else waiting.pop(0) for id in table.entrants if id in present or waiting
        ]
