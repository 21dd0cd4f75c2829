"""`roundhouse tournament audit`."""

import json
from typing import Any

import click

from roundhouse.cli.tournament.session import CliSession, connected
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

ZERO_MEANS_LEFT_OUT = {"amend", "swap", "reseat", "set_title", "start_round", "divide_by_rating"}


@click.command()
@click.argument("tournament")
@connected
def audit(session: CliSession, tournament: str) -> None:
    """List the organiser's commands. For entrants and the organiser."""
    trail = session.signed_in().audit(tournament)
    rows = [(e.number, e.time, _outcome(e), _describe(e), e.command.reason) for e in trail]
    session.tabulate({"commands": trail}, ["number", "time", "outcome", "command", "reason"], rows)


def _outcome(entry: pb.AuditEntry) -> str:
    return f"refused: {entry.refusal}" if entry.refusal else "pending" if entry.pending else "done"


def _describe(entry: pb.AuditEntry) -> str:
    kind = entry.command.WhichOneof("kind") or "unknown"
    fields = json_codec.to_document(entry.command).get(kind, {})
    if kind in ZERO_MEANS_LEFT_OUT:
        fields = _without_zeros(fields.get("regulations", fields))
    details = [
        f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in fields.items() if value != ""
    ]
    names = ", ".join(each.name for each in (entry.entrant, entry.substitute) if each.name)
    return " ".join([kind, *details, *[f"({names})"] * bool(names)])


def _without_zeros(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_zeros(each) if isinstance(each, dict) else each for key, each in fields.items() if each
    }
