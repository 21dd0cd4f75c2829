"""Applies events to a tournament's state."""

from copy import copy

from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.lobby.v1 import director_pb2 as director
from roundhouse_proto.log.v1.log_pb2 import (
    PlayerMerged,
)
from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Entered, Event, PutOff
from roundhouse_tournaments.rules import bulletins, command_effects, drafts, tables
from roundhouse_tournaments.rules.regulations import start_time
from roundhouse_tournaments.rules.state import Tournament


def evolve(tournament: Tournament, event: Event) -> None:
    tournament.version += 1
    _apply(tournament, event)
    bulletin = bulletins.describe(tournament, event)
    at_table = (
        {holder.id: holder for holder in tournament.tables[bulletin.game].holders} if bulletin.game else {}
    )
    named = tuple(copy(at_table.get(id, tournament.entrants[id])) for id in bulletins.named_in(bulletin))
    tournament.bulletins.append((bulletin, named))


def _apply(tournament: Tournament, event: Event) -> None:
    match event.WhichOneof("kind"):
        case "created":
            tournament.created, tournament.created_at = event.created, event.time
            tournament.starts_at, tournament.timed_from = start_time(tournament.regulations), event.time
            tournament.players.append(event.created.organiser)
        case "entered":
            _enter(tournament, event.entered)
        case "returned":
            tournament.entrants[event.returned].withdrawn = False
        case "checked_in":
            tournament.entrants[event.checked_in].checked_in = True
        case "withdrew":
            command_effects.withdraw(tournament, event.withdrew)
        case "started":
            tournament.started = True
        case "round_paired":
            tables.open_round(tournament, event.round_paired, event.time)
        case "drafted":
            drafts.keep(tournament, event.drafted)
        case "reserve_called":
            tables.seat_reserve(tournament, event.reserve_called.entrant, event.reserve_called.reserve)
        case "errand_run":
            tables.complete_item(tournament, event.errand_run, event.time)
        case "roll_called":
            tables.apply_no_show_check(tournament, event.roll_called)
        case "result_heard":
            tables.apply_result(tournament, event.result_heard, event.time)
        case "tables_timed":
            tables.call_time(tournament, event.tables_timed)
        case "bar_set":
            _set_disqualified(tournament, event.bar_set, event.time)
        case "player_merged":
            _merge(tournament, event.player_merged.guest, event.player_merged.account)
        case "put_off":
            _put_off(tournament, event.put_off)
        case "deadline_passed":
            tables.score_as_they_stand(tournament)
        case "commanded":
            command_effects.apply(tournament, event)
        case "finished":
            tournament.finished, tournament.cut_short = True, event.finished.cut_short
            tournament.draft = tournament.disputes_until = None
        case _:
            raise Unavailable(
                "newer_tournament", "This tournament has an event that the server does not know. Upgrade it."
            )


def _enter(tournament: Tournament, entered: Entered) -> None:
    tournament.entrants |= {entrant.id: entrant for entrant in entered.entrants}
    tournament.entrant_of |= {entrant.player: entrant.id for entrant in entered.entrants if entrant.player}
    tournament.players += (entrant.player for entrant in entered.entrants if entrant.player)
    tournament.entries_made += len(entered.entrants)
    tournament.admitted[tournament.version] = [entrant.id for entrant in entered.entrants]
    tournament.scored_version = tournament.version


def _put_off(tournament: Tournament, put_off: PutOff) -> None:
    tournament.timed_from = put_off.outage_end
    if tournament.disputes_until:
        tournament.disputes_until = put_off.until
    elif tournament.started:
        tournament.deadline = put_off.until
    else:
        tournament.starts_at = put_off.until


def _set_disqualified(tournament: Tournament, bar: BarSet, time: float) -> None:
    """If the organiser is banned or deleted, an unstarted tournament is called off and any other plays on."""
    tournament.scored_version = tournament.version
    if not bar.barred:
        tournament.disqualified.discard(bar.player)
        return
    tournament.disqualified.add(bar.player)
    if (entrant := tournament.entrant_of.get(bar.player)) and not tournament.entrants[entrant].withdrawn:
        command_effects.withdraw(tournament, entrant)
    if bar.player == tournament.created.organiser:
        command_effects.resume(tournament, time)
        if not tournament.started:
            tournament.started = tournament.ending = True


def _merge(tournament: Tournament, guest: str, account: str) -> None:
    tournament.players.append(account)
    tournament.scored_version = tournament.version
    organises = tournament.created.organiser == guest
    if organises:
        tournament.created.organiser = account
    if guest in tournament.replaced:
        tournament.replaced = tournament.replaced - {guest} | {account}
    entrant = tournament.entrant_of.pop(guest, None)
    if entrant and account in tournament.entrant_of:
        # One player cannot hold two entries, so the account keeps its own.
        _withdraw_if_playing(tournament, entrant)
        entrant = None
    elif entrant:
        tournament.entrants[entrant].player, tournament.entrant_of[account] = account, entrant
    sees_all = tournament.regulations.same_set_up and tournament.created.organiser == account
    if sees_all and account in tournament.entrant_of:
        _withdraw_if_playing(tournament, tournament.entrant_of[account])
    for table in tournament.tables.values():
        for holder in table.holders:
            if holder.player == guest:
                holder.player = account
        # The lobby merges the guest's games too, but cannot know of a table that is yet to be created.
        if (organises or entrant in table.entrants) and (table.result is None or table.round.embargoed):
            merged = PlayerMerged(guest=guest, account=account)
            tables.send(tournament, table, director.MergePlayerRequest(merged=merged))


def _withdraw_if_playing(tournament: Tournament, entrant: str) -> None:
    if not (tournament.finished or tournament.entrants[entrant].withdrawn):
        command_effects.withdraw(tournament, entrant)
