"""Seat names: the holder's name, unless an imported file or the game's creator gave another."""

from collections.abc import Sequence

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.keys import seat_names_stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_proto.lobby.v1.account_pb2 import SeatsNamed
from roundhouse_proto.log.v1.log_pb2 import Seat

OPEN_SEAT = "(open)"


class SeatNames:
    def __init__(self, log: GameLog, accounts: Accounts) -> None:
        self._log = log
        self._accounts = accounts

    async def save(self, game: str, author: str, names: Sequence[str], receipt: Receipt | None) -> None:
        await self._accounts.record_write(author, seat_names_stream(game))
        await self._log.store.append(seat_names_stream(game), [SeatsNamed(names=names)], receipt=receipt)

    async def names_of(self, game: str) -> list[str]:
        record = await self._log.record(game)
        given = dict(enumerate(await self.given(game)))
        # A given name applies only while the creator holds the seat.
        return [
            (given.get(number) if history.player == record.created.creator else "")
            or await self._name(seat, history.player)
            for number, (seat, history) in enumerate(zip(record.seats, record.seat_histories, strict=True))
        ]

    async def given(self, game: str) -> Sequence[str]:
        """Return the names from a file or the creator, by seat. An unnamed seat has an empty name."""
        stored = await self._log.store.read(seat_names_stream(game))
        return SeatsNamed.FromString(stored[-1].body).names if stored else ()

    async def _name(self, seat: Seat, player: str) -> str:
        """A seat keeps its player's name when a bot takes over, as the result is still the player's."""
        return (await self._accounts.get(player)).name if player else seat.bot or OPEN_SEAT
