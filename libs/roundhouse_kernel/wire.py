"""Converts turns, batches, choices and refusals to and from protobuf."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from google.protobuf.message import Message

from roundhouse_kernel.envelope import put, unwrap, wrap
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal, Term, Value, Who, Words
from roundhouse_kernel.rules import Batch, Choice, Turn
from roundhouse_proto.base.v1.phrase_pb2 import Argument
from roundhouse_proto.game.v1 import game_pb2
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.service.v1 import common_pb2

MAX_ARGUMENT_BYTES = 1000
"""A refusal may quote a user's text, and must fit in a gRPC trailer."""


def write_turn(turn: Turn) -> log_pb2.Turn:
    powers = [log_pb2.OutOfTurn(seat=seat, service=service) for seat, service in turn.out_of_turn]
    return log_pb2.Turn(step=turn.step, seats=turn.seats, services=turn.services, out_of_turn=powers)


def read_turn(turn: log_pb2.Turn) -> Turn:
    powers = tuple([(each.seat, each.service) for each in turn.out_of_turn[:]])
    return Turn(turn.step, tuple(turn.seats[:]), tuple(turn.services[:]), powers)


def write_move(seat: int, move: Message) -> game_pb2.Move:
    wrapped = wrap(game_pb2.Move, move)
    wrapped.seat = seat
    return wrapped


def write_events(events: Iterable[Message]) -> list[game_pb2.Event]:
    return [wrap(game_pb2.Event, event) for event in events]


def read_events(events: Iterable[game_pb2.Event]) -> list[Message]:
    return [_known(unwrap(event)) for event in events]


def write_batch(batch: Batch, into: log_pb2.Batch | None = None) -> log_pb2.Batch:
    """`into` is an empty batch within a larger message."""
    written = log_pb2.Batch() if into is None else into
    if batch.seat is not None and batch.move is not None:
        put(written.move, batch.move).seat = batch.seat
    add = written.events.add
    for event in batch.events:
        put(add(), event)
    written.turn.CopyFrom(_written_turn(batch.turn))
    written.aside, written.out_of_turn = batch.aside, batch.out_of_turn
    return written


_written_turn = lru_cache(1024)(write_turn)


def read_batch(batch: log_pb2.Batch) -> Batch:
    seat = batch.move.seat if batch.HasField("move") else None
    events, move = read_events(batch.events), unwrap(batch.move)
    return Batch(events, read_turn(batch.turn), seat, move, batch.aside, batch.out_of_turn)


def write_choice(seat: int, choice: Choice, names: Sequence[str]) -> game_pb2.ListedMove:
    return game_pb2.ListedMove(
        seat=seat,
        label=choice.label.english(names),
        phrase=choice.label.phrase(),
        move=write_move(seat, choice.move),
        range=choice.range and game_pb2.Range(**choice.range._asdict()),
    )


def write_refusal(refusal: Refusal) -> common_pb2.Refusal:
    arguments = refusal.words.phrase().arguments
    for argument in arguments:
        if len(text := argument.text.encode()) > MAX_ARGUMENT_BYTES:
            argument.text = text[:MAX_ARGUMENT_BYTES].decode(errors="ignore") + "…"
    return common_pb2.Refusal(code=refusal.code, template=refusal.words.template, arguments=arguments)


def read_refusal(refusal: common_pb2.Refusal, kind: type[Refusal] = Refusal) -> Refusal:
    return kind(refusal.code, refusal.template, **{each.name: _value(each) for each in refusal.arguments})


def unknown_event() -> Unavailable:
    return Unavailable(
        "newer_event", "This game has an event that the server does not know. Upgrade Roundhouse."
    )


def _value(argument: Argument) -> Value:
    if argument.HasField("seat"):
        return Who(argument.seat)
    if argument.HasField("term"):
        return Term(argument.term, argument.english)
    if argument.HasField("phrase"):
        # The phrase is already filled in, so its English serves as a template with no placeholders.
        template = argument.english.replace("{", "{{").replace("}", "}}")
        inner = argument.phrase
        return Words(inner.key, template, **{each.name: _value(each) for each in inner.arguments})
    return argument.number if argument.HasField("number") else argument.text


def _known(event: Message | None) -> Message:
    if event is None:
        raise unknown_event()
    return event
