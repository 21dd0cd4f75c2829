"""Validates a new game and asks its title for the set-up."""

from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import catalogue
from roundhouse_lobby.rules.time_controls import require_clock
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat
from roundhouse_proto.service.v1.title_pb2 import SetUpRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call


class GameSetup:
    def __init__(self, accounts: Accounts, channels: Channels) -> None:
        self._accounts = accounts
        self._channels = channels

    async def checked(self, created: GameCreated) -> Batch:
        """Validate the game and return its set-up, so that a bad game is refused now, not when it fills.

        A merged guest is replaced in `created` by their account.
        """
        batch = await self.set_up(created)
        if created.organiser:
            organiser = await self._accounts.read(created.organiser)
            created.organiser = organiser.merged_into or organiser.id
        for seat in created.seats:
            await self._check(seat, created)
        if created.HasField("clock"):
            require_clock(created.clock)
        if created.rated:
            catalogue.require_ratable(created)
        return batch

    async def set_up(self, created: GameCreated) -> Batch:
        request = SetUpRequest(
            title=created.title, players=len(created.seats), options=created.options, seed=created.seed
        )
        return (await call(TitleServiceStub(self._channels[created.title_service]).SetUp, request)).batch

    async def _check(self, seat: Seat, created: GameCreated) -> None:
        if seat.HasField("player"):
            account = await self._accounts.current(seat.player)
            # A tournament itself withdraws a banned, deleted or duplicate entrant once their table exists.
            if account.banned_or_deleted and not created.tournament:
                raise Refusal("player_barred", "The player {id} is banned or deleted.", id=repr(account.id))
            if not (created.tournament and Seat(player=account.id) in created.seats):
                seat.player = account.id
        elif seat.HasField("bot"):
            catalogue.require_bot(seat.bot)
        elif not seat.open:
            raise Malformed(
                "empty_seat", "Each of `seats` needs a `player`, a `bot`, or `open` or `link`: true."
            )
        elif created.tournament or (created.private and not seat.link):
            raise Refusal(
                "open_seat",
                "Only a public game can have an `open` seat. A private one can have `link` seats.",
            )
