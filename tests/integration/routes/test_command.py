import json
from itertools import count

import httpx
import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse.client import Client
from roundhouse.local.ports import reserved_port
from roundhouse.routes.answers import OutputOptions
from roundhouse.routes.gateway import FEWEST_IN_A_JOB, MOST_IN_A_JOB, Gateway
from roundhouse.routes.progress import Progress
from roundhouse_proto.routes.v1.jobs_pb2 import JOB_STATUS_CANCELLED
from roundhouse_rail.routes.files import PositionEntry
from tests.support.routes.boards import SHORT_LINE, small_board, solved

BOARDS = [SHORT_LINE | {"name": "Café"}, SHORT_LINE | {"name": "idle", "trains": []}]
LINES = [json.dumps(board, ensure_ascii=False) for board in BOARDS]
GRAPH = {
    "name": "two towns",
    "stops": [{"id": "Here", "revenue": 30, "station": True}, {"id": "There", "revenue": 40}],
    "segments": [{"ends": ["Here", "There"]}],
    "trains": [{"name": "express", "length": 2}],
}


def routes(data, *options):
    return CliRunner().invoke(main, ["routes", "-", *options], input=data, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def revenues(result):
    return [(answer["name"], answer["revenue"]) for answer in answers(result)]


def test_every_field_of_an_answer_is_present_even_when_nothing_runs():
    (answer,) = answers(routes(LINES[1], "--json"))
    assert answer.pop("ms") > 0
    assert answer == {"name": "idle", "revenue": 0, "optimal": True, "upper_bound": 0, "routes": []}


def test_without_json_each_train_has_a_line():
    heading, total, train, idle = routes("\n".join(LINES)).stdout.splitlines()
    assert heading == "Position  Train  Revenue  Stops"
    assert total.startswith("Café        all      $50  (proven best")
    assert train == "              2      $50  G7 - D8"
    assert idle.startswith("idle        all       $0")


def test_a_name_cannot_steer_the_terminal():
    assert "?[2J?x " in routes(json.dumps(SHORT_LINE | {"name": "\x1b[2J\nx"})).stdout


@pytest.mark.parametrize("seconds", ["0", "6", "nan", "soon"])
def test_a_time_limit_out_of_range_is_refused(seconds):
    result = routes(LINES[0], "--time-limit", seconds)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_time_limit_applies_to_positions_that_set_none():
    limited = OutputOptions(as_json=False, what_if=False, svg=None, time_limit_ms=20).limited
    assert limited(PositionEntry("", {})).value == {"time_limit_ms": 20}
    assert limited(PositionEntry("", {"time_limit_ms": 900})).value == {"time_limit_ms": 900}
    assert revenues(routes(LINES[0], "--json", "--time-limit", "4.5")) == [("Café", 50)]


def test_progress_off_a_terminal_is_a_line_at_intervals(capsys):
    progress = Progress(lambda: 12, clock=count().__next__)
    for _ in range(12):
        progress.advance()
    assert capsys.readouterr() == ("", "1 of 12 positions\n6 of 12 positions\n11 of 12 positions\n")


def test_a_graph_stands_wherever_a_position_does():
    result = routes(json.dumps([GRAPH, BOARDS[0]]))
    assert result.exit_code == 0
    assert ["express", "$70"] in [line.split()[:2] for line in result.stdout.splitlines()]


def test_what_if_lists_the_builds_from_the_richest_run_down():
    board = json.dumps(SHORT_LINE | {"phase": "3"})
    (ranking,) = answers(routes(board, "--what-if", "--json"))
    _, heading, *rows = routes(board, "--what-if").stdout.strip().splitlines()
    assert heading.split() == ["Rank", "Run", "Gain", "Cost", "Build"]
    assert len(rows) == len(ranking["builds"])
    assert rows[0].split()[:3] == ["1", "$60", "+$10"]
    assert rows[0].endswith(ranking["builds"][0]["build"]["label"])


def test_a_graph_has_nothing_to_build():
    result = routes(json.dumps(GRAPH), "--what-if")
    assert result.exit_code == 1
    assert "this is a graph" in result.stderr


@pytest.mark.parametrize(
    "data",
    [
        pytest.param("\r\n\r\n".join(LINES).encode("utf-16"), id="UTF-16 with blank lines"),
        pytest.param("\r".join(LINES).encode("cp1252"), id="Windows-1252 with CR"),
        pytest.param(b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES), id="joined files"),
        pytest.param("\n".join(f"  {line} " for line in LINES), id="indented"),
        pytest.param("\n".join(json.dumps(board, indent=2) for board in BOARDS), id="pretty-printed"),
        pytest.param(json.dumps(BOARDS), id="array"),
        pytest.param(json.dumps(BOARDS, indent=0), id="array at the margin"),
    ],
)
def test_files_as_people_save_them_read_as_clean_ones_do(data):
    result = routes(data, "--json")
    assert (result.exit_code, revenues(result)) == (0, [("Café", 50), ("idle", 0)])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINES[0][:40], "not valid JSON"),
        (LINES[0].replace("57/0", "57/9"), "tiles.G7"),
        (LINES[0].replace('"E7"', '"G7"'), "'G7' is given twice"),
        ("[" * 100_000, "nests too deeply"),
        ("42", "must be a JSON object"),
    ],
    ids=["truncated", "bad rotation", "hex twice", "deep", "number"],
)
def test_a_bad_line_is_named_and_loses_no_other(line, cause):
    result = routes(f"{LINES[0]}\n\n{line}\n{LINES[1]}\n", "--json")
    assert (result.exit_code, revenues(result)) == (1, [("Café", 50), ("idle", 0)])
    assert result.stderr.startswith("Error: line 3: ")
    assert cause in result.stderr


def test_an_empty_file_is_refused():
    result = routes(" \n")
    assert result.exit_code == 1
    assert "no positions" in result.stderr


def test_a_gateway_gives_the_answers_that_are_found_in_process(platform):
    boards = [small_board(seed) for seed in range(5)]
    result = routes(json.dumps(boards), "--json", "--server", platform.url)
    assert [answer | {"ms": 0} for answer in answers(result)] == [solved(b) | {"ms": 0} for b in boards]


def test_a_job_keeps_the_order_of_a_file_with_graphs_and_bad_lines(platform):
    boards = [small_board(seed) for seed in range(FEWEST_IN_A_JOB)]
    boards[3:3] = [GRAPH, SHORT_LINE | {"trains": ["9"]}]
    data = "\n".join(map(json.dumps, boards))
    here, there = routes(data, "--json"), routes(data, "--json", "--server", platform.url)
    assert [a | {"ms": 0} for a in answers(there)] == [a | {"ms": 0} for a in answers(here)]
    assert len(answers(there)) == FEWEST_IN_A_JOB + 1
    assert "Error: line 5: trains[0]" in there.stderr


def test_a_job_that_is_left_early_is_cancelled(platform, capsys):
    with Client(platform.url) as client:
        entries = (PositionEntry("", small_board(seed)) for seed in range(MOST_IN_A_JOB))
        outcomes = Gateway(client, what_if=False).outcomes(entries)
        next(outcomes)
        outcomes.close()
        job = client.route_job(capsys.readouterr().err.split()[1])
    # Quick workers may have got to the end first.
    assert job.status == JOB_STATUS_CANCELLED or job.done == job.total


def test_a_gateway_ranks_builds_as_this_process_does(platform):
    (here,) = answers(routes(LINES[0], "--what-if", "--json"))
    (there,) = answers(routes(LINES[0], "--what-if", "--json", "--server", platform.url))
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
        result = routes(LINES[0], "--json", "--server", f"http://127.0.0.1:{port}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No gateway answers" in result.stderr
