"""Import and export of a game as a file: its players, options, seed and moves."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from roundhouse_civilization.rules.redraw import redraw, salt_of
from roundhouse_civilization.rules.state import State
from roundhouse_kernel import json_codec
from roundhouse_kernel.draws import SALT_LENGTH, SEED_BYTES
from roundhouse_kernel.envelope import unwrap, wrap
from roundhouse_kernel.files import read_game
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import without_controls
from roundhouse_kernel.rules import Batch, Replayable
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.civilization.v1.export_pb2 import Export, ExportedMove, ExportedRedraw
from roundhouse_proto.civilization.v1.options_pb2 import Options
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.result.v1.result_pb2 import Result

NAME = "civilization"
VERSION = 1
MAX_MOVES = 50_000
MAX_REDRAWS = 1000


@dataclass(frozen=True)
class ImportedGame:
    players: Sequence[str]
    options: Options
    seed: bytes
    moves: Sequence[tuple[int, Message]]
    salts: Mapping[int, Sequence[str]]
    """The salts of the redraws, by the number of moves before them."""
    result: Result | None

    def play(self, table: Replayable[State]) -> None:
        for index, (seat, move) in enumerate(checkpointed(self.moves)):
            self._redraw(table, index)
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
        self._redraw(table, len(self.moves))

    def _redraw(self, table: Replayable[State], after_moves: int) -> None:
        for salt in checkpointed(self.salts.get(after_moves, ())):
            table.add(redraw(table.state, self.seed, salt))


def write(
    batches: Iterable[Batch], players: Sequence[str], options: Message, seed: bytes, result: Result | None
) -> bytes:
    """The game as JSON, with one move on each line."""
    assert isinstance(options, Options)
    head = Export(title=NAME, version=VERSION, players=players, options=options, seed=seed, result=result)
    moves: list[bytes] = []
    for batch in batches:
        if batch.move is not None and batch.seat is not None:
            moves.append(
                json_codec.encode(ExportedMove(seat=batch.seat, move=wrap(Move, batch.move).civilization))
            )
        elif batch.events and (salt := salt_of(batch.events[0])):
            head.redraws.add(after_moves=len(moves), salt=salt)
    written = json_codec.encode(head, without=["moves"] if head.redraws else ["moves", "redraws"])
    return b'%s,"moves":[\n%s\n]}\n' % (written[:-1], b",\n".join(moves))


def read(data: bytes) -> ImportedGame:
    document = read_game(data, [NAME])
    _check_head(document)
    listed = document["moves"] if isinstance(document.get("moves"), list) else None
    export = json_codec.from_document(document if listed is None else document | {"moves": []}, Export())
    if len(export.seed) != SEED_BYTES:
        raise Refusal("seed_length", "`seed` must be {bytes} bytes, in base64.", bytes=SEED_BYTES)
    names = [without_controls(name) for name in export.players]
    moves = [_move(index, entry, len(names)) for index, entry in enumerate(checkpointed(listed or ()))]
    result = export.result if export.HasField("result") else None
    return ImportedGame(names, export.options, export.seed, moves, _salts(export.redraws, len(moves)), result)


def _check_head(document: dict[str, Any]) -> None:
    """Check the version and the sizes. The version comes first, since it would explain any other fault."""
    if document.get("version", VERSION) != VERSION:
        raise Refusal(
            "export_version",
            "The file's `version` is {found}, and this Roundhouse reads version {version}.",
            found=json_codec.shown(json.dumps(document["version"])),
            version=VERSION,
        )
    if isinstance(document.get("moves"), list) and len(document["moves"]) > MAX_MOVES:
        raise Refusal("too_many_moves", "An export has at most {limit} moves.", limit=MAX_MOVES)
    if isinstance(document.get("redraws"), list) and len(document["redraws"]) > MAX_REDRAWS:
        raise Refusal("too_many_redraws", "An export has at most {limit} redraws.", limit=MAX_REDRAWS)


def _move(index: int, document: object, players: int) -> tuple[int, Message]:
    entry = json_codec.from_document(document, ExportedMove(), path=f"moves[{index}]")
    move = unwrap(Move(civilization=entry.move))
    if move is None or entry.seat not in range(players):
        raise Refusal(
            "broken_move", "`moves[{index}]` needs the seat of one of `players`, and a move.", index=index
        )
    return entry.seat, move


def _salts(redraws: Sequence[ExportedRedraw], moves: int) -> dict[int, list[str]]:
    salts: dict[int, list[str]] = {}
    for index, each in enumerate(redraws):
        if not (0 <= each.after_moves <= moves and 0 < len(each.salt) <= SALT_LENGTH):
            raise Refusal(
                "broken_redraw",
                "`redraws[{index}]` needs an `after_moves` up to {moves}, and a `salt` of 1 to {most} signs.",
                index=index,
                moves=moves,
                most=SALT_LENGTH,
            )
        salts.setdefault(each.after_moves, []).append(each.salt)
    return salts
