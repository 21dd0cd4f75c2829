"""When a table may be created. A league asks for thousands at once, of services that live games use too."""

from contextlib import AbstractAsyncContextManager

from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest
from roundhouse_runtime.scheduling.fair import FairSemaphore

AT_ONCE = 4
AT_ONCE_AN_ORGANISER = 1
BOTS_REST = 3
"""Tables of bots are created during a quarter of the time at most, which is still faster than they end."""


def seats_only_bots(request: object) -> bool:
    return isinstance(request, CreateTableRequest) and all(seat.bot for seat in request.seats)


class TablePacing:
    def __init__(self) -> None:
        self._with_people = FairSemaphore(AT_ONCE, AT_ONCE_AN_ORGANISER)
        self._of_bots = FairSemaphore(1)

    def slot(self, request: CreateTableRequest) -> AbstractAsyncContextManager[None]:
        owner = request.organiser, request.tournament
        if seats_only_bots(request):
            return self._of_bots.slot(owner, rest=BOTS_REST)
        return self._with_people.slot(owner)
