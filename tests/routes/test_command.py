import json

import httpx
import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse.local.ports import reserved_port
from tests.routes.boards import SHORT_LINE, small_board, solved

BOARDS = [SHORT_LINE | {"name": "Café"}, SHORT_LINE | {"name": "idle", "trains": []}]
LINES = [json.dumps(board, ensure_ascii=False) for board in BOARDS]


def routes(data, *options):
    return CliRunner().invoke(main, ["routes", "-", *options], input=data, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def revenues(result):
    return [(answer["name"], answer["revenue"]) for answer in answers(result)]


def test_every_field_of_an_answer_is_present_even_when_nothing_runs():
    (answer,) = answers(routes(LINES[1], "--json"))
    assert answer.pop("ms") > 0
    assert answer == {"name": "idle", "revenue": 0, "optimal": True, "routes": []}


def test_without_json_each_train_has_a_line():
    heading, train = routes(LINES[0]).stdout.splitlines()
    assert heading.startswith("Café: $50 (proven best")
    assert train.split() == ["2", "train", "$50", "G7", "-", "D8"]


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
