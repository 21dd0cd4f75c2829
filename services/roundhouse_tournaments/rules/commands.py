"""Validates the organiser's commands. Checks that need a game's state are left to the lobby."""

from roundhouse_kernel.errors import Conflict, Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event
from roundhouse_tournaments.rules.corrections import corrected
from roundhouse_tournaments.rules.entries import require_new, require_organiser, require_unfinished
from roundhouse_tournaments.rules.fold import table_named
from roundhouse_tournaments.rules.regulations import YEAR_SECONDS, require_between
from roundhouse_tournaments.rules.state import Tournament

MAX_REASON_LENGTH = 500


def give(tournament: Tournament, player: str, command: pb.Command) -> list[Event]:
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
    if game or kind in ("move_for", "rewind"):
        if tournament.table(game).result is not None:
            raise Conflict("table_closed", "That table has its result, which can only be corrected.")
    else:
        require_unfinished(tournament)
        _check_for_all(tournament, command)
    return [Event(commanded=command)]


def _check_for_all(tournament: Tournament, command: pb.Command) -> None:
    match command.WhichOneof("kind"):
        case "start" if tournament.started:
            raise Conflict("tournament_started", "The tournament has started already.")
        case "start" if (present := len(tournament.present())) < tournament.size.fewest:
            raise Conflict(
                "too_few_entrants",
                "A table needs {fewest} entrants, and {present} can be seated.",
                fewest=tournament.size.fewest,
                present=present,
            )
        case "pause" if tournament.paused_at is not None:
            raise Conflict("tournament_paused", "The tournament is paused already.")
        case "resume" if tournament.paused_at is None:
            raise Conflict("tournament_not_paused", "The tournament is not paused.")
        case "add_time" if tournament.deadline is None:
            raise Conflict("no_deadline", "There is no deadline to put off. Name a `game` for its clocks.")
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
