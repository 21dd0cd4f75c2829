"""Decides who enters, checks in and withdraws."""

from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_kernel.errors import Conflict, Forbidden
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1.events_pb2 import Entered, Event
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.rules import reserves
from roundhouse_tournaments.rules.divisions import spelt_as_known
from roundhouse_tournaments.rules.state import Tournament

MAX_ENTRANTS = 10_000


class Candidate(NamedTuple):
    player: str | None = None
    bot: str | None = None
    named_by_another: bool = False
    """An existing player entered by the organiser, who must check in before their rating is at stake."""
    division: str = ""


def enter(tournament: Tournament, player: str) -> list[Event]:
    if player in tournament.entrant_of:
        entrant = entrant_of(tournament, player)
        if not entrant.withdrawn:
            return []
        _require_open(tournament)
        if _was_removed(tournament, entrant.id):
            raise Forbidden("entrant_removed", "The organiser has removed you from this tournament.")
        return [Event(returned=entrant.id)]
    if tournament.regulations.by_invitation and player != tournament.created.organiser:
        raise Forbidden("by_invitation", "Only the organiser enters players in this tournament.")
    _require_open(tournament)
    _require_room(tournament, 1)
    require_new(tournament, [player])
    return [_entered(tournament, [Candidate(player)])]


def add(tournament: Tournament, candidates: Sequence[Candidate]) -> list[Event]:
    """The organiser may still add somebody who is found to be missing from the first draft."""
    if tournament.rounds or not tournament.draft:
        _require_open(tournament)
    _require_room(tournament, len(candidates))
    require_new(tournament, [candidate.player for candidate in candidates])
    return [_entered(tournament, candidates)]


def check_in(tournament: Tournament, player: str, entrant_id: str) -> list[Event]:
    entrant = tournament.entrant(entrant_id) if entrant_id else entrant_of(tournament, player)
    if entrant.player != player:
        require_organiser(tournament, player)
        if tournament.regulations.rated and not entrant.checked_in:
            raise Forbidden("own_check_in", "In a rated tournament, players check in for themselves.")
    require_unfinished(tournament)
    if entrant.withdrawn:
        raise Conflict("entrant_withdrawn", "That entrant has withdrawn.")
    return [] if entrant.checked_in else [Event(checked_in=entrant.id)]


def withdraw(tournament: Tournament, player: str) -> list[Event]:
    entrant = entrant_of(tournament, player)
    if entrant.withdrawn:
        return []
    require_unfinished(tournament)
    return [*reserves.before_withdrawal(tournament, entrant.id), Event(withdrew=entrant.id)]


def entrant_of(tournament: Tournament, player: str) -> Entrant:
    if player not in tournament.entrant_of:
        raise Forbidden("not_entered", "You have not entered this tournament.")
    return tournament.entrants[tournament.entrant_of[player]]


def require_organiser(tournament: Tournament, player: str) -> None:
    if player != tournament.created.organiser:
        raise Forbidden("not_organiser", "Only the tournament's organiser may do that.")


def require_unfinished(tournament: Tournament) -> None:
    if tournament.finished or tournament.ending:
        raise Conflict("tournament_over", "The tournament is over.")


def _require_room(tournament: Tournament, newcomers: int) -> None:
    if len(tournament.entrants) + newcomers > MAX_ENTRANTS:
        raise Refusal("tournament_full", "A tournament has {most} entrants at most.", most=MAX_ENTRANTS)


def require_new(tournament: Tournament, players: Sequence[str | None]) -> None:
    if tournament.regulations.same_set_up and tournament.created.organiser in players:
        raise organiser_sees_all()
    seen = set(tournament.entrant_of)
    for row, player in enumerate(players, 1):
        if player in seen:
            raise Refusal("entered_twice", "Row {row} names a player who is entered already.", row=row)
        if player:
            seen.add(player)


def organiser_sees_all() -> Forbidden:
    return Forbidden(
        "organiser_sees_all", "The organiser sees every table, so cannot play where they share a set-up."
    )


def _require_open(tournament: Tournament) -> None:
    require_unfinished(tournament)
    if not tournament.entry_open:
        raise Conflict("entry_closed", "The tournament takes no more entries.")


def _was_removed(tournament: Tournament, entrant: str) -> bool:
    return any(record.command.remove.entrant == entrant for record in tournament.commands.values())


def _entered(tournament: Tournament, candidates: Sequence[Candidate]) -> Event:
    regulations, entered = tournament.regulations, Entered()
    divisions = iter(spelt_as_known(tournament, [candidate.division for candidate in candidates]))
    for number, (player, bot, named_by_another, _) in enumerate(candidates, tournament.entries_made + 1):
        must_check_in = player and (regulations.check_in or (regulations.rated and named_by_another))
        entered.entrants.add(
            id=f"e{number}", player=player, bot=bot, checked_in=not must_check_in, division=next(divisions)
        )
    return Event(entered=entered)
