"""The move to make for a player who is away."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_proto.civilization.v1.moves_pb2 import Done, Spend


def safe_move(listed: Sequence[Message]) -> Message:
    """Decline if that is allowed, and otherwise take the first option that spends nothing."""
    return min(listed, key=lambda move: (not isinstance(move, Done), isinstance(move, Spend)))
