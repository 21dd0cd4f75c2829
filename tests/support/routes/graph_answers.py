"""The router's answers on graphs, once the referee has passed them."""

from roundhouse import Refusal, best_run_on_graph
from roundhouse_kernel.json_codec import to_document
from tests.support.routes.graph_referee import check


def legal_answer(graph):
    """The answer as JSON, or None if the router finds no run that keeps the pins and the required bonuses."""
    try:
        answer = to_document(best_run_on_graph(graph))
    except Refusal as refusal:
        required = any(bonus.get("required") for bonus in graph.get("bonuses", ()))
        if refusal.code == "graph_no_run" and graph.get("pinned") and required:
            return None
        raise
    check(graph, answer)
    assert answer["revenue"] <= answer["upper_bound"]
    assert answer["revenue"] == answer["upper_bound"] or not answer["optimal"]
    return answer


def proven_revenue(graph):
    answer = legal_answer(graph)
    assert answer is None or answer["optimal"], f"{answer['name']} is not proven"
    return answer and answer["revenue"]
