"""The ways into a platform that a cast needs."""

from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import psutil

from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceStub
from tests.gateway.transports import transports_to


@contextmanager
def stage_on(platform, **more):
    lobby = psutil.Process(platform.pids["lobby"]).environ()
    with transports_to(platform) as transports, grpc.insecure_channel(lobby["ROUNDHOUSE_LISTEN"]) as channel:
        yield SimpleNamespace(
            transports=transports,
            tables=TablesServiceStub(channel),
            operator_secret=lobby["ROUNDHOUSE_OPERATOR_SECRET"],
            **more,
        )
