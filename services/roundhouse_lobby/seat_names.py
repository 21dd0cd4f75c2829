"""What a game's seats are called: by their holders now or, in an imported game, as in its file."""

from collections.abc import Sequence

from roundhouse_events.log.games import GameLog
from roundhouse_events.log.keys import seat_names_stream
from roundhouse_events.log.receipts import Receipt
from roundhouse_lobby.accounts import Accounts
from roundhouse_proto.lobby.v1.account_pb2 import SeatsNamed
from roundhouse_proto.log.v1.log_pb2 import Seat

OPEN_SEAT = "(open)"


class SeatNames:
    def __init__(self, log: GameLog, accounts: Accounts) -> None:
        self._log = log
        self._accounts = accounts

    async def keep(self, game: str, importer: str, names: Sequence[str], receipt: Receipt | None) -> None:
        await self._accounts.will_write(importer, seat_names_stream(game))
        await self._log.store.append(seat_names_stream(game), [SeatsNamed(names=names)], receipt=receipt)

    async def of(self, game: str) -> list[str]:
        record = await self._log.record(game)
        if imported := await self._log.store.read(seat_names_stream(game)):
            return list(SeatsNamed.FromString(imported[-1].body).names)
        return [
            await self._name(seat, tenure.player)
            for seat, tenure in zip(record.seats, record.tenures, strict=True)
        ]

    async def _name(self, seat: Seat, player: str) -> str:
        """A seat keeps its player's name when a bot takes over: the log's lines and the result are theirs."""
        return (await self._accounts.get(player)).name if player else seat.bot or OPEN_SEAT
