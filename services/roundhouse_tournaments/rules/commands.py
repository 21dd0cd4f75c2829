"""Validates the organiser's commands. Checks that need a game's state are left to the lobby."""

from collections.abc import Mapping
from fractions import Fraction

from roundhouse_kernel.errors import Conflict, Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import is_blank
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event, Seats
from roundhouse_tournaments.rules import divisions, draft_edits, drafts, reserves
from roundhouse_tournaments.rules.command_effects import table_named
from roundhouse_tournaments.rules.corrections import corrected
from roundhouse_tournaments.rules.entries import (
    organiser_sees_all,
    require_new,
    require_organiser,
    require_unfinished,
)
from roundhouse_tournaments.rules.regulations import MAX_POINTS, YEAR_SECONDS, require_between
from roundhouse_tournaments.rules.state import Tournament

MAX_REASON_LENGTH = 500


def give(
    tournament: Tournament,
    player: str,
    command: pb.Command,
    seats: Seats | None = None,
    ratings: Mapping[str, float] = {},
) -> list[Event]:
    """`seats` is what the titles of an `amend` or a `set_title` allow, and `ratings` is by entrant."""
    require_organiser(tournament, player)
    kind, game = command.WhichOneof("kind"), table_named(command)
    if kind is None:
        raise Malformed("empty_command", "The request holds no command.")
    if len(command.reason) > MAX_REASON_LENGTH:
        raise Refusal("reason_too_long", "A reason has {most} characters at most.", most=MAX_REASON_LENGTH)
    if kind == "add_time":
        require_between("seconds", command.add_time.seconds, 1, YEAR_SECONDS)
    if kind == "correct_result":
        return [Event(commanded=command, corrected=corrected(tournament.table(game), command.correct_result))]
    event = Event(commanded=command, seats=seats)
    if kind == "penalise":
        _check_penalty(tournament, command)
    elif game or kind in ("move_for", "rewind"):
        if tournament.table(game).result is not None:
            raise Conflict("table_closed", "That table has its result, which can only be corrected.")
    else:
        require_unfinished(tournament)
        _check_for_all(tournament, command)
        _check_for_draft(tournament, event)
        _complete(tournament, event, ratings)
    return [*reserves.before_withdrawal(tournament, command.remove.entrant), event]


def _check_for_all(tournament: Tournament, command: pb.Command) -> None:
    match command.WhichOneof("kind"):
        case "start" | "amend" if tournament.started:
            raise Conflict("tournament_started", "The tournament has started already.")
        case "start" if (present := len(tournament.present())) < tournament.size.fewest:
            raise divisions.too_few_entrants(tournament.size.fewest, present)
        case "start" if tournament.regulations.format == pb.FORMAT_GROUPS:
            divisions.require_playable(tournament)
        case "amend" if (
            command.amend.regulations.same_set_up and tournament.created.organiser in tournament.entrant_of
        ):
            raise organiser_sees_all()
        case "pause" if tournament.paused_at is not None:
            raise Conflict("tournament_paused", "The tournament is paused already.")
        case "resume" if tournament.paused_at is None:
            raise Conflict("tournament_not_paused", "The tournament is not paused.")
        case "add_time" if tournament.deadline is None and tournament.disputes_until is None:
            raise Conflict("no_deadline", "There is no deadline to put off. Name a `game` for its clocks.")
        case "end_disputes" if tournament.disputes_until is None:
            raise Conflict("no_disputes", "The tournament is not waiting for disputes.")
        case "set_division" | "divide_by_rating" if tournament.group_of:
            raise Conflict("groups_seated", "The groups have their tables, so the divisions are fixed.")
        case "set_division":
            tournament.entrant(command.set_division.entrant)
        case "delete":
            entrant = tournament.entrant(command.delete.entrant).id
            if any(entrant in table.ever_seated for table in tournament.tables.values()):
                raise Conflict("entrant_seated", "That entrant has had a table, so can only be removed.")
        case "remove":
            tournament.entrant(command.remove.entrant)
        case "substitute":
            _check_substitute(tournament, command.substitute)


def _check_substitute(tournament: Tournament, substitute: pb.Substitute) -> None:
    tournament.entrant(substitute.entrant)
    if not (substitute.player or substitute.bot):
        raise Malformed("no_substitute", "A substitute is a `player` or a `bot`.")
    has_seen_a_table = tournament.regulations.same_set_up and substitute.player in tournament.replaced
    if substitute.player in tournament.entrant_of or has_seen_a_table:
        raise Refusal("substitute_entered", "That player has had a place in the tournament already.")
    require_new(tournament, [substitute.player])


def _check_for_draft(tournament: Tournament, event: Event) -> None:
    kind, seen = event.commanded.WhichOneof("kind"), event.commanded.start_round.draft_version
    if kind not in ("start_round", "redraw", *draft_edits.KINDS):
        return
    draft = draft_edits.awaited_draft(tournament)
    if (present := len(tournament.present())) < tournament.size.fewest:
        raise divisions.too_few_entrants(tournament.size.fewest, present)
    if not drafts.is_current(tournament, draft) or seen not in (0, draft.version):
        raise Conflict("draft_changed", "The draft has changed. Look at it again.")
    if kind in draft_edits.KINDS:
        draft_edits.check(tournament, event)


def _check_penalty(tournament: Tournament, command: pb.Command) -> None:
    so_far, points = (
        tournament.penalties.get(tournament.entrant(command.penalise.entrant).id, 0),
        command.penalise.points,
    )
    if is_blank(command.reason):
        raise Refusal("penalty_reason", "A penalty needs a `reason`.")
    if not (0 < abs(points) <= MAX_POINTS and 0 <= so_far + Fraction(str(points)) <= MAX_POINTS):
        raise Refusal(
            "penalty_points",
            "A penalty is up to {most} points in all, and no more can be given back than were taken off.",
            most=MAX_POINTS,
        )


def _complete(tournament: Tournament, event: Event, ratings: Mapping[str, float]) -> None:
    """Write into the event what the command leaves to the tournament."""
    command = event.commanded
    match command.WhichOneof("kind"):
        case "set_division":
            [command.set_division.division] = divisions.spelt_as_known(
                tournament, [command.set_division.division]
            )
        case "divide_by_rating":
            event.divisions.update(
                divisions.by_rating(tournament, command.divide_by_rating.divisions, ratings)
            )
        case "call_reserve":
            call = command.call_reserve
            call.reserve = reserves.reserve_for(tournament, call.entrant, call.reserve)
