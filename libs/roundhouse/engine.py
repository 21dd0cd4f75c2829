"""The in-process engine: a whole game with no server, under the same rules as the services."""

import hashlib
import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.message import Message

from roundhouse.analysis import what_if_in_game
from roundhouse.titles import TITLES, LoadedTitle, load_title
from roundhouse.view import Move, View
from roundhouse_kernel import endings, json_codec
from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.files import title_of
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.reveals import across_reveal, last_reveal
from roundhouse_kernel.rules import Turn
from roundhouse_kernel.table import Table
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.routes.v1.what_if_pb2 import Ranking


class Standing(NamedTuple):
    place: int
    """From 1. Players who tie share the better place."""
    player: str
    score: int
    seat: int


class Game:
    """Made by `new_game` or `import_game`. Seats count from 0."""

    def __init__(
        self,
        loaded: LoadedTitle,
        table: Table[Any],
        players: Sequence[str],
        options: Message,
        seed: bytes,
        result: Result | None = None,
    ) -> None:
        self._loaded = loaded
        self._table = table
        self._options = options
        self._seed = seed
        self.players = tuple(players)
        self.recorded_result = result
        """The result in an imported file, if no move ended the game, as after a resignation."""

    @property
    def _turn(self) -> Turn:
        return self._table.turn if self.recorded_result is None else Turn("over")

    @property
    def title(self) -> str:
        return self._loaded.title.name

    @property
    def finished(self) -> bool:
        return self._turn.finished

    @property
    def next_seat(self) -> int | None:
        """The seat that must move; None once the game is over."""
        return next(iter(self._turn.seats), None)

    @property
    def round(self) -> int:
        """The rounds begun so far. In a rail title, stock rounds."""
        return self._loaded.rounds_played(self._table.state)

    def moves(self) -> list[Move]:
        """Every legal move, those out of turn last. One with a free amount stands for its whole range."""
        seats = dict.fromkeys([*self._turn.seats, *(seat for seat, _ in self._turn.out_of_turn)])
        return [move for seat in seats for move in self._moves_of(seat)]

    def _moves_of(self, seat: int) -> list[Move]:
        turn, state = self._turn, self._table.state
        return [
            Move(seat, choice.move, choice.range, choice.label)
            for service in turn.services_for(seat)
            for choice in self._loaded.rules[service].listed(state, turn, seat)
        ]

    def play(self, move: Move | Message, seat: int | None = None) -> None:
        """Make a listed move, or one of the title's messages for `seat` (by default the next).

        An illegal move raises Refusal and changes nothing.
        """
        if isinstance(move, Move):
            move, seat = move.message, move.seat if seat is None else seat
        if seat is not None and seat not in range(len(self.players)):
            raise Refusal(
                "seat_out_of_range", "The seats are numbered 0 to {last}.", last=len(self.players) - 1
            )
        if self.recorded_result is not None:
            raise Refusal("game_over", "The game is over.")
        self._table.play((self.next_seat or 0) if seat is None else seat, move)

    def undo(self) -> None:
        """Take back the last move, whoever made it. Raises Refusal if it led to a roll or a reveal.

        In an imported game that was stopped, it takes back that ending instead, and play can go on.
        """
        title, table = self._loaded.title, self._table
        if self.recorded_result is not None and not table.turn.finished:
            self.recorded_result = None
            return
        moves = [number for number, batch in enumerate(table.batches) if batch.move is not None]
        if not moves:
            raise Refusal("nothing_to_undo", "You have made no move that could be taken back.")
        reveal = last_reveal(title, enumerate((batch.events for batch in table.batches), 1))
        if reveal > moves[-1]:
            raise across_reveal(reveal)
        kept, state = table.batches[: moves[-1]], title.fold.empty()
        for batch in kept:
            for event in batch.events:
                title.fold.evolve(state, event)
        self._table = Table(table.fold, table.deciders, state, kept)
        self.recorded_result = None

    def view(self, seat: int | None = None) -> View:
        """What this seat may see and do; with none, what a spectator sees."""
        state = self._loaded.title.view(self._table.state, () if seat is None else (seat,))
        return View(seat, state, [] if seat is None else self._moves_of(seat))

    def what_if(self) -> Ranking:
        """In a track or token step, the legal builds, ranked by the best run that each allows."""
        return what_if_in_game(self._table.state)

    def log(self) -> list[str]:
        """The game's log in English, without the secrets that a spectator may not know."""
        title = self._loaded.title
        events = (event for batch in self._table.batches for event in batch.events)
        seen = events if self.finished else (title.reveal(event, ()) for event in events)
        lines = (title.describe(event) for event in seen if event is not None)
        return [line.english(self.players) for line in lines if line]

    def standings(self) -> list[Standing]:
        """Best first: final once the game is over, and until then as things stand."""
        by_seat: Sequence[tuple[int, int, int]] = self._loaded.title.standings(self._table.state)
        if self.recorded_result is not None:
            by_seat = [(each.seat, each.place, each.score) for each in self.recorded_result.seats]
        return sorted(Standing(place, self.players[seat], score, seat) for seat, place, score in by_seat)

    def copy(self) -> "Game":
        """An independent copy of the game."""
        return Game(
            self._loaded, self._table.copy(), self.players, self._options, self._seed, self.recorded_result
        )

    def export(self) -> bytes:
        """A file for `import_game`, secrets included. A rail title's is in the format of 18xx.games."""
        return self._loaded.title.write(
            self._table.batches, self.players, self._options, self._seed, self.recorded_result
        )

    def __repr__(self) -> str:
        return f"<Game of {self.title}: {'finished' if self.finished else self._table.turn.step}>"


def new_game(title: str, players: int | Sequence[str], seed: int | None = None, **options: Any) -> Game:
    """Set up a game for some players, or a number of them. The same seed gives the same draws.

    Options are those of the title's `Options` message, such as `optional_rules=["optional_6_train"]`.
    """
    loaded = load_title(title)
    count = players if isinstance(players, int) else len(players)
    key = secrets.token_bytes(SEED_BYTES) if seed is None else hashlib.sha256(str(seed).encode()).digest()
    chosen = json_codec.from_document(options, loaded.title.options())
    table = loaded.set_up(count, chosen, key)
    names = [f"Player {n + 1}" for n in range(count)] if isinstance(players, int) else players
    return Game(loaded, table, names, chosen, key)


def import_game(file: bytes | str | os.PathLike[str], title: str | None = None) -> Game:
    """The game as it stands at the end of a file, given as a path or as its bytes. Every move is checked."""
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    loaded = load_title(title or title_of(data, TITLES))
    export = loaded.title.read(data)
    seed = export.seed or secrets.token_bytes(SEED_BYTES)
    table = loaded.set_up(len(export.players), export.options, seed)
    export.play(table)
    result = endings.imported(export.result, loaded.title, table)
    return Game(loaded, table, export.players, export.options, seed, result)
