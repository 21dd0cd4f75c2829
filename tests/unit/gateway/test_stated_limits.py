"""The figures in docs/limits.md are the ones in force."""

import re

import pytest

from roundhouse_eventstore import feeds
from roundhouse_eventstore.games import log
from roundhouse_eventstore.streams import receipts
from roundhouse_gateway import backend, limits, stream_timing, tickets
from roundhouse_gateway.api import accounts, analysis, deliveries, feed, jobs, seating
from roundhouse_gateway.api.games import IMPORT_SECONDS
from roundhouse_gateway.throttle import gate
from roundhouse_kernel.codec.parsing import MOST_NESTING
from roundhouse_lobby.rules import names
from roundhouse_lobby.service import lists
from roundhouse_lobby.service.players import chat, passwords, tokens
from roundhouse_notices.service.mail import servicer as desk
from roundhouse_notices.service.webhooks.servicer import MOST_WEBHOOKS
from roundhouse_operations.service.jobs import chunks, quota
from roundhouse_runtime import rpc
from roundhouse_tournaments.rules import commands, entries, regulations
from roundhouse_tournaments.service import reading, servicer
from tests.support.paths import ROOT

PAGE = ROOT / "docs" / "limits.md"
UNITS = {"": 1, " KiB": 2**10, " MiB": 2**20, " minutes": 60}


def rate(allowance):
    return [allowance.burst, allowance.per_second]


IN_FORCE = {
    "The URL and headers": [limits.LARGEST_HEAD],
    "Sending the headers": [limits.HEAD_SECONDS],
    "A body": [limits.LARGEST_BODY],
    "The body of new entrants": list(limits.LARGER_BODIES.values()),
    "Sending a body": [limits.BODY_SECONDS, 1, limits.SLOWEST_BYTES_A_SECOND],
    "Nesting": [MOST_NESTING],
    "An idempotency key": [receipts.LONGEST_KEY],
    "Pipelined requests": [limits.MOST_PIPELINED],
    "Calls with one token": rate(gate.BY_TOKEN),
    "All calls from one address": rate(gate.BY_ADDRESS),
    "New players": rate(gate.CREATIONS),
    "Calls from one address that get 401": rate(gate.FAILURES),
    "Wrong passwords": [passwords.GUESSES, passwords.BRAKE_SECONDS],
    "Open streams": [gate.STREAMS_BY_TOKEN, gate.STREAMS_BY_ADDRESS],
    "A listener that reads nothing": [stream_timing.StreamTiming.from_environment({}).patience],
    "A ticket's life": [tickets.TICKET_SECONDS],
    "A guest's or a token's name": [1, names.LONGEST_NAME],
    "A chat line": [names.LONGEST_LINE],
    "Sign-ins": [tokens.MOST_SIGN_INS],
    "Passwords that a lobby hashes": [passwords.THREADS, passwords.LONGEST_QUEUE],
    "Personal tokens": [tokens.MOST_PERSONAL, chat.MOST_MUTED, chat.MOST_LINES],
    "Webhooks": [MOST_WEBHOOKS],
    "Confirmation mails": [
        each.most for each in (desk.BY_PLAYER, desk.BY_READER, desk.BY_ANYBODY, desk.RESERVE)
    ],
    "Events": [log.LONGEST_PAGE, log.USUAL_PAGE],
    "Games": [lists.LONGEST_PAGE, seating.USUAL_PAGE],
    "Tournaments": [reading.LONGEST_LIST, reading.USUAL_LIST],
    "Chat": [chat.LONGEST_PAGE, chat.USUAL_PAGE],
    "Notices": [feeds.KEPT_NOTICES, feed.USUAL_PAGE],
    "A job's results": [jobs.LONGEST_PAGE, jobs.USUAL_PAGE],
    "Positions in a job": [chunks.MOST_POSITIONS],
    "Running jobs": [quota.RUNNING_A_PLAYER, quota.RUNNING_IN_ALL],
    "A player's kept jobs": list(quota.KEPT_A_PLAYER),
    "All kept jobs": list(quota.KEPT_IN_ALL),
    "Entrants": [entries.MOST_ENTRANTS, servicer.MOST_ROWS, regulations.MOST_ROUNDS],
    "A name; a reason": [regulations.LONGEST_NAME, commands.LONGEST_REASON],
    "Most calls": [backend.PROMPT],
    "A move list": [rpc.DEADLINE],
    "A call with a password": [accounts.HASHING],
    "Testing a webhook": [deliveries.ABROAD],
    "Routes, a new job": [analysis.SEARCH_SECONDS],
    "An import": [IMPORT_SECONDS],
}


@pytest.mark.parametrize("start", IN_FORCE)
def test_a_row_states_the_figures_in_force(start):
    (row,) = (line for line in PAGE.read_text().splitlines() if line.startswith(f"| {start}"))
    stated = re.findall(rf"(\d[\d,]*)({'|'.join(filter(None, UNITS))})?", row.split("|")[2])

    assert [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in stated] == IN_FORCE[start]
