"""Waiting for a tournament to end, with progress on standard error."""

import time

from roundhouse.cli.tournament.session import note
from roundhouse.client import Client
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

FIRST_WAIT_SECONDS = 0.25
MAX_WAIT_SECONDS = 2.0


def follow(client: Client, tournament: str) -> pb.Tournament:
    """Poll until the tournament ends, backing off while nothing changes."""
    shown, wait = "", FIRST_WAIT_SECONDS
    while True:
        now = client.tournament(tournament)
        if (line := progress(now)) != shown:
            note(line)
            shown, wait = line, FIRST_WAIT_SECONDS
        if now.stage == pb.STAGE_FINISHED:
            return now
        time.sleep(wait)
        wait = min(wait * 1.5, MAX_WAIT_SECONDS)


def progress(now: pb.Tournament) -> str:
    if now.stage == pb.STAGE_REGISTRATION:
        start = now.regulations.starts_at
        return f"Open for entries: {now.entrants} so far" + f"; starts at {start}" * bool(start)
    if now.stage == pb.STAGE_FINISHED:
        return f"{'Cut short' if now.cut_short else 'Finished'} after {now.tables} tables"
    if now.HasField("draft"):
        line = f"{_part(now, now.rounds_paired + 1)}: the pairings await the organiser's review"
    elif now.disputes_until:
        line = f"{_part(now, now.rounds_paired)}: open to disputes until {now.disputes_until}"
    else:
        ended = now.tables - now.open_tables
        line = f"{_part(now, max(now.rounds_paired, 1))}: {ended} of {now.tables} tables so far have ended"
    if now.stage == pb.STAGE_PAUSED:
        return f"{line}; paused"
    return f"{line}; deadline {now.deadline}" if now.deadline else line


def _part(now: pb.Tournament, round: int) -> str:
    regulations = now.regulations
    if regulations.format in (pb.FORMAT_LEAGUE, pb.FORMAT_GROUPS):
        return "League" if regulations.format == pb.FORMAT_LEAGUE else "Groups"
    if round <= regulations.rounds:
        return f"Round {round} of {regulations.rounds}"
    has_semifinals = regulations.semifinals and not now.semifinals_skipped
    return "Semifinals" if has_semifinals and round == regulations.rounds + 1 else "Final"
