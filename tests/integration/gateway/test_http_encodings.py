"""ETags, compression and protobuf bodies."""

import pytest

from roundhouse_gateway.api.calls import public_calls
from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.games_pb2 import Game
from roundhouse_proto.api.v1.problem_pb2 import Problem
from tests.support.gateway.visitor import PASS, messages, refusal

CALLS = {call.binding.method.name: call.binding for call in public_calls()}
PROTOBUF = "application/x-protobuf"
BOTH_WAYS = {"Accept": PROTOBUF, "Content-Type": PROTOBUF}
SITE = "https://play.example"


def test_a_game_is_not_sent_again_until_it_changes(anna, table):
    first = anna.get(table)
    known = {"If-None-Match": f'"other", {first.headers["ETag"]}'}

    again = anna.get(table, headers=known)
    anna.move(table, PASS).raise_for_status()

    assert (again.status_code, again.content, again.headers["ETag"]) == (304, b"", first.headers["ETag"])
    assert again.headers["Cache-Control"] == "private, no-cache"
    assert {"Authorization", "Accept"} <= set(again.headers["Vary"].split(", "))
    assert anna.get(table, headers=known).status_code == 200


def test_a_tag_does_not_stand_in_for_a_token(anna, ben, anonymous):
    known = {"If-None-Match": anna.get("/v1/players/me").headers["ETag"]}

    assert ben.get("/v1/players/me", headers=known).json()["name"] == "Ben"
    assert refusal(refused := anonymous.get("/v1/players/me", headers=known)) == (401, "no_token")
    assert refused.headers["Cache-Control"] == "no-store"


def test_large_answers_are_compressed_for_those_who_accept_it_and_streams_never(anna, table):
    def encoding(path, accepted):
        return anna.get(path, headers={"Accept-Encoding": accepted}).headers.get("Content-Encoding")

    assert encoding(table, "gzip") == "gzip"
    assert encoding(table, "gzip;q=0") is None
    assert encoding("/livez", "gzip") is None
    with anna.listen(table, headers={"Accept-Encoding": "gzip"}) as stream:
        assert next(messages(stream))[0] == 1
        assert not {"content-encoding", "etag"} & set(stream.headers)


def test_a_move_is_made_and_seen_in_protobuf(anna, table):
    version = anna.read(table)["version"]
    move = json_codec.from_document({"version": version, "move": PASS}, CALLS["PlayMove"].request())

    made = anna.post(f"{table}/moves", content=move.SerializeToString(), headers=BOTH_WAYS)
    seen = anna.get(table, headers=BOTH_WAYS)

    assert (made.status_code, made.headers["Content-Type"]) == (200, PROTOBUF)
    assert CALLS["PlayMove"].response.FromString(made.content).version > version
    assert json_codec.to_document(Game.FromString(seen.content)) == anna.read(table)


def test_a_body_that_is_not_protobuf_gets_a_problem_in_protobuf(anna):
    for path in "/v1/players", "/v1/routes":
        response = anna.post(path, content=b"\xff\xff", headers=BOTH_WAYS)
        assert (response.status_code, Problem.FromString(response.content).code) == (400, "not_protobuf")


def test_a_protobuf_body_may_not_name_another_game_than_its_path(anna, table):
    body = CALLS["PlayMove"].request(id="other", version=1).SerializeToString()

    response = anna.post(f"{table}/moves", content=body, headers={"Content-Type": PROTOBUF})

    assert refusal(response) == (400, "unknown_field")


@pytest.mark.parametrize("accept", ["*/*", f"{PROTOBUF};q=0", f"{PROTOBUF};q=0.5, application/json"])
def test_json_is_the_answer_unless_protobuf_is_preferred(anna, accept):
    assert anna.get("/v1/players/me", headers={"Accept": accept}).json()["name"] == "Anna"


def test_a_repeated_header_is_one_list_or_else_counts_once(anna):
    repeated = [("Authorization", f"Bearer {anna.token}"), ("Authorization", "Bearer another")]
    repeated += [("Accept", "text/plain"), ("Accept", PROTOBUF)]
    answer = anna.get("/v1/players/me", headers=repeated)
    assert (answer.status_code, answer.headers["content-type"]) == (200, PROTOBUF)


def test_no_origin_is_allowed_by_default(anonymous):
    assert "Access-Control-Allow-Origin" not in anonymous.get("/livez", headers={"Origin": SITE}).headers
