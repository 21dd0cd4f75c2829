"""Asks the lobby whether a tournament's tables can be set up, and at which sizes."""

from collections.abc import Iterable

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.table_validation_pb2 import ValidateTablesRequest
from roundhouse_proto.lobby.v1.table_validation_pb2_grpc import TableValidationServiceStub
from roundhouse_proto.tournaments.v1.events_pb2 import Seats
from roundhouse_proto.tournaments.v1.tournament_pb2 import Regulations, TitleChoice
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.regulations import played_at


class TableSizes:
    def __init__(self, channels: Channels) -> None:
        self._validation = TableValidationServiceStub(channels["lobby"])

    async def of_regulations(self, regulations: Regulations) -> Seats:
        seats = await self.of_titles(regulations, [TitleChoice(), *regulations.titles])
        # With a narrower range of sizes, some numbers of entrants cannot be divided into tables.
        if seats.most < 2 * seats.fewest - 1:
            raise Refusal("titles_fix_seats", "These titles have too few sizes of table in common.")
        return seats

    async def of_titles(self, regulations: Regulations, choices: Iterable[TitleChoice]) -> Seats:
        """The sizes that all of them allow."""
        filled = (played_at(regulations, choice) for choice in choices)
        sizes = []
        for choice in {each.SerializeToString(): each for each in filled}.values():
            question = ValidateTablesRequest(
                title=choice.title,
                seats=regulations.table_size,
                options=choice.options,
                rated=regulations.rated,
                clock=regulations.clock if regulations.HasField("clock") else None,
            )
            sizes.append(await call(self._validation.ValidateTables, question))
        return Seats(
            fewest=max(each.fewest_seats for each in sizes), most=min(each.most_seats for each in sizes)
        )
