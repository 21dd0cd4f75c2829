import json

import grpc
import httpx
import pytest

from roundhouse.client import Client
from roundhouse_kernel.json_codec import from_document
from roundhouse_proto.api.v1.analysis_pb2 import FindGraphRoutesRequest
from roundhouse_proto.api.v1.analysis_pb2_grpc import AnalysisServiceStub
from roundhouse_proto.routes.v1.graph_pb2 import Graph
from tests.support.routes.boards import GRAPH, NO_RUN, example_graph, line_graph

WITH_VIA = GRAPH | {
    "bonuses": [{"via": [["Here"], ["There"]], "amount": 5, "amount_by_train": {"express": 25}}]
}


def post(platform, graph):
    return httpx.post(f"{platform.url}/v1/routes/graph", json=graph, trust_env=False, timeout=30)


def test_the_gateway_takes_small_and_large_graphs(platform):
    large = line_graph(*(f"stop number {n}" for n in range(1000))) | {"trains": [{"name": "D"}]}

    assert [post(platform, graph).json()["revenue"] for graph in (example_graph(), large)] == [130, 10_000]
    assert post(platform, example_graph() | {"sides": []}).status_code == 422


def test_a_repeated_graph_comes_back_under_each_callers_name(platform):
    answers = [post(platform, WITH_VIA | {"name": name}).json() for name in ("first", "second", "")]

    assert [(each["name"], each["revenue"]) for each in answers] == [("first", 95), ("second", 95), ("", 95)]


def test_grpc_takes_lists_of_stops_and_refuses_other_values_in_them(platform):
    request = FindGraphRoutesRequest(graph=from_document(WITH_VIA, Graph()))
    with grpc.insecure_channel(platform.grpc, [("grpc.enable_http_proxy", 0)]) as channel:
        find = AnalysisServiceStub(channel).FindGraphRoutes
        assert find(request).answer.revenue == 95

        request.graph.bonuses[0].via[1].append(7)
        with pytest.raises(grpc.RpcError) as refused:
            find(request)

    assert "bonuses[0].via[1][1]" in refused.value.details()


def test_a_graph_with_no_legal_run_is_refused_in_a_call_and_in_a_job(platform):
    response = post(platform, NO_RUN)
    with Client(platform.url) as client:
        (result,) = client.route_results(client.create_route_job(json.dumps(NO_RUN).encode()).id)

    problem = response.json()
    assert (response.status_code, problem["code"]) == (422, "graph_no_run")
    assert (result.error.code, result.error.detail) == ("graph_no_run", problem["detail"])
    assert result.error.phrase.key == problem["phrase"]["key"] == "refusal.graph_no_run"


def test_an_answer_much_larger_than_its_graph_is_not_stored_in_a_job(platform):
    graph = line_graph(*(letter * 1000 for letter in "ABC")) | {"trains": [{"layer": n} for n in range(8)]}
    with Client(platform.url) as client:
        (result,) = client.route_results(client.create_route_job(json.dumps(graph).encode()).id)

    assert result.error.code == "answer_too_large"
    assert len(post(platform, graph).json()["routes"]) == 8
