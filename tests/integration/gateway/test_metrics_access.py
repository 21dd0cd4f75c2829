"""The metrics name Redis's nodes and show the load, so by default only the operator reads them."""

import pytest

from tests.support.gateway.visitor import refusal


@pytest.mark.parametrize(
    "header",
    [("X-Forwarded-For", "203.0.113.7"), ("Forwarded", "for=203.0.113.7"), ("X-Real-IP", "203.0.113.7")],
)
def test_metrics_are_not_served_through_a_proxy(anonymous, header):
    assert anonymous.get("/metrics").status_code == 200
    assert refusal(anonymous.get("/metrics", headers=[header])) == (404, "unknown_path")
