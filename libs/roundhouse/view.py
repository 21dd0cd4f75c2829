"""What a seat sees and may do, whether the game is in this process or on a server."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from roundhouse_kernel.envelope import move_kind, unwrap
from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Range
from roundhouse_proto.game.v1 import game_pb2


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A legal move."""

    seat: int
    message: Any
    """The move as the title's proto has it, such as `LayTile(hex="G7", tile="57", rotation=1)`.

    Games may share it, so change only a copy.
    """
    range: Range | None
    """The legal values of its free amount, if it has one."""
    _label: Words | str

    @property
    def label(self) -> str:
        return self._label if isinstance(self._label, str) else self._label.english()

    @property
    def kind(self) -> str:
        """Such as `lay_tile`."""
        return move_kind(self.message).name

    def at(self, amount: int) -> "Move":
        """The same move with another amount. The rules judge it when it is played."""
        if self.range is None:
            raise ValueError(f"{self.label!r} has no free amount")
        message, label = copy(self.message), self._label
        setattr(message, self.range.field, amount)
        if isinstance(label, Words):
            label = Words(label.key, label.template, **label.arguments | {self.range.field: amount})
        return Move(self.seat, message, self.range, label)

    def __repr__(self) -> str:
        return f"<Move {self.label!r}>"


@dataclass(frozen=True, slots=True)
class View:
    """A game as one seat may see it, with no secrets."""

    seat: int | None
    """None for a spectator."""
    state: Any
    """The title's view message, as in the `state` of the HTTP API."""
    moves: list[Move]

    @classmethod
    def from_api(cls, seat: int, state: game_pb2.View, listed: Iterable[game_pb2.ListedMove]) -> "View":
        moves = [Move(seat, unwrap(one.move), _range(one), one.label) for one in listed if one.seat == seat]
        return cls(seat, unwrap(state), moves)


def _range(listed: game_pb2.ListedMove) -> Range | None:
    free = listed.range
    return Range(free.field, free.min, free.max, free.step) if listed.HasField("range") else None
