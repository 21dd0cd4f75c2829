"""Throttles table creation. A league creates thousands at once, on services that live games also use."""

from contextlib import AbstractAsyncContextManager

from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest
from roundhouse_runtime.scheduling.fair import FairSemaphore

MAX_CONCURRENT = 4
MAX_PER_ORGANISER = 1
BOT_IDLE_RATIO = 3
"""Bot tables are created at most a quarter of the time, which is still faster than they finish."""


def seats_only_bots(request: object) -> bool:
    return isinstance(request, CreateTableRequest) and all(seat.bot for seat in request.seats)


class TablePacing:
    def __init__(self) -> None:
        self._with_people = FairSemaphore(MAX_CONCURRENT, MAX_PER_ORGANISER)
        self._of_bots = FairSemaphore(1)

    def slot(self, request: CreateTableRequest) -> AbstractAsyncContextManager[None]:
        owner = request.organiser, request.tournament
        if seats_only_bots(request):
            return self._of_bots.slot(owner, rest=BOT_IDLE_RATIO)
        return self._with_people.slot(owner)
