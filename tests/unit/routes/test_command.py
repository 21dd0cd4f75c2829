import gzip
import json
from itertools import count

import pytest

from roundhouse.routes.answers import OutputOptions
from roundhouse.routes.progress import Progress
from roundhouse_rail.routes import files
from roundhouse_rail.routes.files import PositionEntry
from tests.support.routes.boards import GRAPH, PAST_ALTOONA, SHORT_LINE, TO_IMABARI
from tests.support.routes.command import answers, routes

BOARDS = [SHORT_LINE | {"name": "Café"}, SHORT_LINE | {"name": "idle", "trains": []}]
LINES = [json.dumps(board, ensure_ascii=False) for board in BOARDS]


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


def test_a_file_may_mix_titles_and_each_line_has_its_currency_and_names_a_bypass():
    lines = routes(json.dumps([TO_IMABARI | {"title": 1889}, PAST_ALTOONA])).stdout.splitlines()
    assert lines[2].endswith("¥50  E2 - F1")
    assert lines[4].endswith("$40  H10 - H16, bypassing H12")


def test_what_if_is_in_the_titles_currency():
    ranking = routes(json.dumps(TO_IMABARI | {"phase": "3"}), "--what-if").stdout
    assert "+¥10" in ranking
    assert "$" not in ranking


def test_a_name_cannot_steer_the_terminal():
    assert "?[2J?x " in routes(json.dumps(SHORT_LINE | {"name": "\x1b[2J\nx"})).stdout


@pytest.mark.parametrize("seconds", ["0", "6", "nan", "soon"])
def test_a_time_limit_out_of_range_is_refused(seconds):
    result = routes(LINES[0], "--time-limit", seconds)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_time_limit_applies_to_positions_that_set_none():
    with_time_limit = OutputOptions(as_json=False, what_if=False, svg=None, time_limit_ms=20).with_time_limit
    assert with_time_limit(PositionEntry("", {})).value == {"time_limit_ms": 20}
    assert with_time_limit(PositionEntry("", {"time_limit_ms": 900})).value == {"time_limit_ms": 900}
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


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({"stop": GRAPH["stops"], "segments": GRAPH["segments"]}, "`stop`"),
        ({"Stops": GRAPH["stops"], "trains": GRAPH["trains"]}, "`Stops`"),
        ({"segments": GRAPH["segments"]}, "segments[0].ends"),
        ({"hexs": {}, "corporation": "Red", "tiles": {}, "trains": GRAPH["trains"]}, "`hexs`"),
        (SHORT_LINE | {"segments": []}, "position: "),
        (SHORT_LINE | {"trains": GRAPH["trains"]}, "trains: "),
    ],
)
def test_an_entry_with_a_wrong_key_gets_the_error_of_the_kind_that_it_looks_like(entry, named):
    assert named in routes(json.dumps(entry)).stderr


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
        pytest.param(b"".join(gzip.compress(f"{line}\n".encode()) for line in LINES), id="joined gzip files"),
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


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (gzip.compress(LINES[0].encode())[:-9], "damaged or cut short"),
        (gzip.compress(LINES[0].encode())[:12] + bytes(range(200)), "damaged or cut short"),
        (gzip.compress(b" " * 1001), "larger than the limit of 1000 bytes"),
    ],
    ids=["cut short", "damaged", "too large"],
)
def test_a_gzip_file_that_cannot_be_unpacked_is_refused(monkeypatch, file, cause):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    result = routes(file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
