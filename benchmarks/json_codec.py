"""The CPU time of the JSON codec beside protobuf's json_format, on the views and moves of whole games.

Usage: python benchmarks/json_codec.py

Both write JSON with orjson and read it with the standard library, and each reads what it wrote.
"""

import timeit
from collections.abc import Callable, Sequence
from time import process_time
from typing import Any

import orjson
from google.protobuf import json_format
from google.protobuf.message import Message

from roundhouse.bots import bot
from roundhouse.engine import new_game
from roundhouse.titles import TITLES, load_title
from roundhouse_kernel import json_codec
from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.wire import write_move
from roundhouse_proto.game.v1.game_pb2 import View

SEATS, SAMPLES, REPEATS = 4, 100, 5


def views_and_moves(name: str) -> dict[str, Sequence[Message]]:
    """Samples that are spread evenly over one game between bots."""
    title, game, player = load_title(name).title, new_game(name, SEATS, seed=0), bot("standard", seed=0)
    while (seat := game.next_seat) is not None:
        game.play(player.choose(game.view(seat)))
    state, views, moves = title.fold.empty(), [], []
    for batch in game._table.batches:
        for event in batch.events:
            title.fold.evolve(state, event)
        if batch.seat is not None and batch.move is not None:
            views.append(wrap(View, title.view(state, [batch.seat])))
            moves.append(write_move(batch.seat, batch.move))
    step = max(1, len(moves) // SAMPLES)
    return {"view": views[::step], "move": moves[::step]}


def protobuf_encode(message: Message) -> bytes:
    return orjson.dumps(
        json_format.MessageToDict(
            message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
    )


def microseconds(work: Callable[[Any], object], items: Sequence[Any]) -> float:
    runs = timeit.repeat(lambda: list(map(work, items)), timer=process_time, repeat=REPEATS, number=1)
    return min(runs) / len(items) * 1e6


def measure(
    messages: Sequence[Message], encode: Callable[[Any], bytes], decode: Callable[[bytes, Any], object]
) -> tuple[float, float]:
    kind, documents = type(messages[0]), list(map(encode, messages))
    return microseconds(encode, messages), microseconds(lambda data: decode(data, kind()), documents)


if __name__ == "__main__":
    print(f"{'CPU µs each':28}{'codec':>8}{'json_format':>13}{'ratio':>7}")
    for name in TITLES:
        for kind, messages in views_and_moves(name).items():
            ours = measure(messages, json_codec.encode, json_codec.decode)
            theirs = measure(messages, protobuf_encode, json_format.Parse)
            for verb, one, other in zip(("write", "read"), ours, theirs, strict=True):
                print(f"{f'{name}: {verb} a {kind}':28}{one:8.1f}{other:13.1f}{other / one:7.1f}")
