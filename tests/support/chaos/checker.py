"""Compares the answers that clients got with what Redis and the archive hold.

The checker uses the protos and the rules, and none of the code that writes.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from roundhouse.titles import load_title
from tests.support.chaos.replaying import bare, first_illegal


class Violation(NamedTuple):
    kind: str
    detail: str


def check(ledger, logs):
    found = [Violation("surprise", text) for text in ledger.surprises]
    requests, games = defaultdict(list), logs.games
    for request in ledger.requests:
        requests[request.game].append(request)
    for game in sorted({*ledger.games, *ledger.heard, *requests, *games, *logs.marks}):
        if not (entries := games.get(game)):
            found.append(Violation("lost", f"{game} is in neither Redis nor the archive"))
            continue
        complaints = [
            *_moves(requests[game], entries),
            *_life(game, ledger, entries),
            *_archiving(game, logs, entries),
            *(_listener(ledger.heard[game], entries) if game in ledger.heard else ()),
        ]
        if reason := first_illegal(entries):
            complaints.append(("illegal", reason))
        found += [Violation(kind, f"{game}: {detail}") for kind, detail in complaints]
    for name in sorted({*ledger.tournaments, *logs.tournaments}):
        found += [Violation("tournament", f"{name}: {text}") for text in _tournament(name, ledger, logs)]
    return found


def _moves(requests, entries):
    """Clients' moves in the log and acknowledged requests must pair off."""
    stored = [number for number, entry in enumerate(entries, 1) if entry.batch.HasField("move")]
    unclaimed = {number for number in stored if entries[number - 1].player}
    for request in sorted(requests, key=lambda each: not each.acknowledged):
        at = next((number for number in stored if number > request.version), None)
        there = at in unclaimed and (request.player, request.move) == _made(entries[at - 1])
        unclaimed -= {at} if there else set()
        what = f"the move made on version {request.version}"
        if not request.answers:
            yield "stuck", f"{what} never had an answer"
        elif request.acknowledged and not there:
            yield "lost", f"{what} was acknowledged and is not in the log"
        elif there:
            rest = next((n for n in range(at, len(entries) + 1) if not _settling(entries[n - 1])), None)
            for status, version in request.answers:
                if not (
                    version == rest if status == 200 else status == 202 and at <= version <= len(entries)
                ):
                    yield "misinformed", f"{what} is version {at}, and was answered {status} {version}"
    for number in sorted(unclaimed):
        yield "doubled", f"version {number} is a move that no request accounts for"


def _life(game, ledger, entries):
    created, turn = creation(entries), entries[-1].batch.turn
    if not created.tournament and game not in ledger.games:
        yield "doubled", "no client was told of this game"
    happened = {event.WhichOneof("kind") for entry in entries for event in entry.platform_events}
    if "timed_out" in happened:
        yield "timed out", "a player with time to spare was timed out"
    if "game_parked" in happened:
        yield "parked", "it was parked"
    elif _settling(entries[-1]):
        yield "stuck", f"it waits for {turn.services[0]}"
    elif turn.seats and all(created.seats[seat].bot for seat in turn.seats):
        yield "stuck", "it waits for a bot"
    elif not is_over(entries) and game not in ledger.rested:
        yield "stuck", "it took no move after the faults"


def _archiving(game, logs, entries):
    """A game is in Redis until it is over, and then in the archive alone."""
    if game not in logs.marks:
        if is_over(entries):
            yield "archive", "it is over, and never left Redis"
    elif game in logs.live:
        yield "archive", "Redis has both the game and its mark"
    elif logs.copies[game].edition < logs.marks[game]:
        yield "archive", "its copy is older than its tombstone"
    elif not is_over(entries):
        yield "archive", "its copy is not of a game that is over"


def _listener(heard, entries):
    """Each version once and in order, as a spectator sees it or, after the end, with its secrets."""
    versions = [update.version for update in heard]
    if versions != list(range(1, len(entries) + 1)):
        yield "misheard", f"the log has {len(entries)} versions, and the listener was sent {versions}"
        return
    title = load_title(creation(entries).title).title
    sights = [lambda message: title.reveal(message, ()), *[lambda message: message] * is_over(entries)]
    for update, entry in zip(heard, entries, strict=True):
        told = bare(update.move), [bare(fact.event) for fact in update.facts if fact.HasField("event")]
        if not any(told == _seen(title, sight, entry.batch) for sight in sights):
            yield "misheard", f"version {update.version} is not what the listener was sent"


def _seen(title, sight, batch):
    move, events = bare(batch.move), (sight(bare(event)) for event in batch.events)
    shown = [event for event in events if event is not None and title.describe(event)]
    return None if move is None else sight(move), shown


def _tournament(name, ledger, logs):
    if name not in ledger.tournaments or name not in logs.tournaments:
        yield "only one of the organiser and Redis knows it"
        return
    events = defaultdict(list)
    for event in logs.tournaments[name]:
        events[event.WhichOneof("kind")].append(getattr(event, event.WhichOneof("kind")))
    if len(events["finished"]) != 1 or len(events["round_paired"]) != ledger.tournaments[name]:
        yield f"it had {len(events['round_paired'])} rounds, and ended {len(events['finished'])} times"
    entrants = [entrant for entered in events["entered"] for entrant in entered.entrants]
    holders = {entrant.id: entrant.player or entrant.bot for entrant in entrants}
    paired = {}
    for number, pairings in enumerate(events["round_paired"], 1):
        if sorted(each for table in pairings.tables for each in table.entrants) != sorted(holders):
            yield f"round {number} does not seat every entrant once"
        for place, table in enumerate(pairings.tables, 1):
            paired[f"{name}-{number}-{place}"] = [holders.get(entrant) for entrant in table.entrants]
    tables = {game: entries for game, entries in logs.games.items() if creation(entries).tournament == name}
    if paired != {game: [s.player or s.bot for s in creation(log).seats] for game, log in tables.items()}:
        yield "its games are not the tables that were paired"
    if Counter(result.game for result in events["result_heard"]) != Counter(list(paired)):
        yield "it does not have one result for each table"
    yield from (f"{game} is not over" for game, entries in tables.items() if not is_over(entries))


def creation(entries):
    return entries[0].platform_events[0].game_created


def _made(entry):
    return entry.player, entry.batch.move


def _settling(entry):
    return bool(entry.batch.turn.services) and not entry.batch.turn.seats


def is_over(entries):
    last = entries[-1]
    return last.HasField("batch") and not last.batch.turn.services and not last.batch.turn.seats
