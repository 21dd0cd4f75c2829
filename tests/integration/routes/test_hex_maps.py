import json

import httpx

import roundhouse
from roundhouse.client import Client
from roundhouse.routes.remote import MIN_JOB_SIZE
from roundhouse_kernel.json_codec import from_document, to_document
from roundhouse_proto.routes.v1.hexes_pb2 import HexMap
from tests.support.routes.command import answers, routes
from tests.support.routes.hex_maps import example_hex_map


def test_the_server_answers_a_hex_map_as_the_library_does(platform, tmp_path):
    def post(hex_map):
        return httpx.post(f"{platform.url}/v1/routes/hexes", json=hex_map, trust_env=False, timeout=30)

    hex_map = example_hex_map() | {"bonuses": [{"via": [["B1"], ["B9.0"]], "amount_by_train": {"4": 60}}]}
    best = roundhouse.best_run_on_hexes(hex_map)

    assert (best.revenue, post(hex_map).json()) == (250, to_document(best))
    with Client(platform.url) as client:
        assert client.hex_routes(from_document(hex_map, HexMap())) == best
    in_a_job = routes(json.dumps([hex_map] * MIN_JOB_SIZE), "--json", "--server", platform.url)
    assert [answer["routes"] for answer in answers(in_a_job)] == [to_document(best)["routes"]] * MIN_JOB_SIZE
    assert routes(json.dumps(hex_map), "--server", platform.url, "--svg", tmp_path).exit_code == 0
    refused = post(hex_map | {"tiles": {}})
    assert (refused.status_code, refused.json()["detail"]) == (422, "hexes.B3.tile: `tiles` has no '4'.")
