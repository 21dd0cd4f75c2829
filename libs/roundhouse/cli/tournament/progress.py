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
        return f"Open for entries: {now.entrants} so far"
    if now.stage == pb.STAGE_FINISHED:
        return f"{'Cut short' if now.cut_short else 'Finished'} after {now.tables} tables"
    rounds = now.regulations.rounds
    if now.regulations.format == pb.FORMAT_LEAGUE:
        part = "League"
    else:
        part = "Final" if now.rounds_paired > rounds else f"Round {now.rounds_paired} of {rounds}"
    line = f"{part}: {now.tables - now.open_tables} of {now.tables} tables so far have ended"
    if now.stage == pb.STAGE_PAUSED:
        return f"{line}; paused"
    return f"{line}; deadline {now.deadline}" if now.deadline else line
