"""The figures in docs/reference.md are the ones in force."""

import re

import pytest

from roundhouse_eventstore import feeds
from roundhouse_eventstore.streams import receipts
from roundhouse_gateway import backend
from roundhouse_gateway.api import accounts, analysis, events, feed, forwarding, jobs, limits, seating
from roundhouse_gateway.api.games import IMPORT_SECONDS
from roundhouse_gateway.auth import tickets
from roundhouse_gateway.live import timing
from roundhouse_gateway.throttle import limiter
from roundhouse_kernel.json_codec.parsing import MAX_NESTING
from roundhouse_lobby.rules import mutes, names, tokens
from roundhouse_lobby.service import lists
from roundhouse_lobby.service.players import chat, passwords
from roundhouse_notices.service.mail import servicer as mail_servicer
from roundhouse_notices.service.webhooks.servicer import MAX_WEBHOOKS
from roundhouse_rail.routes.files import MAX_FILE_BYTES
from roundhouse_routing.rules import quota, uploads
from roundhouse_routing.service.jobs.store import PAGE_BYTES
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from roundhouse_tournaments.rules import commands, entries, regulations
from roundhouse_tournaments.service import queries, servicer
from tests.support.paths import ROOT

PAGE = ROOT / "docs" / "reference.md"
UNITS = {"": 1, " KiB": 2**10, " MiB": 2**20, " minutes": 60}


def rate(allowance):
    return [allowance.burst, allowance.per_second]


IN_FORCE = {
    "URL and headers": [limits.MAX_HEAD_BYTES, limits.HEAD_SECONDS],
    "Body": [limits.MAX_BODY_BYTES],
    "Larger bodies": list(limits.MAX_BODY_BYTES_BY_CALL.values()),
    "Time to send a body": [limits.BODY_SECONDS, 1, limits.MIN_BYTES_PER_SECOND],
    "Nesting": [MAX_NESTING],
    "Idempotency key": [receipts.MAX_KEY_LENGTH],
    "Pipelined requests": [limits.MAX_PIPELINED],
    "Calls with one token": rate(limiter.BY_TOKEN),
    "All calls from one address": rate(limiter.BY_ADDRESS),
    "New players": rate(limiter.CREATIONS),
    "Failed authentications": rate(limiter.FAILURES),
    "Wrong passwords": [passwords.MAX_GUESSES, passwords.LOCKOUT_SECONDS],
    "Open streams": [limiter.STREAMS_BY_TOKEN, limiter.STREAMS_BY_ADDRESS],
    "Stalled listener": [timing.StreamTiming.parse(Settings().heartbeat_seconds).stall_timeout],
    "Ticket lifetime": [tickets.TICKET_SECONDS],
    "Guest or token name": [1, names.MAX_NAME_LENGTH],
    "Chat line or ban reason": [names.MAX_LINE_LENGTH],
    "Signed-in sessions": [tokens.MAX_SIGN_INS],
    "Concurrent password hashes": [passwords.THREADS, passwords.MAX_QUEUED_HASHES],
    "A player's other holdings": [tokens.MAX_PERSONAL_TOKENS, mutes.MAX_MUTED, chat.MAX_LINES, MAX_WEBHOOKS],
    "Confirmation mails": [
        each.most
        for each in (
            mail_servicer.BY_PLAYER,
            mail_servicer.BY_RECIPIENT,
            mail_servicer.BY_ANYBODY,
            mail_servicer.RESERVE,
        )
    ],
    "Events": [events.MAX_PAGE_SIZE, backend.DEFAULT_PAGE_SIZE],
    "Game lists": [lists.MAX_PAGE_SIZE, seating.DEFAULT_PAGE_SIZE],
    "Tournament lists": [queries.MAX_LIST_SIZE, queries.DEFAULT_LIST_SIZE],
    "Chat history": [chat.MAX_PAGE_SIZE, chat.DEFAULT_PAGE_SIZE],
    "Notices in a feed": [feeds.MAX_FEED_LENGTH],
    "Feeds": [feeds.MAX_FEED_LENGTH, feed.DEFAULT_PAGE_SIZE],
    "Job results": [jobs.MAX_PAGE_SIZE, jobs.DEFAULT_PAGE_SIZE, PAGE_BYTES],
    "Positions in a job": [uploads.MAX_POSITIONS, uploads.MAX_ENTRY_BYTES],
    "File for `roundhouse routes`": [MAX_FILE_BYTES],
    "A job's file": [uploads.MAX_PARSED_BYTES],
    "Bytes that count": [quota.BYTES_PER_POSITION],
    "Running jobs": [quota.MAX_RUNNING_PER_PLAYER, quota.MAX_RUNNING],
    "A player's stored jobs": list(quota.MAX_STORED_PER_PLAYER),
    "All stored jobs": list(quota.MAX_STORED),
    "Tournament size": [entries.MAX_ENTRANTS, servicer.MAX_ROWS, regulations.MAX_ROUNDS],
    "Tournament text": [
        regulations.MAX_NAME_LENGTH,
        commands.MAX_REASON_LENGTH,
        regulations.MAX_DIVISION_LENGTH,
    ],
    "Groups and divisions": [regulations.MAX_GROUP_SIZE, regulations.MAX_DIVISIONS],
    "An entrant's penalties": [regulations.MAX_POINTS],
    "Most calls": [backend.CALL_TIMEOUT],
    "Move lists": [rpc.DEADLINE],
    "Calls with a password": [accounts.PASSWORD_TIMEOUT],
    "Testing a webhook": [forwarding.EXTERNAL_TIMEOUT],
    "Routes, jobs": [analysis.SEARCH_SECONDS],
    "Imports and forks": [IMPORT_SECONDS],
}


@pytest.mark.parametrize("start", IN_FORCE)
def test_a_row_states_the_figures_in_force(start):
    (row,) = (line for line in PAGE.read_text().splitlines() if line.startswith(f"| {start}"))
    stated = re.findall(rf"(\d[\d,]*)({'|'.join(filter(None, UNITS))})?", row.split("|")[2])

    assert [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in stated] == IN_FORCE[start]
