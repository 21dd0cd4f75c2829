"""Verifies a finished game's dice and draws by replaying its moves from its seed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from google.protobuf.message import Message

from roundhouse.titles import load_title
from roundhouse_kernel import json_codec
from roundhouse_kernel.draws import rewind_salt, seed_hash
from roundhouse_kernel.envelope import unwrap
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Title
from roundhouse_proto.api.v1.games_pb2 import Game, Update
from roundhouse_proto.game.v1.game_pb2 import Options


def verify_game(game: Game, options: Options, history: Iterable[Update]) -> int:
    """Returns the number of events checked, or raises a Refusal that names the first difference."""
    found = seed_hash(bytes.fromhex(game.seed))
    if found != game.seed_hash:
        raise Refusal(
            "seed_differs",
            "The seed's hash is {found}, but the game published {published}.",
            found=found,
            published=game.seed_hash,
        )
    updates = _without_undone(history)
    logged = [
        (update.version, unwrap(fact.event))
        for update in updates
        for fact in update.facts
        if fact.HasField("event")
    ]
    current = iter(load_title(game.title).title.upcast(event for _, event in logged if event is not None))
    logged = [(version, None if event is None else next(current)) for version, event in logged]
    for entry, due in zip_longest(logged, _replayed_events(game, options, updates)):
        if entry is None and game.adjudicated:  # The game may have been stopped while it was settling.
            break
        version, event = entry or (game.version, None)
        if event != due:
            raise Refusal(
                "event_differs",
                "At version {version} the log has {logged}, but the seed gives {due}.",
                version=version,
                logged=_as_text(event),
                due=_as_text(due),
            )
    return len(logged)


def _without_undone(history: Iterable[Update]) -> list[Update]:
    everything, kept = list(history), []
    version = len(everything)
    while version:
        update = everything[version - 1]
        kept.append(update)
        version = min(update.rewound_to or version, version - 1)
    return kept[::-1]


def _replayed_events(game: Game, options: Options, updates: Sequence[Update]) -> Iterator[Message]:
    """Replays lazily, so that a wrong draw is reported before any move that it made illegal."""
    loaded = load_title(game.title)
    title = loaded.title
    seed = bytes.fromhex(game.seed)
    table = loaded.set_up(len(game.seats), unwrap(options) or title.options(), seed)
    yield from (event for batch in table.batches for event in batch.events if title.describe(event))
    for update in updates:
        if salt := _salt(game, update, title):
            table.add(redrawn := title.redraw(table.state, seed, salt))
            yield from redrawn
        if (move := unwrap(update.move)) is None:
            continue
        try:
            with title.earlier_rules(table.state):
                batches = table.play(update.move.seat, move)
        except Refusal as refusal:
            raise Refusal(
                "move_differs",
                "The move at version {version} is refused: {reason}",
                version=update.version,
                reason=refusal.words.english([seat.name for seat in game.seats]),
            ) from refusal
        yield from (event for batch in batches for event in batch.events if title.describe(event))


def _salt(game: Game, update: Update, title: Title[Any]) -> str:
    """The salt of the update's redraw, or an empty string if it has none.

    A rewind's salt is worked out here, so that the server cannot choose it. A fork or an import copies
    a redraw without its rewind, and the salt is then the original's.
    """
    events = (unwrap(fact.event) for fact in update.facts)
    logged = next(filter(None, (title.salt_of(event) for event in events if event is not None)), "")
    if logged and (update.HasField("rewound_to") or game.tournament):
        return rewind_salt(game.id, update.version)
    return logged


def _as_text(event: Message | None) -> str:
    return "nothing" if event is None else f"{event.DESCRIPTOR.name} {json_codec.encode(event).decode()}"
