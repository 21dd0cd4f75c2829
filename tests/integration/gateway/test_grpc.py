"""The public API over gRPC."""

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from roundhouse.client import Client
from roundhouse_proto.api.v1 import games_pb2, players_pb2
from roundhouse_proto.api.v1.analysis_pb2 import FindRoutesRequest
from roundhouse_proto.api.v1.analysis_pb2_grpc import AnalysisServiceStub
from roundhouse_proto.api.v1.games_pb2_grpc import GameServiceStub
from roundhouse_proto.api.v1.players_pb2_grpc import PlayerServiceStub
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_rail.routes.position import Position
from tests.support.platform import roundhouse
from tests.support.routes.boards import SHORT_LINE

FIND_ROUTES = "/roundhouse_proto.api.v1.AnalysisService/FindRoutes"


@pytest.fixture(scope="module")
def channel(platform):
    with grpc.insecure_channel(platform.grpc, [("grpc.enable_http_proxy", 0)]) as channel:
        yield channel


def refusal(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as raised:
        call(*arguments, **options)
    problem = Problem.FromString(dict(raised.value.trailing_metadata())["roundhouse-problem-bin"])
    assert raised.value.details() == problem.detail
    return raised.value.code().name, problem


def test_up_and_status_give_the_address(platform, channel):
    assert platform.grpc in roundhouse("status", "--data", platform.data).stdout
    assert platform.grpc in platform.errors()


def test_a_position_gets_the_same_answer_as_over_http(platform, channel):
    position = Position.from_json(SHORT_LINE).message()
    answer = AnalysisServiceStub(channel).FindRoutes(FindRoutesRequest(position=position)).answer
    with Client(platform.url) as client:
        assert answer == client.routes(position)
    assert answer.revenue == 50


def test_a_refusal_is_a_status_with_the_problem_in_its_trailer(channel):
    request = FindRoutesRequest(position=Position.from_json(SHORT_LINE | {"tiles": {"G7": "57/9"}}).message())
    status, problem = refusal(AnalysisServiceStub(channel).FindRoutes, request)
    assert (status, problem.status, problem.detail.split(":")[0]) == ("FAILED_PRECONDITION", 422, "tiles.G7")


@pytest.mark.parametrize(
    ("size", "expected"), [(3, ("INVALID_ARGUMENT", 400)), (2**16 + 1, ("RESOURCE_EXHAUSTED", 413))]
)
def test_an_unreadable_or_oversized_request_is_refused(channel, size, expected):
    status, problem = refusal(channel.unary_unary(FIND_ROUTES), b"\xff" * size)
    assert (status, problem.status) == expected


def test_a_token_travels_in_the_metadata(channel):
    players, me = PlayerServiceStub(channel), players_pb2.GetMeRequest()
    token = players.CreatePlayer(players_pb2.CreatePlayerRequest(name="Anna")).token

    assert players.GetMe(me, metadata=[("authorization", f"Bearer {token}")]).player.name == "Anna"
    assert refusal(players.GetMe, me)[0] == "UNAUTHENTICATED"
    assert refusal(players.GetMe, me, metadata=[("authorization", "Bearer wrong")])[0] == "UNAUTHENTICATED"


def test_a_stream_gives_past_events_and_then_live_ones(platform, channel):
    watch = GameServiceStub(channel).WatchEvents
    with Client(platform.url) as client:
        game = client.create_game("1882", seats=3)
        listed = client.moves(game)
        stream = watch(games_pb2.WatchEventsRequest(id=game), timeout=60)
        seen = [next(stream).update.version for _ in range(listed.version)]
        client.play(game, listed.version, listed.moves[0].move)
        seen.append(next(stream).update.version)
        stream.cancel()

    assert seen == list(range(1, listed.version + 2))
    assert refusal(next, watch(games_pb2.WatchEventsRequest(id="nowhere")))[0] == "NOT_FOUND"


def test_reflection_describes_the_public_services_and_no_others(channel):
    described = ProtoReflectionDescriptorDatabase(channel)
    pool = DescriptorPool(described)

    ours = [name for name in described.get_services() if not name.startswith("grpc.")]

    assert "roundhouse_proto.api.v1.RouteJobsService" in ours
    assert {pool.FindServiceByName(name).file.package for name in ours} == {"roundhouse_proto.api.v1"}
    assert not pool.FindFileByName("roundhouse_proto/routes/v1/routes.proto").services_by_name
