"""Builds a tournament's API messages. The caller fills in players' names."""

from copy import copy
from math import inf

from roundhouse_kernel.outcomes import standings_in
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Pairing
from roundhouse_tournaments.rules import draft_edits
from roundhouse_tournaments.rules.command_effects import table_named
from roundhouse_tournaments.rules.divisions import division_of, division_order
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.regulations import rfc3339, start_time
from roundhouse_tournaments.rules.secret_options import drop_secret_options, keep_open_options
from roundhouse_tournaments.rules.state import CommandRecord, Table, Tournament
from roundhouse_tournaments.rules.tables import open_seats


def summary(tournament: Tournament, viewer: str) -> pb.Tournament:
    shown = pb.Tournament(
        id=tournament.id,
        version=tournament.version,
        organiser=tournament.created.organiser,
        regulations=tournament.regulations,
        stage=tournament.stage,
        entrants=len(tournament.entrants),
        rounds_paired=len(tournament.rounds),
        tables=len(tournament.tables),
        open_tables=len(tournament.open_tables),
        cut_short=tournament.cut_short,
        present=len(tournament.present()),
        entry_open=tournament.entry_open,
        previous_season=next(iter(tournament.created.earlier_seasons), ""),
    )
    last = tournament.draft.rounds[-1:] if tournament.draft else tournament.rounds[-1:]
    if tournament.regulations.semifinals and last and last[0].final:
        shown.semifinals_skipped = not any(each.semifinal for each in tournament.rounds)
    if any(divisions := division_order(tournament)):
        shown.divisions.extend(divisions)
    if tournament.disputes_until:
        shown.disputes_until = rfc3339(tournament.disputes_until)
    if (draft := tournament.draft) and not draft.approved:
        outdated = draft.outdated and draft.edited
        shown.draft.CopyFrom(
            pb.Draft(version=draft.version, rounds=len(draft.rounds), edited=draft.edited, outdated=outdated)
        )
    if own := tournament.entrant_of.get(viewer):
        shown.own_entrant.CopyFrom(tournament.entrants[own])
        shown.own_tables.extend(table(tournament, each) for each, _ in open_seats(tournament, own))
    if tournament.starts_at and tournament.starts_at != start_time(tournament.regulations):
        shown.regulations.starts_at = rfc3339(tournament.starts_at)
    if tournament.deadline is not None and tournament.paused_at is None:
        shown.deadline = rfc3339(tournament.deadline)
    if not _may_see_secrets(tournament, viewer):
        drop_secret_options(shown.regulations)
    if tournament.finished:
        shown.winners.extend(_winners(tournament))
    return shown


def _winners(tournament: Tournament) -> list[str]:
    """Return the entrants ranked first, except any who forfeited every game or were banned."""
    finishes = (finish for each in tournament.tables.values() for finish in each.result or ())
    scored = {finish.entrant for finish in finishes if not finish.forfeited}
    first = (line.entrant for line in standings(tournament) if line.rank == 1 and line.entrant in scored)
    if tournament.group_of:
        first = (id for id in first if division_of(tournament, id) == tournament.group_divisions[1])
    return [id for id in first if tournament.entrants[id].player not in tournament.disqualified]


def table(tournament: Tournament, shown: Table) -> pb.Table:
    view = pb.Table(
        round=shown.round.number,
        number=shown.number,
        game=shown.game,
        entrants=shown.entrants,
        created=shown.created,
        finished=shown.result is not None,
        title=shown.title,
        group=shown.group,
        division=tournament.group_divisions.get(shown.group, ""),
    )
    if shown.outcome and not shown.round.embargoed:
        view.outcome.CopyFrom(shown.outcome)
        view.result.extend(standings_in(shown.outcome))
        if shown.outcome.corrected and shown.own_result:
            view.uncorrected.CopyFrom(shown.own_result)
    if shown.result is None and 0 < shown.put_off_to < inf:
        view.put_off_to = rfc3339(shown.put_off_to)
    return view


def draft_table(tournament: Tournament, round_number: int, number: int, drawn: Pairing) -> pb.Table:
    return pb.Table(
        round=round_number,
        number=number,
        entrants=drawn.entrants,
        title=drawn.choice.title or tournament.regulations.title,
        group=drawn.group,
        division=drawn.division,
    )


def holders(tournament: Tournament, game: str) -> list[pb.Entrant]:
    """Return the entrants at a table by seat, or those who sat there if it is over."""
    shown = tournament.tables[game]
    return [copy(each) for each in shown.holders or (tournament.entrants[id] for id in shown.entrants)]


def audit_trail(tournament: Tournament, viewer: str) -> list[CommandRecord]:
    """Changes to a draft would reveal its tables, so entrants see them only once the round opens."""
    hides_draft = tournament.draft and not _may_see_secrets(tournament, viewer)
    return [
        record
        for version, record in tournament.commands.items()
        if not (
            hides_draft
            and version > tournament.paired_version
            and record.command.WhichOneof("kind") in draft_edits.KINDS
        )
    ]


def audit_entry(tournament: Tournament, record: CommandRecord, viewer: str) -> pb.AuditEntry:
    entry = pb.AuditEntry(
        number=record.number,
        time=rfc3339(record.time),
        command=record.command,
        pending=record.pending_items > 0,
        refusal=record.refused.refusal.code if record.refused else "",
        entrant=record.entrant,
        substitute=record.other,
    )
    if game := table_named(record.command):
        entry.table.CopyFrom(table(tournament, tournament.tables[game]))
    if record.command.HasField("substitute"):
        new = record.command.substitute
        entry.substitute.CopyFrom(pb.Entrant(player=new.player) if new.player else pb.Entrant(bot=new.bot))
        entry.substitute.id = new.entrant
    if record.command.HasField("move_for") and not _may_see_secrets(tournament, viewer):
        entry.command.move_for.ClearField("move")
    if not _may_see_secrets(tournament, viewer):
        drop_secret_options(entry.command.amend.regulations)
        keep_open_options(entry.command.set_title.choice.title, entry.command.set_title.choice.options)
    corrected = tournament.tables.get(record.command.correct_result.game)
    if corrected and corrected.round.embargoed and not _may_see_secrets(tournament, viewer):
        entry.command.correct_result.CopyFrom(pb.CorrectResult(game=corrected.game))
    return entry


def _may_see_secrets(tournament: Tournament, viewer: str) -> bool:
    return tournament.finished or viewer == tournament.created.organiser
