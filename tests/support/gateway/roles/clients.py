"""The clients with which role fixtures are created."""

from contextlib import contextmanager
from types import SimpleNamespace

import psutil

from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceStub
from tests.support.gateway.transports import transports_to
from tests.support.services import channel_to


@contextmanager
def clients_for(platform, **more):
    lobby = psutil.Process(platform.pids["lobby"]).environ()
    with transports_to(platform) as transports, channel_to(platform, "lobby") as channel:
        yield SimpleNamespace(
            transports=transports,
            tables=TablesServiceStub(channel),
            operator_secret=lobby["ROUNDHOUSE_OPERATOR_SECRET"],
            **more,
        )
