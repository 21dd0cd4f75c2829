"""What load balancers and idle clients expect of the public gRPC server."""

import os
import signal
import time

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from tests.support.platform import Platform

SERVING, NOT_SERVING = HealthCheckResponse.SERVING, HealthCheckResponse.NOT_SERVING
DIRECT = [("grpc.enable_http_proxy", 0)]


def test_the_server_and_each_public_service_can_be_checked(platform):
    with grpc.insecure_channel(platform.grpc, DIRECT) as channel:
        check = HealthStub(channel).Check
        for service in "", "roundhouse_proto.api.v1.GameService":
            assert check(HealthCheckRequest(service=service)).status == SERVING
        with pytest.raises(grpc.RpcError) as unknown:
            check(HealthCheckRequest(service="other"))

    assert unknown.value.code() is grpc.StatusCode.NOT_FOUND


def test_an_idle_client_may_ping_every_second(platform):
    """By default gRPC hangs up at the fourth such ping."""
    pings = [
        ("grpc.keepalive_time_ms", 1000),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.use_local_subchannel_pool", 1),
    ]
    states = []
    with grpc.insecure_channel(platform.grpc, DIRECT + pings) as channel:
        grpc.channel_ready_future(channel).result(30)
        channel.subscribe(states.append)
        time.sleep(5.5)
        channel.unsubscribe(states.append)

    assert states == [grpc.ChannelConnectivity.READY]


@pytest.mark.long
def test_a_watcher_hears_of_an_outage_of_redis_and_of_the_drain(tmp_path):
    with Platform(tmp_path) as platform, grpc.insecure_channel(platform.grpc, DIRECT) as channel:
        statuses = (each.status for each in HealthStub(channel).Watch(HealthCheckRequest(), timeout=60))
        assert next(statuses) == SERVING
        os.kill(redis := platform.pids["redis"], signal.SIGSTOP)
        try:
            assert next(statuses) == NOT_SERVING
        finally:
            os.kill(redis, signal.SIGCONT)
        assert next(statuses) == SERVING

        os.kill(platform.pids["gateway"], signal.SIGTERM)

        assert list(statuses) == [NOT_SERVING]
