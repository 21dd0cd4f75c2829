import json

import httpx

from roundhouse.client import Client
from roundhouse.local.ports import reserved_port
from roundhouse.routes.remote import JOB_BYTES, MAX_JOB_SIZE, MIN_JOB_SIZE, RemoteSolver
from roundhouse_proto.routes.v1.jobs_pb2 import JOB_STATUS_CANCELLED
from roundhouse_rail.routes.files import PositionEntry
from tests.support.routes.boards import GRAPH, PAST_ALTOONA, SHORT_LINE, TITLES, small_board, solved
from tests.support.routes.command import answers, routes


def test_a_gateway_gives_the_answers_that_are_found_in_process(platform):
    boards = [PAST_ALTOONA, *(small_board(seed, TITLES[seed % 3]) for seed in range(5))]
    result = routes(json.dumps(boards), "--json", "--server", platform.url)
    expected = json.loads(json.dumps([solved(board) | {"ms": 0} for board in boards]))
    assert [answer | {"ms": 0} for answer in answers(result)] == expected


def test_a_job_keeps_the_order_of_a_file_with_graphs_and_bad_lines(platform):
    boards = [small_board(seed, TITLES[seed % 3]) for seed in range(MIN_JOB_SIZE)]
    boards[3:3] = [GRAPH, SHORT_LINE | {"trains": ["9"]}]
    data = "\n".join(map(json.dumps, boards))
    here, there = routes(data, "--json"), routes(data, "--json", "--server", platform.url)
    assert [a | {"ms": 0} for a in answers(there)] == [a | {"ms": 0} for a in answers(here)]
    assert len(answers(there)) == MIN_JOB_SIZE + 1
    assert "Error: line 5: trains[0]" in there.stderr


def test_many_graphs_go_in_jobs_that_are_split_by_their_bytes(platform):
    class CountingClient(Client):
        def create_route_job(self, file):
            files.append(file)
            return super().create_route_job(file)

    files = []
    too_long = {"name": "x" * (JOB_BYTES // (2 * MIN_JOB_SIZE) + 1)}
    graphs = [GRAPH | too_long] * (2 * MIN_JOB_SIZE) + [GRAPH] * MIN_JOB_SIZE
    with CountingClient(platform.url) as client:
        results = list(
            RemoteSolver(client, what_if=False).results(PositionEntry("", each) for each in graphs)
        )

    assert [len(file.splitlines()) for file in files] == [2 * MIN_JOB_SIZE, MIN_JOB_SIZE]
    assert len(results) == len(graphs)
    assert "name" in str(results[0].answer)
    assert results[-1].answer["revenue"] == 70


def test_a_job_that_is_left_early_is_cancelled(platform, capsys):
    with Client(platform.url) as client:
        entries = (PositionEntry("", small_board(seed)) for seed in range(MAX_JOB_SIZE))
        results = RemoteSolver(client, what_if=False).results(entries)
        next(results)
        results.close()
        job = client.route_job(capsys.readouterr().err.split()[1])
    # Quick workers may have got to the end first.
    assert job.status == JOB_STATUS_CANCELLED or job.done == job.total


def test_a_gateway_ranks_builds_as_this_process_does(platform):
    (here,) = answers(routes(json.dumps(SHORT_LINE), "--what-if", "--json"))
    (there,) = answers(routes(json.dumps(SHORT_LINE), "--what-if", "--json", "--server", platform.url))
    assert there | {"ms": 0} == here | {"ms": 0}


def test_a_gateway_names_the_field_of_a_position_that_cannot_exist(platform):
    with httpx.Client(base_url=platform.url, trust_env=False) as http:
        token = http.post("/v1/players", json={"name": "Anna"}).json()["token"]
        board = SHORT_LINE | {"trains": ["9"]}
        response = http.post("/v1/routes", json=board, headers={"Authorization": f"Bearer {token}"})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("trains[0]: ")


def test_a_gateway_that_is_down_is_an_error():
    with reserved_port() as port:
        result = routes(json.dumps(SHORT_LINE), "--json", "--server", f"http://127.0.0.1:{port}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No gateway answers" in result.stderr
