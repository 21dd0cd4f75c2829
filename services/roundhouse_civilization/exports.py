"""A game as a file: its players, options, seed and moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from roundhouse_civilization.state import State
from roundhouse_events import codec
from roundhouse_events.play.chance import SEED_BYTES
from roundhouse_events.play.envelope import unwrap, wrap
from roundhouse_events.play.files import read_game
from roundhouse_events.play.names import without_controls
from roundhouse_events.play.rules import Batch, Playable
from roundhouse_events.play.words import Refusal
from roundhouse_proto.civilization.v1.export_pb2 import Export, ExportedMove
from roundhouse_proto.civilization.v1.options_pb2 import Options
from roundhouse_proto.game.v1.game_pb2 import Move

NAME = "civilization"
VERSION = 1
MOST_MOVES = 50_000


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    options: Options
    seed: bytes
    moves: Sequence[tuple[int, Message]]

    def play(self, table: Playable[State]) -> None:
        for index, (seat, move) in enumerate(self.moves):
            try:
                table.play(seat, move)
            except Refusal as refusal:
                raise Refusal(
                    "illegal_move_in_file",
                    "`moves[{index}]` is refused: {reason} [{rule}]",
                    index=index,
                    reason=refusal.words.with_names(self.players),
                    rule=refusal.code,
                ) from refusal


def write(batches: Sequence[Batch], players: Sequence[str], options: Message, seed: bytes) -> bytes:
    """One move a line."""
    assert isinstance(options, Options)
    head = Export(title=NAME, version=VERSION, players=players, options=options, seed=seed)
    moves = (
        codec.encode(ExportedMove(seat=batch.seat, move=wrap(Move, batch.move).civilization))
        for batch in batches
        if batch.move is not None and batch.seat is not None
    )
    return b'%s,"moves":[\n%s\n]}\n' % (codec.encode(head, without=["moves"])[:-1], b",\n".join(moves))


def read(data: bytes) -> Record:
    export = codec.from_document(_checked_head(read_game(data, [NAME])), Export())
    if len(export.seed) != SEED_BYTES:
        raise Refusal("seed_length", "`seed` must be {bytes} bytes, in base64.", bytes=SEED_BYTES)
    names = [without_controls(name) for name in export.players]
    moves = [(entry.seat, _move(index, entry, len(names))) for index, entry in enumerate(export.moves)]
    return Record(names, export.options, export.seed, moves)


def _checked_head(document: dict[str, Any]) -> dict[str, Any]:
    """The version comes first: in a file of another, no other fault is worth naming."""
    if document.get("version", VERSION) != VERSION:
        raise Refusal(
            "export_version",
            "The file's `version` is {found}, and this Roundhouse reads version {version}.",
            found=codec.shown(json.dumps(document["version"])),
            version=VERSION,
        )
    if isinstance(document.get("moves"), list) and len(document["moves"]) > MOST_MOVES:
        raise Refusal("too_many_moves", "An export has at most {limit} moves.", limit=MOST_MOVES)
    return document


def _move(index: int, entry: ExportedMove, players: int) -> Message:
    move = unwrap(Move(civilization=entry.move))
    if move is None or entry.seat not in range(players):
        raise Refusal(
            "broken_move", "`moves[{index}]` needs the seat of one of `players`, and a move.", index=index
        )
    return move
