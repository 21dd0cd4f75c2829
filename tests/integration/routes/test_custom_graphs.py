import httpx

from tests.support.routes.boards import example_graph, line_graph


def test_the_gateway_takes_small_and_large_graphs(platform):
    def post(graph):
        return httpx.post(f"{platform.url}/v1/routes/graph", json=graph, trust_env=False, timeout=30)

    large = line_graph(*(f"stop number {n}" for n in range(1000))) | {"trains": [{"name": "D"}]}

    assert [post(graph).json()["revenue"] for graph in (example_graph(), large)] == [130, 10_000]
    assert post(example_graph() | {"sides": []}).status_code == 422
