"""The figures in docs/reference.md are the ones in force."""

import re

import pytest

from roundhouse_eventstore import feeds
from roundhouse_eventstore.streams import receipts
from roundhouse_gateway import backend, limits, stream_timing, tickets
from roundhouse_gateway.api import accounts, analysis, deliveries, events, feed, jobs, seating
from roundhouse_gateway.api.games import IMPORT_SECONDS
from roundhouse_gateway.throttle import gate
from roundhouse_kernel.codec.parsing import MOST_NESTING
from roundhouse_lobby.rules import mutes, names, tokens
from roundhouse_lobby.service import lists
from roundhouse_lobby.service.players import chat, passwords
from roundhouse_notices.service.mail import servicer as desk
from roundhouse_notices.service.webhooks.servicer import MOST_WEBHOOKS
from roundhouse_routing.rules import chunks, quota
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from roundhouse_tournaments.rules import commands, entries, regulations
from roundhouse_tournaments.service import reading, servicer
from tests.support.paths import ROOT

PAGE = ROOT / "docs" / "reference.md"
UNITS = {"": 1, " KiB": 2**10, " MiB": 2**20, " minutes": 60}


def rate(allowance):
    return [allowance.burst, allowance.per_second]


IN_FORCE = {
    "URL and headers": [limits.LARGEST_HEAD, limits.HEAD_SECONDS],
    "Body": [limits.LARGEST_BODY],
    "Larger bodies": list(limits.LARGER_BODIES.values()),
    "Time to send a body": [limits.BODY_SECONDS, 1, limits.SLOWEST_BYTES_A_SECOND],
    "Nesting": [MOST_NESTING],
    "Idempotency key": [receipts.LONGEST_KEY],
    "Pipelined requests": [limits.MOST_PIPELINED],
    "Calls with one token": rate(gate.BY_TOKEN),
    "All calls from one address": rate(gate.BY_ADDRESS),
    "New players": rate(gate.CREATIONS),
    "Failed authentications": rate(gate.FAILURES),
    "Wrong passwords": [passwords.GUESSES, passwords.BRAKE_SECONDS],
    "Open streams": [gate.STREAMS_BY_TOKEN, gate.STREAMS_BY_ADDRESS],
    "Stalled listener": [
        stream_timing.StreamTiming.parse(Settings().heartbeat_seconds).patience
    ],
    "Ticket lifetime": [tickets.TICKET_SECONDS],
    "Guest or token name": [1, names.LONGEST_NAME],
    "Chat line or ban reason": [names.LONGEST_LINE],
    "Signed-in sessions": [tokens.MOST_SIGN_INS],
    "Concurrent password hashes": [passwords.THREADS, passwords.LONGEST_QUEUE],
    "A player's other holdings": [tokens.MOST_PERSONAL, mutes.MOST_MUTED, chat.MOST_LINES, MOST_WEBHOOKS],
    "Confirmation mails": [
        each.most for each in (desk.BY_PLAYER, desk.BY_READER, desk.BY_ANYBODY, desk.RESERVE)
    ],
    "Events": [events.MAX_PAGE_SIZE, backend.DEFAULT_PAGE_SIZE],
    "Game lists": [lists.LONGEST_PAGE, seating.USUAL_PAGE],
    "Tournament lists": [reading.LONGEST_LIST, reading.USUAL_LIST],
    "Chat history": [chat.LONGEST_PAGE, chat.USUAL_PAGE],
    "Notices in a feed": [feeds.KEPT_NOTICES],
    "Feeds": [feeds.KEPT_NOTICES, feed.USUAL_PAGE],
    "Job results": [jobs.MAX_PAGE_SIZE, jobs.DEFAULT_PAGE_SIZE],
    "Positions in a job": [chunks.MAX_POSITIONS],
    "Running jobs": [quota.MAX_RUNNING_PER_PLAYER, quota.MAX_RUNNING],
    "A player's stored jobs": list(quota.MAX_STORED_PER_PLAYER),
    "All stored jobs": list(quota.MAX_STORED),
    "Tournament size": [entries.MOST_ENTRANTS, servicer.MOST_ROWS, regulations.MOST_ROUNDS],
    "Tournament text": [regulations.LONGEST_NAME, commands.LONGEST_REASON],
    "Most calls": [backend.PROMPT],
    "Move lists": [rpc.DEADLINE],
    "Calls with a password": [accounts.HASHING],
    "Testing a webhook": [deliveries.ABROAD],
    "Routes, jobs": [analysis.SEARCH_SECONDS],
    "Imports and forks": [IMPORT_SECONDS],
}


@pytest.mark.parametrize("start", IN_FORCE)
def test_a_row_states_the_figures_in_force(start):
    (row,) = (line for line in PAGE.read_text().splitlines() if line.startswith(f"| {start}"))
    stated = re.findall(rf"(\d[\d,]*)({'|'.join(filter(None, UNITS))})?", row.split("|")[2])

    assert [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in stated] == IN_FORCE[start]
