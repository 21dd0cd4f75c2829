"""Plays a whole game in memory, through the rules of all of its services."""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol

from google.protobuf.message import Message

from roundhouse_kernel.batches import open_game, take_move, take_over, wrong_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.rules import Batch, Fold, Rules, S, Title, Turn


class Decider(Protocol[S]):
    """One service, in this process or another. Either way it leaves `table.state` after its batch."""

    def take_move(self, table: "Table[S]", seat: int, move: Message) -> Batch: ...

    def take_over(self, table: "Table[S]") -> Batch | None: ...


class LocalDecider(Generic[S]):
    """A service's rules, run here."""

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def take_move(self, table: "Table[S]", seat: int, move: Message) -> Batch:
        return take_move(table.fold, self.rules, table.state, seat, move)

    def take_over(self, table: "Table[S]") -> Batch | None:
        return take_over(table.fold, self.rules, table.state)


class Table(Generic[S]):
    """Makes the same batches that the services would store, and runs all reactions after each move."""

    def __init__(
        self, fold: Fold[S], deciders: dict[str, Decider[S]], state: S, batches: Iterable[Batch]
    ) -> None:
        self.fold = fold
        self.deciders = deciders
        self.state = state
        self.batches = list(batches)

    @classmethod
    def set_up(
        cls, title: Title[S], deciders: dict[str, Decider[S]], players: int, options: Message, seed: bytes
    ) -> "Table[S]":
        state = title.fold.empty()
        table = cls(title.fold, deciders, state, [open_game(title, state, players, options, seed)])
        table.settle()
        return table

    @property
    def turn(self) -> Turn:
        return self.batches[-1].turn

    def play(self, seat: int, move: Message) -> Sequence[Batch]:
        """Take a move and all that follows by itself. A Refusal leaves the table as it was."""
        decider = self.deciders.get(move_kind(move).service)
        if decider is None:
            raise wrong_title()
        start = len(self.batches)
        self.batches.append(decider.take_move(self, seat, move))
        self.settle()
        return self.batches[start:]

    def add(self, events: Sequence[Message]) -> None:
        """Record facts that no move caused, and that leave the turn as it is."""
        for event in events:
            self.fold.evolve(self.state, event)
        self.batches.append(Batch(events, self.turn))

    def settle(self) -> None:
        while (turn := self.turn).settling:
            batch = self.deciders[turn.services[0]].take_over(self)
            if batch is None:
                raise RuntimeError(f"{turn.services[0]} did not take over the {turn.step} step")
            self.batches.append(batch)

    def copy(self) -> "Table[S]":
        return Table(self.fold, self.deciders, self.fold.copy(self.state), self.batches)
