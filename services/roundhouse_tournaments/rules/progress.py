"""The steps that a tournament takes by itself: starting, pairing and finishing."""

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event, Finished
from roundhouse_tournaments.rules.drafts import newer_draft
from roundhouse_tournaments.rules.draws import draw, has_rounds_left
from roundhouse_tournaments.rules.state import Tournament


def react(tournament: Tournament, now: float) -> list[Event]:
    """Return the events of the next step, if it is due."""
    if tournament.finished:
        return []
    if _in_review(tournament):
        # A draft is kept up to date even in a pause. With too few entrants, it waits for more or for the end.
        return _pair(tournament) if _can_seat(tournament) else []
    if tournament.paused_at is not None:
        return []
    if not tournament.started:
        due = tournament.starts_at is not None and tournament.starts_at <= now
        return [Event(started=pb.Start())] if due else []
    if tournament.open_tables or _awaits_disputes(tournament, now):
        return []
    rounds_left = has_rounds_left(tournament)
    if rounds_left and not tournament.ending and _can_seat(tournament):
        return _pair(tournament)
    # Wait for the outbox, so that a finished tournament's embargoes are lifted and its games rated.
    return [] if tournament.outbox else [Event(finished=Finished(cut_short=rounds_left or tournament.ending))]


def players_to_seat(tournament: Tournament) -> list[str]:
    """Return the players whom the next step would pair, if it is a pairing."""
    under_way = tournament.stage == pb.STAGE_RUNNING and not tournament.ending
    if not under_way or tournament.open_tables or _in_review(tournament) or not has_rounds_left(tournament):
        return []
    return [player for id in tournament.present() if (player := tournament.entrants[id].player)]


def react_if_checked(tournament: Tournament, now: float, checked: set[str]) -> list[Event]:
    """Like `react`, but pair only if every player's account was just checked for a ban."""
    return react(tournament, now) if checked.issuperset(players_to_seat(tournament)) else []


def next_alarm(tournament: Tournament) -> float | None:
    """Return the time of the next timed step, if there is one."""
    if tournament.finished or tournament.paused_at is not None:
        return None
    if not tournament.started:
        return tournament.starts_at
    times = [tournament.deadline, tournament.disputes_until, *tournament.no_show_checks.values()]
    return min(filter(None, times), default=None)


def _can_seat(tournament: Tournament) -> bool:
    return len(tournament.present()) >= tournament.size.fewest


def _awaits_disputes(tournament: Tournament, now: float) -> bool:
    return now < (tournament.disputes_until or 0) and tournament.directed


def _pair(tournament: Tournament) -> list[Event]:
    draft, reviewed = tournament.draft, tournament.regulations.review_pairings and tournament.directed
    if not (draft or reviewed):
        return [Event(round_paired=paired) for paired in draw(tournament)]
    if drafted := newer_draft(tournament):
        return [Event(drafted=drafted)]
    return (
        [Event(round_paired=paired) for paired in draft.rounds]
        if draft and not _in_review(tournament)
        else []
    )


def _in_review(tournament: Tournament) -> bool:
    return bool(tournament.draft and not tournament.draft.approved and tournament.directed)
