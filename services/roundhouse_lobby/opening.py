"""What a new game must satisfy, and its set-up."""

from roundhouse_events.errors import Malformed
from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import Channels, call
from roundhouse_lobby import catalogue
from roundhouse_lobby.accounts import Accounts
from roundhouse_lobby.time_controls import require_clock
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat
from roundhouse_proto.service.v1.title_pb2 import SetUpRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub


class Opening:
    def __init__(self, accounts: Accounts, channels: Channels) -> None:
        self._accounts = accounts
        self._channels = channels

    async def checked(self, created: GameCreated) -> Batch:
        """The set-up of a game that may be created. A bad table is refused now, not when it fills."""
        batch = await self.set_up(created)
        for seat in created.seats:
            await self._check(seat, created)
        if created.HasField("clock"):
            require_clock(created.clock)
        if created.rated:
            _require_ratable(created)
        return batch

    async def set_up(self, created: GameCreated) -> Batch:
        request = SetUpRequest(players=len(created.seats), options=created.options, seed=created.seed)
        return (await call(TitleServiceStub(self._channels[created.title_service]).SetUp, request)).batch

    async def _check(self, seat: Seat, created: GameCreated) -> None:
        if seat.HasField("player"):
            await self._accounts.get(seat.player)
        elif seat.HasField("bot"):
            catalogue.require_bot(seat.bot)
        elif not seat.open:
            raise Malformed("empty_seat", "Each of `seats` needs a `player`, a `bot` or `open`: true.")
        elif created.private or created.tournament:
            raise Refusal("open_seat", "A private game or a tournament's table cannot have an open seat.")


def one_seat_each() -> Refusal:
    return Refusal("rated_seats", "In a rated game a player holds only one seat.")


def _require_ratable(created: GameCreated) -> None:
    players = [seat.player for seat in created.seats if seat.player]
    if len(set(players)) < len(players):
        raise one_seat_each()
    if option := catalogue.first_given(created.options, catalogue.FIXING_OPTIONS[created.title]):
        raise Refusal(
            "rated_options",
            "A rated game leaves its set-up to chance, so it cannot take `{option}`.",
            option=option,
        )
